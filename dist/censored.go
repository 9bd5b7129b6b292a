package dist

import "github.com/mote/mote/vec"

// CensoredDist is the distribution that [Censored] returns.
type CensoredDist struct{ ordered[censored] }

// Censored returns the distribution of a draw from d that is recorded as lower if it
// is below that, and as upper if it is above. Either bound may be infinite. At a bound,
// LogProb is the log probability of the whole tail.
func Censored[L, U vec.Operand](d Cumulative, lower L, upper U) CensoredDist {
	valid := vec.Require(vec.Less(lower, upper), 0, "Censored: the bounds must have lower below upper")
	return CensoredDist{newOrdered(censored{d, vec.Of(lower), vec.Of(upper)}, valid)}
}

type censored struct {
	base         Univariate
	lower, upper vec.Value
}

func (l censored) clamp(x vec.Value) vec.Value { return vec.Clamp(x, l.lower, l.upper) }

func (l censored) sample(r *vec.Rand) vec.Value { return l.clamp(l.base.Sample(r)) }

func (l censored) logProb(x vec.Value) vec.Value {
	atLower, atUpper := tailsOf(l.base, l.lower).logBelow, tailsOf(l.base, l.base.Support().justBelow(l.upper)).logAbove
	return vec.Where(vec.Equal(x, l.lower), atLower, vec.Where(vec.Equal(x, l.upper), atUpper, l.base.LogProb(x)))
}

func (l censored) support() Support {
	s := l.base.Support()
	return Support{Irregular, l.clamp(s.Lower), l.clamp(s.Upper)}
}

func (l censored) tails(x vec.Value) split    { return tailsOf(l.base, x) }
func (l censored) quantile(p split) vec.Value { return quantileOf(l.base, p) }

func (d CensoredDist) massAt(x vec.Value) vec.Bool {
	return vec.Equal(x, d.law.lower).Or(vec.Equal(x, d.law.upper)).Or(isMass(d.law.base, x))
}
