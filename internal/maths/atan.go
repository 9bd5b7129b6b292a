package maths

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// Asin returns the arcsine of x, in radians.
func Asin(x *ir.Node) *ir.Node { return asinFunc.Of(x) }

// Acos returns the arccosine of x, in radians.
func Acos(x *ir.Node) *ir.Node { return acosFunc.Of(x) }

// Atan returns the arctangent of x, in radians.
func Atan(x *ir.Node) *ir.Node { return atanFunc.Of(x) }

// Atan2 returns the angle of the point (x, y), from -π to π.
func Atan2(y, x *ir.Node) *ir.Node { return atan2Func.Of(y, x) }

var (
	asinFunc  = unary("asin", asin)
	acosFunc  = unary("acos", acos)
	atanFunc  = unary("atan", atan)
	atan2Func = binary("atan2", atan2)
)

// atan t = t + t³·P(t²) for |t| ≤ 0.4143, just over tan(π/8), degree 10.
var atanPoly = []float64{
	-0.333333333333332, 0.19999999999953622, -0.14285714280191278, 0.11111110782973194,
	-0.09090897740330987, 0.0769205987327887, -0.06663099976485372, 0.058478590167529564,
	-0.05039167260011624, 0.03806107654705853, -0.017903425688554096,
}

// direction returns the angle of (x, y), or of (-x, y) where the mask left is set.
// Neither x nor y may be negative, and the larger must be far from overflow and
// underflow.
func direction(y, x pair, left *ir.Node) *ir.Node {
	// Turn the point back by 0, 1 or 2 eighths of a circle.
	tanSixteenth := num(math.Sqrt2 - 1)
	flat, steep := y.high.Lt(x.high.Mul(tanSixteenth)), x.high.Lt(y.high.Mul(tanSixteenth))
	cos, sin := one.AndNot(steep), one.AndNot(flat)
	eighths := sin.Add(one.And(steep))
	t := y.times(cos).add(x.times(sin).neg()).div(x.times(cos).add(y.times(sin)))

	z := t.high.Mul(t.high)
	tail := ir.FMA(z.Mul(t.high), horner(z, atanPoly), ir.FNMA(z, t.low, t.low))
	rest := ordered(t.high, tail).times(ir.Select(left, one.Neg(), one))
	eighths = ir.Select(left, num(4).Sub(eighths), eighths)
	return single(eighths).mul(halfPi.times(half)).addSmaller(rest).rounded()
}

// otherSide returns √(1 - x²).
func otherSide(x *ir.Node) pair { return single(one).addSmaller(product(x.Neg(), x)).sqrt() }

func asin(x *ir.Node) *ir.Node {
	return withSign(direction(single(x.Abs()), otherSide(x), ir.False), x)
}

func acos(x *ir.Node) *ir.Node { return direction(otherSide(x), single(x.Abs()), x.Lt(zero)) }

func atan(x *ir.Node) *ir.Node {
	return withSign(direction(single(atMost(x.Abs(), 0x1p100)), single(one), ir.False), x)
}

func atan2(y, x *ir.Node) *ir.Node {
	// Beside an infinity, which becomes 1, a finite number counts as zero.
	larger := x.Abs().Max(y.Abs())
	factor := ir.Select(larger.Lt(num(0x1p500)), num(0x1p200), num(0x1p-4).And(larger.Lt(inf)))
	tame := func(a *ir.Node) *ir.Node { return ir.Select(a.Eq(inf), one, a.Mul(factor)) }
	across := ir.Select(x.Eq(zero).And(y.Eq(zero)), one, tame(x.Abs()))
	return withSign(direction(single(tame(y.Abs())), single(across), withSign(one, x).Lt(zero)), y)
}
