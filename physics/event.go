package physics

import (
	"slices"

	"github.com/mote/mote/vec"
)

// eventSamples is the number of parts of each step in which to look for a crossing.
// Error control alone would let one step span a whole parabola.
const eventSamples = 8

// Until is [ODE.Solve] that stops early, where level first falls through zero: from
// zero or above, to below. It returns the time and the state there, or at time to if
// found is false. Their derivatives allow for the movement of the crossing.
//
// To catch a rise, negate the level. A dip that lasts less than an eighth of a step
// can be missed.
func (o ODE) Until(y []vec.Value, from, to vec.Value, level func(t vec.Value, y []vec.Value) vec.Value) (t vec.Value, state []vec.Value, found vec.Bool) {
	if level == nil {
		level = func(vec.Value, []vec.Value) vec.Value { return vec.Invalid("ODE: Until has no level") }
	}
	s, y := o.solver(y)
	to = later(from, to)
	c := s.advance(s.begin(y, from, to, true), to, to, func(c cursor) vec.Bool {
		_, found := bracket(c, level)
		return found
	})

	lower, found := bracket(c, level)
	// Bisection ends on the upper side of zero, so a solve can go on from the event.
	root := vec.Loop(52, []vec.Value{lower, vec.Of(0.5 / eventSamples)}, func(_ vec.Value, b []vec.Value) []vec.Value {
		middle := b[0].Add(b[1])
		return []vec.Value{vec.Where(vec.GreaterEqual(level(c.within(middle)), 0), middle, b[0]), b[1].Scale(0.5)}
	})
	theta := vec.Implicit([]vec.Value{vec.StopGradient(root[0])}, func(theta []vec.Value) []vec.Value {
		return []vec.Value{level(c.within(theta[0]))}
	})
	t, state = c.within(theta[0])
	return vec.Where(found, t, c.t), choose(found, state, c.y), found
}

// bracket returns the start, as a fraction, of the first part of the last step in
// which level falls through zero.
func bracket(c cursor, level func(vec.Value, []vec.Value) vec.Value) (lower vec.Value, found vec.Bool) {
	const cause = "ODE: the level of an event is NaN"
	right := level(c.t, slices.Clone(c.y))
	right = vec.FailUnless(vec.IsNaN(right).Not().Or(finite(c.y).Not()), right, cause)
	for part := eventSamples - 1; part >= 0; part-- {
		theta := vec.Of(float64(part) / eventSamples)
		left := level(c.within(theta))
		falls := vec.Less(right, 0).And(vec.GreaterEqual(left, 0))
		lower, found, right = vec.Where(falls, theta, lower), found.Or(falls), left
	}
	return lower, found
}
