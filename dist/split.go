package dist

import "github.com/mote/mote/vec"

// split is a division of all probability into the parts below and above a point.
// Each form is accurate in itself; those that nothing reads are never compiled.
type split struct{ below, above, logBelow, logAbove vec.Value }

// splitAt returns the split with p below.
func splitAt(p vec.Value) split { return split{p, vec.Sub(1, p), vec.Log(p), vec.Log1p(p.Neg())} }

// splitInto returns the split into two parts that sum to one.
func splitInto(below, above vec.Value) split {
	upper := vec.Less(above, below)
	return splitAt(vec.Where(upper, above, below)).mirroredWhere(upper)
}

// splitAtLog returns the split with exp(logP) below.
func splitAtLog(logP vec.Value) split {
	logP = atMost(logP, 0)
	return split{vec.Exp(logP), vec.Abs(vec.Expm1(logP)), logP, log1mExp(logP)}
}

// splitIntoLogs is [splitInto] for the logarithms of the parts.
func splitIntoLogs(logBelow, logAbove vec.Value) split {
	upper := vec.Less(logAbove, logBelow)
	return splitAtLog(vec.Where(upper, logAbove, logBelow)).mirroredWhere(upper)
}

// splitAtLogit returns the split with log odds z of being below.
func splitAtLogit(z vec.Value) split {
	return split{vec.Sigmoid(z), vec.Sigmoid(z.Neg()), vec.Softplus(z.Neg()).Neg(), vec.Softplus(z).Neg()}
}

// mirrored exchanges the parts.
func (p split) mirrored() split { return split{p.above, p.below, p.logAbove, p.logBelow} }

func (p split) mirroredWhere(cond vec.Bool) split { return choose(cond, p.mirrored(), p) }

// smaller returns the split with the smaller part below, and where it was above.
func (p split) smaller() (_ split, upper vec.Bool) {
	upper = vec.Less(p.above, p.below)
	return p.mirroredWhere(upper), upper
}

// reaches reports whether p has at least as much below as q. It forgives rounding,
// so that a discrete quantile undoes the distribution function.
func (p split) reaches(q split) vec.Bool {
	const forgiven = 1e-13
	_, upper := q.smaller()
	excess := vec.Where(upper, q.logAbove.Sub(p.logAbove), p.logBelow.Sub(q.logBelow))
	return vec.Less(excess, -forgiven).Not()
}

func (p split) after(checks ...vec.Value) split {
	return split{p.below.After(checks...), p.above.After(checks...), p.logBelow.After(checks...), p.logAbove.After(checks...)}
}

// choose is vec.Where for splits.
func choose(cond vec.Bool, p, q split) split {
	return split{
		vec.Where(cond, p.below, q.below), vec.Where(cond, p.above, q.above),
		vec.Where(cond, p.logBelow, q.logBelow), vec.Where(cond, p.logAbove, q.logAbove),
	}
}

// logMassBetween returns the log probability between the points of two splits, by
// the difference that cancels least.
func logMassBetween(from, to split) vec.Value {
	_, upper := from.smaller()
	whole, part := vec.Where(upper, from.logAbove, to.logBelow), vec.Where(upper, to.logAbove, from.logBelow)
	return vec.Where(vec.LessEqual(whole, part), impossible, whole.Add(log1mExp(part.Sub(whole))))
}

// divisible is met by the distributions of this package that have tails.
type divisible interface {
	divide(x vec.Value) split
	invert(p split) vec.Value
}

// tailsOf divides any distribution at x, as accurately as its methods allow.
func tailsOf(d Univariate, x vec.Value) split {
	switch d := d.(type) {
	case divisible:
		return d.divide(x)
	case LogCumulative:
		return splitIntoLogs(d.LogTails(x))
	case Cumulative:
		return splitInto(d.CDF(x), d.Survival(x))
	}
	return splitAt(lacking(d, "CDF and Survival"))
}

// quantileOf is the inverse of [tailsOf]. It does not use another package's Quantile,
// since a probability cannot say where it is in the far upper tail.
func quantileOf(d Univariate, p split) vec.Value {
	if own, ok := d.(divisible); ok {
		return own.invert(p)
	}
	s := d.Support()
	return solve(foreign{d}, p, vec.Clamp(0, s.Lower.Shift(1), s.Upper.Shift(-1)))
}

// foreign presents any distribution to [solve].
type foreign struct{ d Univariate }

func (f foreign) logProb(x vec.Value) vec.Value { return f.d.LogProb(x) }
func (f foreign) support() Support              { return f.d.Support() }
func (f foreign) tails(x vec.Value) split       { return tailsOf(f.d, x) }
