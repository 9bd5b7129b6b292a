package physics

import (
	"fmt"
	"slices"

	"github.com/mote/mote/vec"
)

// Projectile is a shot through air, in any number of dimensions. Its state is its
// position and then its velocity, and the last coordinate of each points up. At a
// velocity u relative to the wind, it accelerates by
//
//	-Gravity up - (LinearDrag + QuadraticDrag |u|) u
type Projectile struct {
	Gravity, LinearDrag, QuadraticDrag vec.Value
	// Wind is the velocity of the air, or nil if that is still.
	Wind []vec.Value
}

// Launch returns the state of a [Projectile] that leaves the origin of a plane, at an
// angle above the horizontal.
func Launch[S, A vec.Operand](speed S, angle A) []vec.Value {
	return []vec.Value{{}, {}, vec.Mul(speed, vec.Cos(angle)), vec.Mul(speed, vec.Sin(angle))}
}

// Rate returns the derivative of the state, for an [ODE].
func (p Projectile) Rate(_ vec.Value, state []vec.Value) []vec.Value {
	n := len(state) / 2
	if n == 0 || len(state) != 2*n || p.Wind != nil && len(p.Wind) != n {
		return invalid(len(state), fmt.Sprintf("Projectile: a state of %d components is not a position and a velocity, each as long as any wind", len(state)))
	}
	velocity := state[n:]
	relative, drag := velocity, p.LinearDrag
	if p.Wind != nil {
		relative = subtract(velocity, p.Wind)
	}
	if !isZero(p.QuadraticDrag) { // without it the rate is affine, which implicit methods exploit
		drag = drag.Add(p.QuadraticDrag.Mul(vec.Norm(relative)))
	}
	acceleration := scaled(drag.Neg(), relative)
	acceleration[n-1] = acceleration[n-1].Sub(gravity(p.Gravity))
	return slices.Concat(velocity, acceleration)
}

// Landing returns how long a shot takes to come down to height zero, and its state
// there, by the default [ODE]. A shot that never does so fails.
func (p Projectile) Landing(state []vec.Value) (time vec.Value, landed []vec.Value) {
	if len(state) < 2 {
		const cause = "Projectile: the state needs a position and a velocity"
		return vec.Invalid(cause), invalid(len(state), cause)
	}
	const never = 1e30
	height := func(_ vec.Value, state []vec.Value) vec.Value { return state[len(state)/2-1] }
	time, landed, found := ODE{Rate: p.Rate}.Until(state, vec.Of(0), vec.Of(never), height)
	time = vec.FailUnless(found, time, "Projectile: the shot never lands")
	return time, after(landed, time)
}
