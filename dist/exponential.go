package dist

import "github.com/mote/mote/vec"

// ExponentialDist is the distribution that [Exponential] returns.
type ExponentialDist struct{ family[exponential] }

// Exponential returns the distribution of the wait for an event, with mean 1/rate:
//
//	p(x) = rate·exp(-rate·x),  x ≥ 0.
func Exponential[R vec.Operand](rate R) ExponentialDist {
	return ExponentialDist{newFamily(exponential{rate: vec.Of(rate)}, positive(rate, "Exponential: the rate"))}
}

// ExponentialScale is [Exponential] with the scale, or mean, in place of the rate.
func ExponentialScale[S vec.Operand](scale S) ExponentialDist {
	return ExponentialDist{newFamily(exponential{rate: vec.Div(1, scale)}, positive(scale, "ExponentialScale: the scale"))}
}

type exponential struct {
	onPositive
	rate vec.Value
}

func (l exponential) sample(r *vec.Rand) vec.Value  { return over(exponentialDraw(r), l.rate) }
func (l exponential) logProb(x vec.Value) vec.Value { return vec.Log(l.rate).Sub(l.rate.Mul(x)) }

func (l exponential) moments() (mean, variance vec.Value) {
	mean = vec.Div(1, l.rate)
	return mean, mean.Square()
}

func (l exponential) tails(x vec.Value) split    { return splitAtLog(l.rate.Mul(x).Neg()).mirrored() }
func (l exponential) quantile(p split) vec.Value { return p.logAbove.Neg().Div(l.rate) }
