package physics

import (
	"fmt"
	"slices"

	"github.com/mote/mote/vec"
)

// Body is a point mass, in any number of dimensions.
type Body struct {
	Position []vec.Value
	// Velocity is nil for a body that is fixed in place.
	Velocity []vec.Value
	// GM is the mass times the gravitational constant. A body that leaves it at
	// zero is a probe, which is pulled but does not pull.
	GM vec.Value
}

// Orbits is the motion of bodies under their gravity; see [Leapfrog].
type Orbits struct {
	bodies               []Body
	dt, steps, softening vec.Value
	dimensions           int
}

// Leapfrog returns the motion of bodies over some kick-drift-kick steps of length
// dt. A body at an offset d from another accelerates by
//
//	-GM d / (|d|² + softening²)^(3/2)
//
// Each pair of bodies adds to the compiled code, so this suits tens of bodies at most.
func Leapfrog[D, N, S vec.Operand](bodies []Body, dt D, steps N, softening S) Orbits {
	o := Orbits{bodies: slices.Clone(bodies), dt: vec.Of(dt), softening: vec.Of(softening)}
	o.steps = vec.Require(vec.GreaterEqual(steps, 0), steps, "Leapfrog: the count of steps must not be negative")
	for i, b := range bodies {
		if i == 0 {
			o.dimensions = len(b.Position)
		}
		if len(b.Position) != o.dimensions || b.Velocity != nil && len(b.Velocity) != o.dimensions {
			o.steps = vec.Invalid(fmt.Sprintf("Leapfrog: body %d does not have %d dimensions", i, o.dimensions))
			bad := slices.Repeat([]vec.Value{o.steps}, o.dimensions)
			o.bodies[i].Position, o.bodies[i].Velocity = bad, bad
		}
	}
	return o
}

// End returns the bodies after the last step.
func (o Orbits) End() []Body {
	last := vec.Loop(o.steps, o.start(), func(_ vec.Value, state []vec.Value) []vec.Value { return o.step(state) })
	return o.inStep(last)
}

// Paths returns an array for each coordinate of each body, with its position at
// the start and after every step.
func (o Orbits) Paths() [][]vec.Array {
	_, arrays := vec.Stack(o.steps.Shift(1), o.start(), func(_ vec.Value, state []vec.Value) (next, positions []vec.Value) {
		for _, b := range o.unpack(state) {
			positions = append(positions, b.Position...)
		}
		return o.step(state), positions
	})
	paths := make([][]vec.Array, len(o.bodies))
	for i := range paths {
		paths[i] = arrays[i*o.dimensions:][:o.dimensions:o.dimensions]
	}
	return paths
}

// Reduce folds f over the steps, keeping no path. It gives f the values that it last
// returned, or else first, and the bodies before and after a step.
func (o Orbits) Reduce(first []vec.Value, f func(values []vec.Value, before, after []Body) []vec.Value) []vec.Value {
	start := o.start()
	n := len(start)
	return vec.Loop(o.steps, slices.Concat(start, first), func(_ vec.Value, state []vec.Value) []vec.Value {
		next := o.step(state[:n])
		return slices.Concat(next, f(state[n:], o.inStep(state[:n]), o.inStep(next)))
	})[n:]
}

// The state of the loop holds each moving body's position, and its velocity half a
// step later. So the two half kicks between drifts are one, with one force.

func (o Orbits) start() []vec.Value { return pack(o.kick(o.bodies, o.dt.Scale(0.5))) }

func (o Orbits) step(state []vec.Value) []vec.Value {
	bodies := o.unpack(state)
	for i, b := range bodies {
		if b.Velocity != nil {
			bodies[i].Position = addScaled(b.Position, o.dt, b.Velocity)
		}
	}
	return pack(o.kick(bodies, o.dt))
}

// inStep returns the bodies with their velocities at the time of their positions.
func (o Orbits) inStep(state []vec.Value) []Body { return o.kick(o.unpack(state), o.dt.Scale(-0.5)) }

// kick returns the bodies after gravity has changed their velocities for a time.
func (o Orbits) kick(bodies []Body, time vec.Value) []Body {
	bodies = slices.Clone(bodies)
	for i := range bodies {
		for j := range i {
			a, b := &bodies[i], &bodies[j]
			offset, square := make([]vec.Value, o.dimensions), o.softening.Square()
			for k := range offset {
				offset[k] = a.Position[k].Sub(b.Position[k])
				square = square.Add(offset[k].Square())
			}
			cube := square.Mul(vec.Sqrt(square))
			a.pull(b.GM, time.Neg(), offset, cube)
			b.pull(a.GM, time, offset, cube)
		}
	}
	return bodies
}

func (b *Body) pull(gm, time vec.Value, offset []vec.Value, cube vec.Value) {
	if mass, known := gm.Constant(); b.Velocity != nil && (!known || mass != 0) {
		b.Velocity = addScaled(b.Velocity, gm.Mul(time).Div(cube), offset)
	}
}

func pack(bodies []Body) (state []vec.Value) {
	for _, b := range bodies {
		if b.Velocity != nil {
			state = append(append(state, b.Position...), b.Velocity...)
		}
	}
	return state
}

func (o Orbits) unpack(state []vec.Value) []Body {
	bodies, n := slices.Clone(o.bodies), o.dimensions
	for i, b := range bodies {
		if b.Velocity != nil {
			bodies[i].Position, bodies[i].Velocity, state = state[:n:n], state[n:2*n:2*n], state[2*n:]
		}
	}
	return bodies
}
