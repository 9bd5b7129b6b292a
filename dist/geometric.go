package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// GeometricDist is the distribution that [Geometric] returns.
type GeometricDist struct{ family[geometric] }

// Geometric returns the distribution of the number of failures before the first
// success, which is one less than the number of trials:
//
//	P(k) = p·(1 - p)ᵏ,  k = 0, 1, ...
func Geometric[P vec.Operand](p P) GeometricDist {
	return GeometricDist{newFamily(geometric{p: vec.Of(p), logQ: vec.Log1p(vec.Of(p).Neg())}, successChance(p, "Geometric: the probability"))}
}

type geometric struct {
	onCounts
	p, logQ vec.Value
}

func (l geometric) sample(r *vec.Rand) vec.Value {
	return atMost(vec.Floor(vec.Log(r.Uniform()).Div(l.logQ)), math.MaxFloat64)
}

func (l geometric) logProb(k vec.Value) vec.Value { return vec.Log(l.p).Add(times(k, l.logQ)) }

func (l geometric) moments() (mean, variance vec.Value) {
	mean = vec.Sub(1, l.p).Div(l.p)
	return mean, mean.Div(l.p)
}

func (l geometric) tails(k vec.Value) split { return splitAtLog(k.Shift(1).Mul(l.logQ)).mirrored() }

func (l geometric) quantile(p split) vec.Value {
	return settle(l, p, vec.Floor(p.logAbove.Div(l.logQ)))
}
