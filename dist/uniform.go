package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// UniformDist is the distribution that [Uniform] returns.
type UniformDist struct{ lower, upper, width vec.Value }

// Uniform returns the distribution with a flat density from lower to upper.
func Uniform[L, U vec.Operand](lower L, upper U) UniformDist {
	width := vec.Sub(upper, lower)
	ok := vec.Greater(width, 0).And(vec.Less(width, math.Inf(1)))
	return UniformDist{vec.Of(lower), vec.Of(upper), vec.Require(ok, width, "Uniform: the bounds must be finite, with lower below upper")}
}

// Sample returns a draw.
func (d UniformDist) Sample(r *vec.Rand) vec.Value { return d.lower.Add(d.width.Mul(r.Uniform())) }

// LogProb returns the log density at x.
func (d UniformDist) LogProb(x vec.Value) vec.Value {
	return within(vec.Between(x, d.lower, d.upper), x, vec.Log(d.width).Neg())
}

// Support returns the interval between the bounds.
func (d UniformDist) Support() Support { return Interval(d.lower, d.upper) }
