package dist

import "github.com/mote/mote/vec"

// UniformDist is the distribution that [Uniform] returns.
type UniformDist struct{ family[uniform] }

// Uniform returns the distribution with a flat density from lower to upper.
func Uniform[L, U vec.Operand](lower L, upper U) UniformDist {
	var d UniformDist
	width := vec.Sub(upper, lower)
	ok := vec.Greater(width, 0).And(vec.Less(width, infinity))
	d.valid = vec.Require(ok, width, "Uniform: the bounds must be finite, with lower below upper")
	d.law = uniform{vec.Of(lower), vec.Of(upper), d.valid}
	return d
}

// Sample returns a draw.
func (d UniformDist) Sample(r *vec.Rand) vec.Value { return d.law.sample(r) }

// LogProb returns the log density at x.
func (d UniformDist) LogProb(x vec.Value) vec.Value {
	return within(vec.Between(x, d.law.lower, d.law.upper), x, d.law.logProb(x))
}

type uniform struct{ lower, upper, width vec.Value }

func (l uniform) sample(r *vec.Rand) vec.Value { return l.lower.Add(l.width.Mul(r.Uniform())) }
func (l uniform) logProb(vec.Value) vec.Value  { return vec.Log(l.width).Neg() }
func (l uniform) support() Support             { return Interval(l.lower, l.upper) }

func (l uniform) moments() (mean, variance vec.Value) {
	return l.lower.Add(l.width.Scale(0.5)), vec.Div(l.width.Square(), 12)
}

func (l uniform) tails(x vec.Value) split {
	return splitInto(x.Sub(l.lower).Div(l.width), l.upper.Sub(x).Div(l.width))
}

func (l uniform) quantile(p split) vec.Value {
	_, upper := p.smaller()
	return vec.Where(upper, l.upper.Sub(l.width.Mul(p.above)), l.lower.Add(l.width.Mul(p.below)))
}
