package maths

import "github.com/mote/mote/internal/ir"

// Sinh returns the hyperbolic sine of x.
func Sinh(x *ir.Node) *ir.Node { return sinhFunc.Of(x) }

// Cosh returns the hyperbolic cosine of x.
func Cosh(x *ir.Node) *ir.Node { return coshFunc.Of(x) }

// Tanh returns the hyperbolic tangent of x.
func Tanh(x *ir.Node) *ir.Node { return tanhFunc.Of(x) }

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x *ir.Node) *ir.Node { return asinhFunc.Of(x) }

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x *ir.Node) *ir.Node { return acoshFunc.Of(x) }

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x *ir.Node) *ir.Node { return atanhFunc.Of(x) }

var (
	sinhFunc  = oddFunction("sinh", func(a *ir.Node) *ir.Node { return meanOfExps(a, -1) })
	coshFunc  = unary("cosh", func(x *ir.Node) *ir.Node { return meanOfExps(x.Abs(), 1) })
	tanhFunc  = oddFunction("tanh", tanh)
	asinhFunc = oddFunction("asinh", func(a *ir.Node) *ir.Node { return logOfRootSum(a, 1) })
	acoshFunc = unary("acosh", func(x *ir.Node) *ir.Node { return ir.Select(x.Lt(one), nan, logOfRootSum(x, -1)) })
	atanhFunc = oddFunction("atanh", atanh)
)

// oddFunction extends f to negative numbers, given that f(a) = a + O(a³).
func oddFunction(name string, f func(a *ir.Node) *ir.Node) *ir.Function {
	return unary(name, func(x *ir.Node) *ir.Node {
		a := x.Abs()
		return ir.Select(a.Lt(num(0x1p-28)), x, withSign(f(a), x))
	})
}

// meanOfExps returns (e^a + sign·e^-a)/2 for a ≥ 0.
func meanOfExps(a *ir.Node, sign float64) *ir.Node {
	k, m := expSplit(single(atMost(a, 711)))
	mirror := single(powerOfTwo(atLeast(k.Mul(num(-2)), -200)).Mul(num(sign))).div(m)
	return scale(m.addSmaller(mirror).rounded(), k.Sub(one))
}

func tanh(a *ir.Node) *ir.Node {
	k, m := expm1Split(atMost(a.Add(a), 40))
	return m.div(m.add(single(powerOfTwo(one.Sub(k))))).rounded()
}

// logOfRootSum returns log(a + √(a² + c)) for a ≥ 0 and c = ±1.
func logOfRootSum(a *ir.Node, c float64) *ir.Node {
	u := single(a).add(product(a, a).add(single(num(c))).sqrt())
	huge := num(0x1p30).Lt(a) // the sum is 2a, but its steps may overflow
	return ir.Select(a.Lt(inf), logOfPair(choose(huge, single(a), u), huge.And(one)), a)
}

func atanh(a *ir.Node) *ir.Node {
	y := logOfPair(ordered(one, a).div(ordered(one, a.Neg())), zero).Mul(half)
	return ir.Select(a.Lt(one), y, ir.Select(a.Eq(one), inf, nan))
}
