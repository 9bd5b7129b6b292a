package dist

import "github.com/mote/mote/vec"

// TruncatedDist is the distribution that [Truncated] returns.
type TruncatedDist struct{ ordered[truncated] }

// Truncated returns d given that lower ≤ x ≤ upper. Either bound may be infinite.
// The interval may lie far in a tail, if d is from this package or is a [LogCumulative].
//
//	p(x) = d(x) / P(lower ≤ X ≤ upper).
func Truncated[L, U vec.Operand](d Cumulative, lower L, upper U) TruncatedDist {
	l := truncated{window: newWindow(d, vec.Of(lower), vec.Of(upper))}
	l.before, l.through = tailsOf(d, l.bounds.justBelow(l.bounds.Lower)), tailsOf(d, l.bounds.Upper)
	l.logMass = logMassBetween(l.before, l.through)
	ok := vec.LessEqual(lower, upper).And(vec.Greater(l.logMass, impossible))
	return TruncatedDist{newOrdered(l, l.logMass, vec.Require(ok, 0, "Truncated: the bounds must have some probability between them"))}
}

// window is a distribution with bounds, which are narrowed to its support.
type window struct {
	base   Univariate
	bounds Support
}

func newWindow(d Univariate, lower, upper vec.Value) window {
	s := d.Support()
	if s.Kind == Discrete {
		lower, upper = vec.Ceil(lower), vec.Floor(upper)
	}
	return window{d, Support{s.Kind, narrow(lower, s.Lower, vec.Max), narrow(upper, s.Upper, vec.Min)}}
}

// narrow returns the tighter of a bound and that of a support. It passes over one of
// the support that varies, so that a constant bound stays constant.
func narrow(bound, natural vec.Value, tighter func(x, y vec.Value) vec.Value) vec.Value {
	if !constant(natural) && is(vec.IsFinite(bound), true) {
		return bound
	}
	return tighter(bound, natural)
}

type truncated struct {
	window
	// before and through divide the base at the two bounds.
	before, through split
	logMass         vec.Value
}

func (l truncated) sample(r *vec.Rand) vec.Value {
	return l.base.Support().interior(vec.Clamp(l.quantile(splitAt(r.Uniform())), l.bounds.Lower, l.bounds.Upper))
}

func (l truncated) logProb(x vec.Value) vec.Value { return l.base.LogProb(x).Sub(l.logMass) }
func (l truncated) support() Support              { return l.bounds }

func (l truncated) tails(x vec.Value) split {
	at := tailsOf(l.base, x)
	return splitIntoLogs(logMassBetween(l.before, at).Sub(l.logMass), logMassBetween(at, l.through).Sub(l.logMass))
}

func (l truncated) quantile(p split) vec.Value {
	logBelow := vec.LogSumExp(l.before.logBelow, p.logBelow.Add(l.logMass))
	logAbove := vec.LogSumExp(l.through.logAbove, p.logAbove.Add(l.logMass))
	return quantileOf(l.base, splitIntoLogs(logBelow, logAbove))
}

func (d TruncatedDist) massAt(x vec.Value) vec.Bool { return isMass(d.law.base, x) }
