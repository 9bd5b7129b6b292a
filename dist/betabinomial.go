package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// BetaBinomialDist is the distribution that [BetaBinomial] returns.
type BetaBinomialDist struct{ family[betaBinomial] }

// BetaBinomial returns the distribution of Binomial(n, p), where p is Beta(a, b):
//
//	P(k) = C(n, k)·B(k + a, n - k + b) / B(a, b),  k = 0, ..., n.
//
// Its CDF, Survival and Quantile take time in proportion to n, which must then be
// below 2^31 - 1.
func BetaBinomial[N, A, B vec.Operand](n N, a A, b B) BetaBinomialDist {
	return BetaBinomialDist{newFamily(betaBinomial{vec.Of(n), beta{vec.Of(a), vec.Of(b)}},
		count(n, "BetaBinomial: the number of trials"), positive(a, "BetaBinomial: the shape a"), positive(b, "BetaBinomial: the shape b"))}
}

type betaBinomial struct {
	n     vec.Value
	prior beta
}

func (l betaBinomial) sample(r *vec.Rand) vec.Value {
	chances := drawProportions(r, l.prior.a, l.prior.b)
	return binomial{n: l.n, p: chances[0], q: chances[1]}.sample(r)
}

// logProb is likelihood times prior over posterior, at the posterior mean of p.
func (l betaBinomial) logProb(k vec.Value) vec.Value {
	a, b := l.prior.a.Add(k), l.prior.b.Add(l.n.Sub(k))
	p, q := a.Div(a.Add(b)), b.Div(a.Add(b))
	return logBinomial(k, l.n, p, q).Add(logBetaDensity(p, q, l.prior.a, l.prior.b)).Sub(logBetaDensity(p, q, a, b))
}

func (l betaBinomial) support() Support { return Integers(0, l.n) }

func (l betaBinomial) moments() (mean, variance vec.Value) {
	mean, variance = l.prior.moments()
	return l.n.Mul(mean), l.n.Mul(variance).Mul(vec.Sum(l.prior.a, l.prior.b, l.n))
}

// tails sums the masses on each side, finding each from the last.
func (l betaBinomial) tails(k vec.Value) split {
	feasible := vec.Less(l.n, math.MaxInt32)
	going := func(v []vec.Value) vec.Bool { return vec.LessEqual(v[0], l.n).And(vec.Less(k, l.n)).And(feasible) }
	first := []vec.Value{{}, l.logProb(vec.Value{}), vec.Of(impossible), vec.Of(impossible)}
	v := iterate(math.MaxInt32, first, going, func(j vec.Value, v []vec.Value) []vec.Value {
		logMass, below, left := v[1], vec.LessEqual(j, k), l.n.Sub(j)
		sum := vec.LogSumExp(vec.Where(below, v[2], v[3]), logMass)
		ratio := left.Div(j.Shift(1)).Mul(l.prior.a.Add(j).Div(l.prior.b.Add(left.Shift(-1))))
		return []vec.Value{j.Shift(1), logMass.Add(vec.Log(ratio)), vec.Where(below, sum, v[2]), vec.Where(below, v[3], sum)}
	})
	return splitIntoLogs(v[2], v[3]).after(vec.Require(feasible, 0, "BetaBinomial: the number of trials must be below 2^31 - 1 for a tail"))
}

func (l betaBinomial) quantile(p split) vec.Value { return solve(l, p, normalGuess(l, p)) }
