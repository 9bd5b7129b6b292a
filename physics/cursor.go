package physics

import (
	"slices"

	"github.com/mote/mote/vec"
)

// cursor is what a solve carries from step to step. A slice is nil if the solve
// has no use for it.
type cursor struct {
	t, h     vec.Value // the time reached, and the length of the next adaptive step
	y, slope []vec.Value
	// For dense output: where the last step began, and its bends; see interpolate.
	start  vec.Value
	before []vec.Value
	bends  [][]vec.Value
}

func (c cursor) dense() bool { return c.before != nil }

func (c cursor) pack() []vec.Value {
	return slices.Concat([]vec.Value{c.t, c.h, c.start}, c.y, c.slope, c.before, slices.Concat(c.bends...))
}

// unpack returns a cursor of the same shape as c.
func (c cursor) unpack(state []vec.Value) cursor {
	c.t, c.h, c.start, state = state[0], state[1], state[2], state[3:]
	take := func(like []vec.Value) (part []vec.Value) {
		if n := len(like); n > 0 {
			part, state = state[:n:n], state[n:]
		}
		return part
	}
	c.y, c.slope, c.before, c.bends = take(c.y), take(c.slope), take(c.before), slices.Clone(c.bends)
	for m, bend := range c.bends {
		c.bends[m] = take(bend)
	}
	return c
}

// moved returns c after a step to the time end.
func (c cursor) moved(end vec.Value, step trial) cursor {
	if c.dense() {
		c.start, c.before, c.bends = c.t, c.y, step.bends
	}
	if c.slope != nil {
		c.slope = step.slope
	}
	c.t, c.y = end, step.y
	return c
}

// orElse returns c where keep holds, and other elsewhere.
func (c cursor) orElse(keep vec.Bool, other cursor) cursor {
	return c.unpack(choose(keep, c.pack(), other.pack()))
}

// within returns the time and the state at a fraction of the last step.
func (c cursor) within(theta vec.Value) (vec.Value, []vec.Value) {
	return vec.Sub(1, theta).Mul(c.start).Add(theta.Mul(c.t)), interpolate(c.before, c.y, c.bends, theta)
}

// stateAt returns the state at a time in the last step, or at the start if there
// has been none.
func (c cursor) stateAt(t vec.Value) []vec.Value {
	length := c.t.Sub(c.start)
	_, y := c.within(t.Sub(c.start).Div(vec.Where(vec.Greater(length, 0), length, 1)))
	return y
}
