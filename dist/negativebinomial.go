package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// NegativeBinomialDist is the distribution that [NegativeBinomial] returns.
type NegativeBinomialDist struct{ family[negativeBinomial] }

// NegativeBinomial returns the distribution of the number of failures before success
// number r, where each trial succeeds with probability p. r need not be whole.
//
//	P(k) = Γ(k + r)/(k!·Γ(r))·pʳ·(1 - p)ᵏ,  k = 0, 1, ...
func NegativeBinomial[R, P vec.Operand](r R, p P) NegativeBinomialDist {
	return NegativeBinomialDist{newFamily(negativeBinomial{r: vec.Of(r), p: vec.Of(p), q: vec.Sub(1, p)},
		positive(r, "NegativeBinomial: the number of successes"), successChance(p, "NegativeBinomial: the probability"))}
}

// NegativeBinomialMean is [NegativeBinomial] as an overdispersed Poisson distribution,
// with variance mean + mean²/shape.
func NegativeBinomialMean[M, S vec.Operand](mean M, shape S) NegativeBinomialDist {
	total := vec.Add(mean, shape)
	return NegativeBinomialDist{newFamily(negativeBinomial{r: vec.Of(shape), p: vec.Div(shape, total), q: vec.Div(mean, total)},
		notNegative(mean, "NegativeBinomialMean: the mean"), positive(shape, "NegativeBinomialMean: the shape"))}
}

type negativeBinomial struct {
	onCounts
	r, p, q vec.Value
}

func (l negativeBinomial) sample(r *vec.Rand) vec.Value {
	return poisson{mean: atMost(drawGamma(r, l.r).value().Mul(l.q.Div(l.p)), math.MaxFloat64)}.sample(r)
}

func (l negativeBinomial) logProb(k vec.Value) vec.Value {
	logMass := logBetaDensity(l.p, l.q, l.r, k.Shift(1)).Add(logOfProduct(l.p, vec.Div(1, l.r.Add(k))))
	return vec.Where(vec.Equal(l.q, 0).And(vec.Equal(k, 0)), 0, logMass)
}

func (l negativeBinomial) moments() (mean, variance vec.Value) {
	mean = l.r.Mul(l.q).Div(l.p)
	return mean, mean.Div(l.p)
}

func (l negativeBinomial) tails(k vec.Value) split    { return betaTails(l.p, l.q, l.r, k.Shift(1)) }
func (l negativeBinomial) quantile(p split) vec.Value { return solve(l, p, normalGuess(l, p)) }
