package dist

import "github.com/mote/mote/vec"

// Densities that are written with log Γ lose all their digits for large parameters,
// to terms that cancel. Those here cancel them by algebra instead, with
//
//	a! = √(2πm)·mᵃ·exp(stirlingError(m) - m),  m = pivot(a).
//
// What is left has the form a·(log t - (t - 1)), whose error is no more than a change
// of one ulp in t would make.

// pivot returns a, or a + 1 where a is too small for [stirlingError].
func pivot(a vec.Value) vec.Value { return a.Add(vec.Less(a, 1).Indicator()) }

// stirlingError returns log m! - log(√(2πm)·(m/e)ᵐ) for m ≥ 1, to within 1e-16. It
// is a rational function of 1/m, fitted by least squares in 70-digit arithmetic.
func stirlingError(m vec.Value) vec.Value {
	u := vec.Div(1, m)
	return u.Mul(polynomial(u,
		0.08333333333330013, 0.3335708582219621, 0.7612518813186758, 0.9465023608747973,
		0.705895240629782, 0.27255357069794617, 0.044592732437284614, 0.0005637020527605831,
	)).Div(polynomial(u,
		1, 4.002850298599738, 9.168355912733363, 11.491456572253389,
		8.76683266376218, 3.615549881312198, 0.7473130333230494, 0.045622296762158995,
	))
}

// logGammaRatio returns log(Γ(a + h)/Γ(a)) for a > 0 and h ≥ 0.
func logGammaRatio(a, h vec.Value) vec.Value {
	m := pivot(a)
	n := m.Add(h)
	shift := vec.Log(vec.Where(vec.Less(a, 1), a.Div(a.Add(h)), 1))
	return vec.Sum(m.Shift(-0.5).Mul(vec.Log1p(h.Div(m))), h.Mul(vec.Log(n).Shift(-1)), stirlingError(n).Sub(stirlingError(m)), shift)
}

// logPoisson returns log(meanᵏ·exp(-mean)/k!) for a whole k ≥ 0.
func logPoisson(k, mean vec.Value) vec.Value { return poissonMass(k, mean).log() }

// saddle is the number exp(exponent)/√spread. Products of them need no logarithm.
type saddle struct{ exponent, spread vec.Value }

func (s saddle) log() vec.Value   { return s.exponent.Sub(vec.Log(s.spread).Scale(0.5)) }
func (s saddle) value() vec.Value { return vec.Exp(s.exponent).Div(vec.Sqrt(s.spread)) }

func (s saddle) times(t saddle) saddle {
	return saddle{s.exponent.Add(t.exponent), s.spread.Mul(t.spread)}
}

func poissonMass(k, mean vec.Value) saddle {
	none := vec.Less(k, 1)
	m := vec.Where(none, 1, k)
	t := vec.Where(none, 1, mean).Div(m)
	exponent := m.Mul(vec.Log(t).Sub(t.Shift(-1))).Sub(stirlingError(m).Shift(logSqrt2Pi))
	return saddle{vec.Where(none, vec.Sub(0, mean), exponent), m}
}

// logBinomial returns log(C(n, k)·pᵏ·qⁿ⁻ᵏ), for p + q = 1: the chance of two Poisson
// counts, given their sum.
func logBinomial(k, n, p, q vec.Value) vec.Value {
	return poissonMass(k, n.Mul(p)).times(poissonMass(n.Sub(k), n.Mul(q))).log().Sub(logPoisson(n, n))
}

// logGammaDensity returns log(rateᵃ·xᵃ⁻¹·exp(-rate·x)/Γ(a)).
func logGammaDensity(x, a, rate vec.Value) vec.Value {
	m := pivot(a)
	c := rate.Div(m)
	t := x.Mul(c)
	kernel := times(a.Shift(-1), logOfProduct(x, c)).Sub(m.Mul(t.Shift(-1)))
	return vec.Where(vec.Equal(t, infinity), impossible, kernel.Add(logGammaHeight(a, c)))
}

// logGammaHeight is [logGammaDensity] at x = 1/c, with rate = c·pivot(a).
func logGammaHeight(a, c vec.Value) vec.Value {
	m := pivot(a)
	return logOfProduct(a.Div(vec.Sqrt(m)), c).Sub(stirlingError(m).Shift(logSqrt2Pi))
}

// logBetaDensity returns log(xᵃ⁻¹·yᵇ⁻¹/B(a, b)), for x + y = 1: the density of two
// gamma variables, given their sum.
func logBetaDensity(x, y, a, b vec.Value) vec.Value {
	rate := pivot(a.Add(b))
	return logGammaDensity(x, a, rate).Add(logGammaDensity(y, b, rate)).Sub(logGammaHeight(a.Add(b), one))
}
