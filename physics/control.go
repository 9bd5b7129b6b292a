package physics

import "github.com/mote/mote/vec"

// judge reports whether a step of length h from c meets the tolerances, and returns
// the length that is expected just to meet them.
func (s solver) judge(h vec.Value, c cursor, step trial) (accepted vec.Bool, proposal vec.Value) {
	const safety, least, most = 0.9, 0.2, 10
	larger := each(len(c.y), func(k int) vec.Value {
		before, after := vec.Abs(c.y[k]), vec.Abs(step.y[k])
		return vec.Where(vec.Less(after, before), before, after)
	})
	square := s.meanSquare(step.err, larger)
	if c.dense() && step.denseErr != nil {
		square = square.Add(s.meanSquare(step.denseErr, larger))
	}
	square = vec.StopGradient(square)
	factor := s.growth(square).Scale(safety)
	// A NaN is rejected, and shrinks the step as far as it may.
	return vec.LessEqual(square, 1), h.Mul(vec.Where(vec.Greater(factor, least), vec.Min(factor, most), least))
}

// meanSquare measures x in units of the tolerance for a state y.
func (s solver) meanSquare(x, y []vec.Value) vec.Value {
	ratios := each(len(x), func(k int) vec.Value { return x[k].Div(vec.Abs(y[k]).Scale(s.RelTol).Shift(s.AbsTol)) })
	return vec.Dot(ratios, ratios).Scale(1 / float64(len(x)))
}

// growth returns the factor on a step that would bring its mean square error to 1.
func (s solver) growth(square vec.Value) vec.Value {
	return vec.Exp(vec.Log(square).Scale(-0.5 / s.errorOrder))
}

// firstStep is the rule of Hairer, Nørsett and Wanner: a short Euler step, which does
// not pass stop, measures how fast the slope turns.
func (s solver) firstStep(f rateFunc, t, stop vec.Value, y, slope []vec.Value) vec.Value {
	size, speed := s.meanSquare(y, y), s.meanSquare(slope, y)
	probe := vec.Where(vec.Greater(vec.Min(size, speed), 1e-10), vec.Sqrt(size.Div(speed)).Scale(0.01), 1e-6)
	probe = vec.Min(probe, stop.Sub(t))
	turn := s.meanSquare(subtract(f(t.Add(probe), addScaled(y, probe, slope)), slope), y).Div(probe.Square())
	h := vec.Min(probe.Scale(100), s.growth(vec.Max(speed, turn).Scale(1e4)))
	// The probe may have left the domain of f, where a shorter step need not.
	h = vec.Where(vec.Greater(h, 0), h, probe)
	return vec.StopGradient(vec.Max(h, resolution(t).Scale(100)))
}

// roundEnd moves the end of a step back to a multiple of the largest power of two in
// its length h. Particles that share a vector then need their next steps at the same
// few output times, where otherwise nearly every time would cost a step for them all.
func roundEnd(end, h vec.Value) vec.Value {
	unit := vec.Exp2(vec.Floor(vec.Log2(h)))
	return vec.StopGradient(vec.Floor(end.Div(unit)).Mul(unit))
}

// resolution returns a length that is just not lost in rounding when added to t.
func resolution(t vec.Value) vec.Value { return vec.Abs(t).Scale(0x1p-52).Shift(1e-300) }
