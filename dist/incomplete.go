package dist

import "github.com/mote/mote/vec"

// Near the mean, a continued fraction takes terms in proportion to the root of the
// shape. So for shapes above largeShape, and within nearMean standard deviations,
// the density is integrated instead, out to farFromMean standard deviations.
const (
	largeShape  = 500
	nearMean    = 4
	farFromMean = 11
)

// gammaTails returns the regularised incomplete gamma functions P(a, x) and Q(a, x).
func gammaTails(x, a vec.Value) split {
	logDensity := func(x vec.Value) vec.Value { return logGammaDensity(x, a, one) }
	offset, sd := x.Sub(a), vec.Sqrt(a)
	upper := vec.GreaterEqual(offset, 1)
	bulk := inBulk(a, offset, sd)

	// Above, this is Legendre's fraction. Below, it sums the series after its first term.
	first := vec.Where(upper, offset.Shift(1), vec.Sub(1, offset))
	fraction := continuedFraction(bulk.Not(), first, func(m vec.Value) (_, _ vec.Value) {
		return m.Mul(vec.Where(upper, a.Sub(m), x)), first.Add(m.Mul(vec.Where(upper, 2, 1)))
	})
	logFactor := vec.Where(upper, vec.Log(fraction).Neg(), vec.Log1p(x.Div(fraction)).Sub(vec.Log(a)))
	logTail := when(bulk, offset, func(offset vec.Value) vec.Value {
		return logBulkTail(offset, sd, upper, func(step vec.Value) vec.Value { return logDensity(x.Add(step)) })
	}, vec.Sum(logDensity(x), vec.Log(x), logFactor))
	atEnd := vec.Equal(x, 0).Or(vec.Equal(x, infinity))
	return splitAtLog(vec.Where(atEnd, impossible, logTail)).mirroredWhere(upper)
}

// betaTails returns the regularised incomplete beta function Iₓ(a, b) and its
// complement. Both x and y = 1 - x are given, so that either can be tiny.
func betaTails(x, y, a, b vec.Value) split {
	upper := vec.Greater(x.Mul(b.Shift(1)), y.Mul(a.Shift(1)))
	x, y, a, b = vec.Where(upper, y, x), vec.Where(upper, x, y), vec.Where(upper, b, a), vec.Where(upper, a, b)

	n := a.Add(b)
	deficit := a.Mul(y).Sub(b.Mul(x))
	offset, sd := deficit.Div(n).Neg(), vec.Sqrt(a.Div(n).Mul(b.Div(n))).Div(vec.Sqrt(n))
	bulk := inBulk(vec.Min(a, b), offset, sd)

	// The form of DiDonato and Morris, which does not cancel when x is near 1.
	term := func(m vec.Value) vec.Value {
		return a.Add(m).Div(a.Add(m.Scale(2).Shift(1))).Mul(vec.Sum(deficit, one, m.Mul(y.Shift(1))))
	}
	fraction := continuedFraction(bulk.Not(), term(vec.Value{}), func(m vec.Value) (_, _ vec.Value) {
		odd, last := a.Add(m.Scale(2).Shift(-1)), m.Shift(-1)
		shared := b.Sub(m).Mul(x).Div(odd).Mul(m)
		return a.Add(last).Div(odd).Mul(n.Add(last).Mul(x)).Mul(shared), vec.Sum(m, shared, term(m))
	})
	logTail := when(bulk, offset, func(offset vec.Value) vec.Value {
		return logBulkTail(offset, sd, vec.Bool{}, func(step vec.Value) vec.Value { return logBetaDensity(x.Add(step), y.Sub(step), a, b) })
	}, vec.Sum(logBetaDensity(x, y, a, b), vec.Log(x), vec.Log(y), vec.Log(fraction).Neg()))
	return splitAtLog(vec.Where(vec.Equal(x, 0), impossible, logTail)).mirroredWhere(upper)
}

func inBulk(shape, offset, sd vec.Value) vec.Bool {
	return vec.Greater(shape, largeShape).And(vec.Less(vec.Abs(offset), sd.Scale(nearMean)))
}

// logBulkTail integrates a nearly normal density over one side of a point, which is
// offset from the mean. logDensity takes a step from that point.
func logBulkTail(offset, sd vec.Value, upper vec.Bool, logDensity func(step vec.Value) vec.Value) vec.Value {
	return logIntegral(sd.Mul(vec.Where(upper, farFromMean, -farFromMean)).Sub(offset), logDensity)
}

// continuedFraction returns first + a₁/(b₁ + a₂/(b₂ + ...)) where it is wanted, by
// Lentz's method.
func continuedFraction(wanted vec.Bool, first vec.Value, term func(m vec.Value) (a, b vec.Value)) vec.Value {
	const (
		limit     = 2000 // those here need under 300 terms
		tolerance = 1e-15
	)
	return iterate(limit, []vec.Value{wanted.Indicator(), first, first, {}}, flagged, func(i vec.Value, v []vec.Value) []vec.Value {
		a, b := term(i.Shift(1))
		c, d := b.Add(a.Div(v[2])), vec.Div(1, b.Add(a.Mul(v[3])))
		change := c.Mul(d)
		// A term overflows only beside others so large that the fraction has settled.
		change = vec.Where(vec.IsFinite(change), change, 1)
		return []vec.Value{vec.Greater(vec.Abs(change.Shift(-1)), tolerance).Indicator(), v[1].Mul(change), c, d}
	})[1]
}
