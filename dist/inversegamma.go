package dist

import "github.com/mote/mote/vec"

// InverseGammaDist is the distribution that [InverseGamma] returns.
type InverseGammaDist struct{ family[inverseGamma] }

// InverseGamma returns the distribution of 1/y, where y is Gamma(shape, scale) with
// scale as its rate:
//
//	p(x) = scale^shape·x^(-shape-1)·exp(-scale/x) / Γ(shape),  x > 0.
func InverseGamma[A, S vec.Operand](shape A, scale S) InverseGammaDist {
	l := inverseGamma{inverse: gamma{shape: vec.Of(shape), rate: vec.Of(scale)}}
	return InverseGammaDist{newFamily(l, positive(shape, "InverseGamma: the shape"), positive(scale, "InverseGamma: the scale"))}
}

type inverseGamma struct {
	onPositive
	inverse gamma
}

func (l inverseGamma) sample(r *vec.Rand) vec.Value { return vec.Div(1, l.inverse.sample(r)) }

func (l inverseGamma) logProb(x vec.Value) vec.Value {
	return vec.Where(vec.Greater(x, 0), l.inverse.logProb(vec.Div(1, x)).Sub(vec.Log(x).Scale(2)), impossible)
}

func (l inverseGamma) moments() (mean, variance vec.Value) {
	a := l.inverse.shape
	mean = l.inverse.rate.Div(atLeast(a.Shift(-1), 0))
	return mean, mean.Square().Div(atLeast(a.Shift(-2), 0))
}

func (l inverseGamma) tails(x vec.Value) split { return l.inverse.tails(vec.Div(1, x)).mirrored() }

func (l inverseGamma) quantile(p split) vec.Value {
	return vec.Div(1, l.inverse.quantile(p.mirrored()))
}
