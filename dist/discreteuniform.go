package dist

import "github.com/mote/mote/vec"

// DiscreteUniformDist is the distribution that [DiscreteUniform] returns.
type DiscreteUniformDist struct{ family[discreteUniform] }

// DiscreteUniform returns the distribution with equal mass on each whole number from
// lower to upper, both included.
func DiscreteUniform[L, U vec.Operand](lower L, upper U) DiscreteUniformDist {
	const largest = maxCount / 4 // a uniform draw has 52 bits
	l := discreteUniform{vec.Of(lower), vec.Of(upper), vec.Sub(upper, lower).Shift(1)}
	ok := isWhole(l.lower).And(isWhole(l.upper)).And(vec.Between(lower, -largest, upper)).And(vec.Less(upper, largest))
	return DiscreteUniformDist{newFamily(l, vec.Require(ok, 0, "DiscreteUniform: the bounds must be whole numbers within ±2^51, with lower at most upper"))}
}

type discreteUniform struct{ lower, upper, n vec.Value }

func (l discreteUniform) at(p vec.Value) vec.Value { return l.lower.Add(vec.Floor(p.Mul(l.n))) }

func (l discreteUniform) sample(r *vec.Rand) vec.Value { return l.at(r.Uniform()) }
func (l discreteUniform) logProb(vec.Value) vec.Value  { return vec.Sub(0, vec.Log(l.n)) }
func (l discreteUniform) support() Support             { return Integers(l.lower, l.upper) }

func (l discreteUniform) moments() (mean, variance vec.Value) {
	return l.lower.Add(l.upper).Scale(0.5), vec.Div(l.n.Square().Shift(-1), 12)
}

func (l discreteUniform) tails(k vec.Value) split {
	return splitInto(k.Sub(l.lower).Shift(1).Div(l.n), l.upper.Sub(k).Div(l.n))
}

func (l discreteUniform) quantile(p split) vec.Value { return settle(l, p, l.at(p.below)) }
