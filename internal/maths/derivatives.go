package maths

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// Length returns the root of a sum of squares. Its derivative at zero is 0 and not
// infinite, which gives a norm the subgradient 0 at the origin.
func Length(squares *ir.Node) *ir.Node { return lengthFunc.Of(squares) }

var lengthFunc = unary("length", (*ir.Node).Sqrt)

// The rules refer to each other's functions, so no declaration could hold them.
func init() {
	for f, slope := range map[*ir.Function]func(x, y *ir.Node) *ir.Node{
		lengthFunc: func(_, y *ir.Node) *ir.Node { return overLength(half, y) },
		cbrtFunc:   func(_, y *ir.Node) *ir.Node { return num(1.0 / 3).Div(y.Mul(y)) },
		expFunc:    func(_, y *ir.Node) *ir.Node { return y },
		exp2Func:   func(_, y *ir.Node) *ir.Node { return y.Mul(num(math.Ln2)) },
		expm1Func:  func(x, _ *ir.Node) *ir.Node { return Exp(x) }, // y + 1 cancels for negative x
		logFunc:    func(x, _ *ir.Node) *ir.Node { return one.Div(x) },
		log2Func:   func(x, _ *ir.Node) *ir.Node { return num(math.Log2E).Div(x) },
		log10Func:  func(x, _ *ir.Node) *ir.Node { return num(math.Log10E).Div(x) },
		log1pFunc:  func(x, _ *ir.Node) *ir.Node { return one.Div(x.Add(one)) },
		sinFunc:    func(x, _ *ir.Node) *ir.Node { return Cos(x) },
		cosFunc:    func(x, _ *ir.Node) *ir.Node { return Sin(x).Neg() },
		tanFunc:    func(_, y *ir.Node) *ir.Node { return y.Mul(y).Add(one) },
		asinFunc:   func(x, _ *ir.Node) *ir.Node { return one.Div(oneMinusSquare(x).Sqrt()) },
		acosFunc:   func(x, _ *ir.Node) *ir.Node { return num(-1).Div(oneMinusSquare(x).Sqrt()) },
		atanFunc:   func(x, _ *ir.Node) *ir.Node { return one.Div(x.Mul(x).Add(one)) },
		sinhFunc:   func(x, _ *ir.Node) *ir.Node { return Cosh(x) },
		coshFunc:   func(x, _ *ir.Node) *ir.Node { return Sinh(x) },
		tanhFunc:   tanhSlope,
		asinhFunc:  func(x, _ *ir.Node) *ir.Node { return one.Div(Hypot(x, one)) },
		acoshFunc:  func(x, _ *ir.Node) *ir.Node { return one.Div(x.Sub(one).Sqrt().Mul(x.Add(one).Sqrt())) },
		atanhFunc:  func(x, _ *ir.Node) *ir.Node { return one.Div(oneMinusSquare(x)) },
		erfFunc:    func(x, _ *ir.Node) *ir.Node { return Exp(x.Mul(x).Neg()).Mul(num(2 / math.SqrtPi)) },
		erfcFunc:   func(x, _ *ir.Node) *ir.Node { return Exp(x.Mul(x).Neg()).Mul(num(-2 / math.SqrtPi)) },
		lgammaFunc: func(x, _ *ir.Node) *ir.Node { return Digamma(x) },
		gammaFunc:  func(x, y *ir.Node) *ir.Node { return y.Mul(Digamma(x)) },
		normalQuantileFunc: func(_, y *ir.Node) *ir.Node {
			return Exp(y.Mul(y).Mul(half)).Mul(num(math.Sqrt2 * math.SqrtPi))
		},
	} {
		f.Partial = func(y *ir.Node, args []*ir.Node, _ int) *ir.Node { return slope(args[0], y) }
	}
	powFunc.Partial, atan2Func.Partial, modFunc.Partial = powPartial, atan2Partial, modPartial
	hypotFunc.Partial = func(y *ir.Node, args []*ir.Node, i int) *ir.Node { return overLength(args[i], y) }
}

func oneMinusSquare(x *ir.Node) *ir.Node { return ir.FNMA(x, x, one) }

// overLength returns x/length, or 0 where the length is.
func overLength(x, length *ir.Node) *ir.Node { return ir.Select(length.Eq(zero), zero, x.Div(length)) }

// tanhSlope is 4e/(1 + e)² with e = exp(-2|x|), since 1 - y² cancels in the tails.
func tanhSlope(x, _ *ir.Node) *ir.Node {
	e := Exp(x.Abs().Mul(num(-2)))
	return e.Mul(num(4)).Div(e.Add(one).Mul(e.Add(one)))
}

func powPartial(power *ir.Node, args []*ir.Node, i int) *ir.Node {
	x, y := args[0], args[1]
	if i == 1 {
		return power.Mul(Log(ir.Select(x.Eq(zero), one, x)))
	}
	if c, ok := y.Float(); ok {
		switch c {
		case 0, 1:
			return y
		case 2:
			return y.Mul(x)
		}
	}
	return ir.Select(x.Eq(zero).And(y.Eq(zero)), zero, y.Mul(Pow(x, y.Sub(one))))
}

func atan2Partial(_ *ir.Node, args []*ir.Node, i int) *ir.Node {
	y, x := args[0], args[1]
	r := Hypot(x, y)
	return [2]*ir.Node{x, y.Neg()}[i].Div(r).Div(r)
}

// modPartial takes the quotient from the remainder, as x/y may round up to a whole number.
func modPartial(remainder *ir.Node, args []*ir.Node, i int) *ir.Node {
	if i == 0 {
		return one
	}
	return remainder.Sub(args[0]).Div(args[1]).Round()
}
