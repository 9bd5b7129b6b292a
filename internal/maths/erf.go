package maths

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// Erf returns the error function of x.
func Erf(x *ir.Node) *ir.Node { return erfFunc.Of(x) }

// Erfc returns 1 - erf(x), accurately in the tail too.
func Erfc(x *ir.Node) *ir.Node { return erfcFunc.Of(x) }

// NormalQuantile returns the x at which the standard normal distribution function
// is p. It is -Inf at 0, +Inf at 1 and NaN outside them.
func NormalQuantile(p *ir.Node) *ir.Node { return normalQuantileFunc.Of(p) }

var (
	erfFunc            = unary("erf", erf)
	erfcFunc           = unary("erfc", erfc)
	normalQuantileFunc = unary("normal quantile", normalQuantile)
)

// erf x = x·P(x²) for |x| ≤ 1, degree 12.
var erfPoly = finePoly{[]float64{
	1.1283791670955126, -0.3761263890318375, 0.11283791670954857, -0.026866170645072712,
	0.005223977624778723, -0.0008548326978614462, 0.00012055331032556645, -1.4925593419351373e-05,
	1.6460971799679186e-06, -1.6350019497274142e-07, 1.4657880129901788e-08, -1.1365829688586163e-09,
	5.94582667628277e-11,
}, []float64{1.5188794173462597e-17, 6.47969265781875e-18}}

// (1 + 2a)·exp(a²)·erfc a = P((a - 4)/(a + 4)) for 0 ≤ a ≤ 28, degree 23. The form,
// which is nearly constant, is that of Shepherd and Laframboise (1981).
var erfcPoly = finePoly{[]float64{
	1.2329951186255526, -0.13962111684056253, 0.015379652102619622, 0.06809705425469532,
	-0.10103906603629771, 0.09373283499825637, -0.06633036581236021, 0.03716751553897576,
	-0.016197734056206958, 0.005031969964899847, -0.0007577732992462071, -0.0001992566256065345,
	0.00015062172346981211, -2.4399441966983723e-05, -1.1222182921771328e-05, 5.710196215644962e-06,
	2.9416145464326976e-07, -8.259657744655707e-07, 7.410599581849587e-08, 1.1033249191658841e-07,
	-1.7470276447383846e-08, -1.4070542091132818e-08, 1.6775057060854964e-09, 1.1982065597374228e-09,
}, []float64{-4.516481655039081e-17, -9.507502774794117e-18}}

// scaledErfc returns exp(a²)·erfc a for 0 ≤ a ≤ 28.
func scaledErfc(a *ir.Node) pair {
	t := sum(a, num(-4)).div(sum(a, num(4))).normalised()
	return erfcPoly.at(t).div(sum(a.Add(a), one))
}

// erfcSplit returns k and m with erfc a = 2^k·m, for 0 ≤ a ≤ 28.
func erfcSplit(a *ir.Node) (k *ir.Node, m pair) {
	k, m = expSplit(product(a.Neg(), a))
	return k, m.mul(scaledErfc(a))
}

// erfcOfAbs returns erfc |x|.
func erfcOfAbs(x *ir.Node) *ir.Node {
	k, m := erfcSplit(atMost(x.Abs(), 28))
	return scale(m.rounded(), k)
}

// erfNearZero returns erf x for |x| ≤ 1.
func erfNearZero(x *ir.Node) pair { return erfPoly.at(product(x, x)).mul(single(x)) }

func erf(x *ir.Node) *ir.Node {
	a := x.Abs()
	return withSign(ir.Select(a.Lt(one), erfNearZero(a).rounded(), one.Sub(erfcOfAbs(x))), x)
}

func erfc(x *ir.Node) *ir.Node {
	// The terms of erfcPoly cancel most near zero, which would cost an ulp there.
	near, far := single(one).addSmaller(erfNearZero(x).neg()).rounded(), erfcOfAbs(x)
	return ir.Select(x.Abs().Lt(half), near, ir.Select(x.Lt(zero), two.Sub(far), far))
}

// The quantile at 1/2 + q is q·P(q²) for |q| ≤ 1/4, degree 14.
var centralPoly = finePoly{[]float64{
	2.5066282746310007, 2.624934990953732, 5.772533538617141, 15.667608960773295,
	47.03578808919533, 149.82970835397904, 496.28198087554495, 1689.322725586013,
	5898.670030402429, 19947.615750983045, 92642.81951826258, -30525.59829782847,
	4256707.7761773, -18917047.04976633, 92573879.33915924,
}, []float64{-1.8267336615081273e-16}}

// With r = √(-log p), erfc(r + P(1/√r)) = 2p for e^-745 ≤ p ≤ 1/4, degree 8. This
// fit is in absolute error.
var tailPoly = []float64{
	0.00305349465801053, -0.12005388875385249, -2.434404271500907, 4.6163017107066056,
	-6.429745535337072, 6.836443374137777, -4.93950689132421, 2.1002144059238312,
	-0.3936946020342939,
}

func normalQuantile(p *ir.Node) *ir.Node {
	q, tail := p.Sub(half), p.Min(one.Sub(p))
	central := centralPoly.at(single(q.Mul(q))).mul(single(q)).rounded()
	outer := ir.Select(zero.Lt(tail), upperQuantile(tail), ir.Select(tail.Eq(zero), inf, nan))
	return ir.Select(num(0.25).Le(tail), central, withSign(outer, q))
}

// upperQuantile returns the x with probability p above it, for 0 < p ≤ 1/4.
func upperQuantile(p *ir.Node) *ir.Node {
	r := logOfSplit(splitAny(p)).Neg().Sqrt()
	y := r.Add(horner(one.Div(r.Sqrt()), tailPoly))

	// With d the Newton step for erfc y = 2p, the root is y + d + y·d² + (4y² + 1)·d³/3 + ...
	k, m := erfcSplit(y)
	excess := m.high.Sub(scale(p, one.Sub(k))).Add(m.low).Div(m.high)
	d := excess.Mul(scaledErfc(y).high).Mul(num(math.SqrtPi / 2))
	cubic := ir.FMA(y.Mul(y), num(4.0/3), num(1.0/3))
	step := ir.FMA(ir.FMA(cubic, d, y), d.Mul(d), d)
	return ordered(y, step).mul(constant(math.Sqrt2, math.Sqrt2-0x1.6a09e667f3bcdp0)).rounded()
}
