package dist

import "github.com/mote/mote/vec"

// GammaDist is the distribution that [Gamma], [GammaScale] and [ChiSquared] return.
type GammaDist struct{ family[gamma] }

// Gamma returns the gamma distribution with mean shape/rate:
//
//	p(x) = rate^shape·x^(shape-1)·exp(-rate·x) / Γ(shape),  x > 0.
func Gamma[A, R vec.Operand](shape A, rate R) GammaDist {
	l := gamma{shape: vec.Of(shape), rate: vec.Of(rate)}
	return GammaDist{newFamily(l, positive(shape, "Gamma: the shape"), positive(rate, "Gamma: the rate"))}
}

// GammaScale is [Gamma] with a scale, 1/rate, so that the mean is shape·scale.
func GammaScale[A, S vec.Operand](shape A, scale S) GammaDist {
	l := gamma{shape: vec.Of(shape), rate: vec.Div(1, scale)}
	return GammaDist{newFamily(l, positive(shape, "GammaScale: the shape"), positive(scale, "GammaScale: the scale"))}
}

// ChiSquared returns the distribution of a sum of df squared standard normals, which
// is Gamma(df/2, 1/2). The degrees of freedom need not be whole.
func ChiSquared[D vec.Operand](df D) GammaDist {
	return GammaDist{newFamily(gamma{shape: vec.Mul(df, 0.5), rate: vec.Of(0.5)}, positive(df, "ChiSquared: the degrees of freedom"))}
}

type gamma struct {
	onPositive
	shape, rate vec.Value
}

func (l gamma) sample(r *vec.Rand) vec.Value  { return over(drawGamma(r, l.shape).value(), l.rate) }
func (l gamma) logProb(x vec.Value) vec.Value { return logGammaDensity(x, l.shape, l.rate) }
func (l gamma) tails(x vec.Value) split       { return gammaTails(x.Mul(l.rate), l.shape) }

func (l gamma) moments() (mean, variance vec.Value) {
	mean = l.shape.Div(l.rate)
	return mean, mean.Div(l.rate)
}

func (l gamma) quantile(p split) vec.Value {
	// The guess is that of Wilson and Hilferty: the cube root is nearly normal.
	v := vec.Div(1.0/9, l.shape)
	root := atLeast(vec.Sub(1, v).Add(vec.Sqrt(v).Mul(standardNormal{}.quantile(p))), 0.1)
	return solve(gamma{shape: l.shape, rate: one}, p, l.shape.Mul(root).Mul(root.Square())).Div(l.rate)
}
