package dist

import (
	"slices"

	"github.com/mote/mote/vec"
)

// MultinomialDist is the distribution that [Multinomial] returns.
type MultinomialDist struct {
	n, valid vec.Value
	p        []vec.Value
}

// Multinomial returns the distribution of the counts of each value in n draws from
// Categorical(weights...). With p for the weights over their sum,
//
//	P(k) = n!·Π pᵢ^kᵢ/kᵢ!,  Σkᵢ = n.
func Multinomial[N, W vec.Operand](n N, weights ...W) MultinomialDist {
	trial := newCategorical("Multinomial", vec.Vector(weights...))
	return MultinomialDist{vec.Of(n), trial.valid.After(count(n, "Multinomial: the number of trials")), trial.law.masses()}
}

// Sample returns a draw.
func (d MultinomialDist) Sample(r *vec.Rand) []vec.Value {
	left := d.n
	// Each count is binomial, given those before it.
	later := make([]vec.Value, len(d.p)+1)
	for i, p := range slices.Backward(d.p) {
		later[i] = later[i+1].Add(p)
	}
	return tabulate(len(d.p), func(i int) vec.Value {
		k := left
		if total := atLeast(later[i], tiny); i < len(d.p)-1 {
			k = binomial{n: left, p: d.p[i].Div(total), q: later[i+1].Div(total)}.sample(r)
		}
		left = left.Sub(k)
		return k.After(d.valid)
	})
}

// LogProb returns the log mass of the elements of x that are not NaN. Those that are
// act as one element, with the trials that are left.
func (d MultinomialDist) LogProb(x []vec.Value) vec.Value {
	if len(x) != len(d.p) {
		return wrongLength("Multinomial", len(d.p), len(x))
	}
	term := func(k, p vec.Value) vec.Value { return logPoisson(k, d.n.Mul(p)) }
	seen := addSeen(x, d.p, Integers(0, d.n), term)
	left := d.n.Sub(seen.sum)
	logProb := seen.logProb.Add(term(left, seen.restWeight)).Sub(logPoisson(d.n, d.n))
	return vec.Where(seen.inside.And(vec.GreaterEqual(left, 0)), logProb, impossible).After(d.valid)
}

// Support returns the counts that sum to n.
func (d MultinomialDist) Support() VectorSupport { return alike(len(d.p), Integers(0, d.n), Other) }

// Mean returns the mean.
func (d MultinomialDist) Mean() []vec.Value { return apply(d.p, d.n.After(d.valid).Mul) }

// Covariance returns the covariance.
func (d MultinomialDist) Covariance() [][]vec.Value { return shareCovariance(d.p, d.n.After(d.valid)) }
