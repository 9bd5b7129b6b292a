package maths

import "github.com/mote/mote/internal/ir"

// Lgamma returns log |Γ(x)|. Near its zeros below -2, where the result is less
// than 1/16 in size, the error is absolute: below 2^-55.
func Lgamma(x *ir.Node) *ir.Node { return lgammaFunc.Of(x) }

// Gamma returns Γ(x).
func Gamma(x *ir.Node) *ir.Node { return gammaFunc.Of(x) }

var (
	lgammaFunc = unary("lgamma", lgamma)
	gammaFunc  = unary("gamma", gamma)
)

// log Γ(2 + t) = t·P(t) for |t| ≤ 1/2, degree 19.
var lgammaPoly = finePoly{[]float64{
	0.42278433509846713, 0.3224670334241132, -0.06735230105319814, 0.020580808427784925,
	-0.007385551028668408, 0.0028905103307137045, -0.00119275391199067, 0.0005096695256864932,
	-0.00022315475095702783, 9.945749521004237e-05, -4.492634866596746e-05, 2.0507408845812784e-05,
	-9.43847521358778e-06, 4.3735044802003e-06, -2.0448550363880894e-06, 9.610500096879555e-07,
	-4.304945203743154e-07, 1.96680003160209e-07, -1.34005141252529e-07, 6.915362930243943e-08,
}, []float64{4.994513086232257e-18, 1.3697129642898675e-17}}

// log Γ(x) = (x - 1/2)·log x - x + log √(2π) + P(1/x²)/x for x ≥ 6.5, degree 6. This
// fit is in absolute error.
var stirlingPoly = []float64{
	0.08333333333333327, -0.002777777777676384, 0.0007936507455425179, -0.0005952280803224745,
	0.0008406752888136618, -0.0018545880079545952, 0.0044417875952112345,
}

// sin(πt)/π = t·P(t²) for |t| ≤ 1/2, degree 9.
var sinPiPoly = finePoly{[]float64{
	1.0, -1.6449340668482264, 0.8117424252833536, -0.19075182412208236,
	0.02614784781760757, -0.002346081034763671, 0.00014842878684475898, -6.9758393803036184e-06,
	2.5300670282163044e-07, -7.09027082073382e-09,
}, []float64{-3.792604062586975e-22, -3.011577872238458e-17, -1.5252709081483798e-18}}

var logRootTwoPi = constant(0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55)

// logGammaPositive returns log Γ(x) for a positive finite x.
func logGammaPositive(x *ir.Node) pair {
	// Up to n = 6, Γ(x) is Γ(2 + t) times or over a few factors, for x = n + t.
	const last = 6
	n := x.Round()
	t, below, large := x.Sub(n), n.Lt(two), num(last).Lt(n)
	factors := choose(n.Eq(zero), product(x, x).add(single(x)), single(ir.Select(n.Eq(two), one, x.Sub(one.AndNot(below)))))
	for i := 2.0; i <= last-2; i++ {
		factors = factors.mul(single(ir.Select(num(i+2).Le(n), x.Sub(num(i)), one)))
	}
	// One logarithm serves both ranges.
	logarithm := fineLog(choose(large, single(x), factors))
	near := lgammaPoly.at(single(t)).mul(single(t)).add(logarithm.times(ir.Select(below, one.Neg(), one)))

	inverse := one.Div(x.Min(num(0x1p100)))
	series := horner(inverse.Mul(inverse), stirlingPoly).Mul(inverse)
	far := logarithm.addSmaller(single(one.Neg())).normalised().mul(single(x)).
		addSmaller(logarithm.times(num(-0.5))).addSmaller(logRootTwoPi.addSmaller(single(series)))
	return choose(large, far, near)
}

// logGamma returns log |Γ(x)| for a finite x that is not a pole.
func logGamma(x *ir.Node) pair {
	y := logGammaPositive(x.Abs())
	// Γ(x)·Γ(-x) = -π/(x·sin πx). Nearer to zero, |Γ| is even to working precision.
	vars := ir.Rare(x.Lt(num(-0x1p-70)), []*ir.Node{y.high, y.low, x}, func(vars []*ir.Node) []*ir.Node {
		y, a := pair{vars[0], vars[1]}, vars[2].Abs()
		t := a.Sub(a.Round()).Abs()
		y = y.add(fineLog(sinPiPoly.at(product(t, t)).mul(product(t, a)))).neg()
		return []*ir.Node{y.high, y.low, vars[2]}
	})
	return pair{vars[0], vars[1]}
}

// isPole reports whether x is zero, a negative whole number or -Inf.
func isPole(x *ir.Node) *ir.Node { return x.Le(zero).And(isWhole(x)) }

func lgamma(x *ir.Node) *ir.Node {
	y := logGamma(x)
	finite := ir.Select(isPole(x).Or(y.high.Eq(inf)), inf, y.rounded())
	return ir.Select(x.Abs().Lt(inf), finite, x)
}

func gamma(x *ir.Node) *ir.Node {
	y := expOfPair(logGamma(atMost(x, 200)))
	y = withSign(y, x.And(isOdd(x.Floor())))
	y = ir.Select(isPole(x).Or(x.Ne(x)), nan, y)
	return ir.Select(x.Eq(zero), withSign(inf, x), y)
}
