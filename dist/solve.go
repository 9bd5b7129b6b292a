package dist

import "github.com/mote/mote/vec"

// solvable is what [solve] needs of a law.
type solvable interface {
	logProb(x vec.Value) vec.Value
	support() Support
	tails(x vec.Value) split
}

// solve finds a quantile that has no closed form, starting from a guess.
func solve(l solvable, p split, guess vec.Value) vec.Value {
	// The ends of the support need no search, and NaN has no answer.
	wanted := vec.IsFinite(p.logBelow).And(vec.IsFinite(p.logAbove))
	if l.support().Kind == Discrete {
		return gallop(l, p, guess, wanted)
	}
	return newton(l, p, guess, wanted)
}

// settle corrects a discrete quantile k that is one too large if p falls on a step.
func settle(l solvable, p split, k vec.Value) vec.Value {
	return k.Sub(vec.Greater(k, l.support().Lower).And(l.tails(k.Shift(-1)).reaches(p)).Indicator())
}

// normalGuess is the quantile of the normal distribution with the moments of l.
func normalGuess(l momentLaw, p split) vec.Value {
	mean, variance := l.moments()
	return mean.Add(vec.Sqrt(variance).Mul(standardNormal{}.quantile(p)))
}

// newton is Newton's method on the log of the smaller tail, kept within a bracket.
// If that is slow to converge, every other step bisects; with point masses, all do.
func newton(l solvable, p split, guess vec.Value, wanted vec.Bool) vec.Value {
	const (
		freeSteps = 12
		limit     = 400 // bisection alone needs under 130
		// One more step squares the error.
		tolerance = 1e-8
	)
	s := l.support()
	target, upper := p.smaller()
	end, sign := vec.Where(upper, s.Upper, s.Lower), vec.Where(upper, -1, 1)
	lo, hi := Interval(s.justBelow(s.Lower), s.Upper).finiteBounds()
	start := vec.Where(strictlyBetween(guess, lo, hi), guess, midpoint(lo, hi))

	return iterate(limit, []vec.Value{wanted.Indicator(), start, lo, hi}, flagged, func(i vec.Value, v []vec.Value) []vec.Value {
		x, lo, hi := v[1], v[2], v[3]
		logTail := l.tails(x).mirroredWhere(upper).logBelow
		shortfall := target.logBelow.Sub(logTail).Mul(sign)
		short := vec.Greater(shortfall, 0)
		lo, hi = vec.Where(short, x, lo), vec.Where(short, hi, x)

		next, converged := x, vec.Bool{}
		if s.Kind == Continuous {
			converged = vec.Greater(vec.Abs(shortfall), tolerance).Not()
			step := shortfall.Mul(vec.Exp(logTail.Sub(l.logProb(x))))
			// Near a finite end a tail is a power of the gap, so step in its log.
			gap := x.Sub(end)
			growth := step.Div(gap)
			next = vec.Where(vec.Less(growth, -0.5), end.Add(gap.Mul(vec.Exp(growth))), x.Add(gap.Mul(vec.Expm1(growth))))
			next = vec.Where(vec.IsFinite(end), next, x.Add(step))
		}
		inside, middle := strictlyBetween(next, lo, hi), midpoint(lo, hi)
		cornered := strictlyBetween(middle, lo, hi).Not()
		bisect := vec.Greater(i, freeSteps).And(isWhole(i.Scale(0.5)))
		next = vec.Where(converged, vec.Where(inside, next, x),
			vec.Where(cornered, hi, vec.Where(inside.And(bisect.Not()), next, middle)))
		return []vec.Value{converged.Or(cornered).Not().Indicator(), next, lo, hi}
	})[1]
}

// midpoint halves a range of exponents first, and then a range of mantissas.
func midpoint(lo, hi vec.Value) vec.Value {
	near, far := atLeast(vec.Min(vec.Abs(lo), vec.Abs(hi)), tiny), vec.Max(vec.Abs(lo), vec.Abs(hi))
	geometric := vec.Sqrt(near).Mul(vec.Sqrt(far)).Mul(vec.Sign(lo.Add(hi)))
	middle := vec.Where(vec.Greater(far, near.Scale(4)), geometric, lo.Add(hi.Sub(lo).Scale(0.5)))
	return vec.Where(strictlyBetween(vec.Of(0), lo, hi), 0, middle)
}

// gallop searches whole numbers: by doubling strides until it has passed the
// answer, and then by bisection. The answer is always above lo and at most hi.
func gallop(l solvable, p split, guess vec.Value, wanted vec.Bool) vec.Value {
	const limit = 2200 // twice the range of exponents
	lo, hi := l.support().finiteBounds()
	start := vec.Clamp(vec.Where(vec.IsFinite(guess), vec.Floor(guess), 0), lo, hi.Shift(-1))
	wanted = wanted.And(vec.Less(lo, hi))

	return iterate(limit, []vec.Value{wanted.Indicator(), start, one, lo.Shift(-1), hi}, flagged, func(_ vec.Value, v []vec.Value) []vec.Value {
		k, stride, lo, hi := v[1], v[2], v[3], v[4]
		reached := l.tails(k).reaches(p)
		lo, hi = vec.Where(reached, lo, k), vec.Where(reached, k, hi)
		stride = vec.Max(stride, vec.Abs(k).Scale(0x1p-52))
		next := k.Add(vec.Where(reached, stride.Neg(), stride))
		next = vec.Floor(vec.Where(strictlyBetween(next, lo, hi), next, lo.Scale(0.5).Add(hi.Scale(0.5))))
		return []vec.Value{strictlyBetween(next, lo, hi).Indicator(), next, stride.Scale(2), lo, hi}
	})[4]
}
