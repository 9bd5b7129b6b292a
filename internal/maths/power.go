package maths

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// Pow returns x^y.
func Pow(x, y *ir.Node) *ir.Node { return powFunc.Of(x, y) }

// Cbrt returns the cube root of x.
func Cbrt(x *ir.Node) *ir.Node { return cbrtFunc.Of(x) }

// Hypot returns √(x² + y²), with no needless overflow or underflow.
func Hypot(x, y *ir.Node) *ir.Node { return hypotFunc.Of(x, y) }

var (
	powFunc   = binary("pow", pow)
	cbrtFunc  = unary("cbrt", cbrt)
	hypotFunc = binary("hypot", hypot)
)

func isWhole(x *ir.Node) *ir.Node { return x.Floor().Eq(x) }

func isOdd(x *ir.Node) *ir.Node { return isWhole(x).AndNot(isWhole(x.Mul(half))) }

func pow(x, y *ir.Node) *ir.Node {
	logarithm := fineLog(single(x.Abs()))
	logarithm.high = logCases(x.Abs(), logarithm.high)
	// The largest floats act as infinities do, except that (-1)^y is then 1.
	y = atLeast(atMost(y, math.MaxFloat64), -math.MaxFloat64)
	power := withSign(expOfPair(logarithm.mul(single(y))), x.And(isOdd(y)))

	undefined := x.Lt(zero).And(inf.Neg().Lt(x)).AndNot(isWhole(y))
	return ir.Select(x.Eq(one).Or(y.Eq(zero)), one, ir.Select(undefined, nan, power))
}

// ∛(1 + t) = P(t) for √½ ≤ 1 + t ≤ √2, degree 10, to 2^-31.
var cbrtPoly = []float64{
	0.9999999999198891, 0.3333333324606457, -0.11111107854164742, 0.06172856909836229,
	-0.041155105185331255, 0.030173247066917017, -0.02338352859325259, 0.018983208579043058,
	-0.0169236362444158, 0.015070462548966126, -0.007940808577796521,
}

func cbrt(x *ir.Node) *ir.Node {
	const cbrt2 = 1.2599210498948732
	a := x.Abs()
	k, m := splitAny(a)
	third := k.Mul(num(1.0 / 3)).Round()
	left := ir.FNMA(third, num(3), k) // -1, 0 or 1
	factor := ir.Select(left.Lt(zero), num(1/cbrt2), ir.Select(left.Eq(zero), one, num(cbrt2)))
	y := horner(m.Sub(one), cbrtPoly).Mul(factor)

	// One Newton step on an exact residual doubles the precision.
	square := product(y, y)
	residual := ir.FMA(square.low, y, ir.FMS(square.high, y, m.Mul(powerOfTwo(left))))
	y = y.Sub(residual.Div(square.high.Mul(num(3))))
	return ir.Select(zero.Lt(a).And(a.Lt(inf)), withSign(y.Mul(powerOfTwo(third)), x), x)
}

func hypot(x, y *ir.Node) *ir.Node {
	x, y = x.Abs(), y.Abs()
	larger := x.Max(y)
	huge, tiny := num(0x1p450).Lt(larger), larger.Lt(num(0x1p-450))
	in := ir.Select(huge, num(0x1p-600), ir.Select(tiny, num(0x1p600), one))
	out := ir.Select(huge, num(0x1p600), ir.Select(tiny, num(0x1p-600), one))
	// Taking them in order of size makes the result symmetric. Min and Max pass on
	// a NaN in their second argument, so between them they see both.
	a, b := larger.Mul(in), y.Min(x).Mul(in)
	return ir.Select(x.Eq(inf).Or(y.Eq(inf)), inf, ir.FMA(a, a, b.Mul(b)).Sqrt().Mul(out))
}
