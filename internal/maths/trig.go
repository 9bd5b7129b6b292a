package maths

import "github.com/mote/mote/internal/ir"

// Sin returns the sine of x radians.
func Sin(x *ir.Node) *ir.Node { return sinFunc.Of(x) }

// Cos returns the cosine of x radians.
func Cos(x *ir.Node) *ir.Node { return cosFunc.Of(x) }

// Tan returns the tangent of x radians.
func Tan(x *ir.Node) *ir.Node { return tanFunc.Of(x) }

var (
	sinFunc = periodic("sin", angle.sin)
	cosFunc = periodic("cos", angle.cos)
	tanFunc = periodic("tan", angle.tan)
)

// sin r = r + r³·P(r²) for |r| ≤ π/4, degree 5.
var sinPoly = []float64{
	-0.1666666666666663, 0.008333333333321839, -0.00019841269829356457, 2.7557313537647787e-06,
	-2.5050734236799702e-08, 1.5895423682984415e-10,
}

// cos r = 1 + r²·P(r²) for |r| ≤ π/4, degree 6.
var cosPoly = []float64{
	-0.5, 0.041666666666666595, -0.0013888888888873344, 2.4801587289003706e-05,
	-2.755731421747303e-07, 2.0875705444532885e-09, -1.1358751108624863e-11,
}

// periodic returns the function that applies f to its reduced argument.
func periodic(name string, f func(angle) *ir.Node) *ir.Function {
	return unary(name, func(x *ir.Node) *ir.Node {
		return unless(num(hugeAngle).Le(x.Abs()), f(reduce(x)), x, func(x *ir.Node) *ir.Node {
			return f(reduceHuge(x))
		})
	})
}

func (a angle) odd() *ir.Node { return a.quadrant.Ne(zero) }

// sinCos returns the sine and cosine of r, for |r| ≤ π/4.
func sinCos(r *ir.Node) (sin, cos *ir.Node) {
	z := r.Mul(r)
	// Adding zero turns a product of -0 into +0, so that sin(-0) is -0.
	sin = ir.FMA(ir.FMA(z, horner(z, sinPoly), zero), r, r)
	return sin, ir.FMA(z, horner(z, cosPoly), one)
}

func (a angle) sin() *ir.Node {
	sin, cos := sinCos(a.r.high)
	return ir.Select(a.odd(), cos, sin).Xor(a.quadrant.And(signBit))
}

func (a angle) cos() *ir.Node {
	sin, cos := sinCos(a.r.high)
	next := a.quadrant.IAdd(ir.Bits(1 << 62))
	return ir.Select(a.odd(), sin, cos).Xor(next.And(signBit))
}

// tan works in pairs, because a quotient would add up the errors of sinCos.
func (a angle) tan() *ir.Node {
	r, low := a.r.high, a.r.low
	z := product(r, r)
	cos := single(one).addSmaller(z.mul(single(horner(z.high, cosPoly)))).nudged(low.Mul(r).Neg())
	sin := ordered(r, ir.FMA(z.high.Mul(horner(z.high, sinPoly)), r, low.Mul(cos.high)))
	tan := choose(a.odd(), cos.neg(), sin).div(choose(a.odd(), sin, cos)).rounded()
	return ir.Select(r.Eq(zero), r, tan)
}
