// Package physics holds simulators that plug into a model: differential equations
// ([ODE]), implicit recursions, ballistics, and gravity between bodies. It uses only the
// public API of vec, so yours can be as fast.
//
// Units are the caller's, so long as they agree; the constants are in SI. Angles
// are in radians.
package physics

import "github.com/mote/mote/vec"

// The acceleration of gravity at the surface, in m/s².
const (
	EarthGravity = 9.80665
	MoonGravity  = 1.62
	MarsGravity  = 3.72
)

// Range returns how far away a shot lands: speed² sin(2 angle) / g. Like the other
// closed forms, it is for a launch from level ground with no drag, at an angle
// above the horizontal; for air, see [Projectile].
func Range[S, A, G vec.Operand](speed S, angle A, g G) vec.Value {
	return vec.Mul(speed, speed).Mul(vec.Sin(vec.Mul(angle, 2))).Mul(perGravity(g))
}

// FlightTime returns how long a shot flies: 2 speed sin(angle) / g.
func FlightTime[S, A, G vec.Operand](speed S, angle A, g G) vec.Value {
	return vec.Mul(speed, vec.Sin(angle)).Mul(perGravity(g).Scale(2))
}

// Apex returns the greatest height of a shot: (speed sin(angle))² / 2g.
func Apex[S, A, G vec.Operand](speed S, angle A, g G) vec.Value {
	return vec.Mul(speed, vec.Sin(angle)).Square().Mul(perGravity(g).Scale(0.5))
}

// PositionAt returns how far a shot has gone, and how high it is, at time t.
func PositionAt[S, A, G, T vec.Operand](speed S, angle A, g G, t T) (x, y vec.Value) {
	climb := vec.Mul(speed, vec.Sin(angle)).Sub(vec.Mul(gravity(g).Scale(0.5), t))
	return vec.Mul(vec.Mul(speed, vec.Cos(angle)), t), vec.Mul(climb, t)
}

// Trajectory returns a shot's positions at equally spaced times, from the launch to
// the landing. There must be at least two points.
func Trajectory[S, A, G vec.Operand](speed S, angle A, g G, points int) (x, y vec.Array) {
	n := vec.Require(vec.GreaterEqual(points, 2), points, "Trajectory: there must be at least two points")
	dt := FlightTime(speed, angle, g).Div(n.Shift(-1))
	_, path := vec.Stack(n, nil, func(i vec.Value, _ []vec.Value) (next, position []vec.Value) {
		x, y := PositionAt(speed, angle, g, i.Mul(dt))
		return nil, []vec.Value{x, y}
	})
	return path[0], path[1]
}

func gravity[G vec.Operand](g G) vec.Value {
	return vec.Require(vec.Greater(g, 0), g, "ballistics: g must be positive")
}

func perGravity[G vec.Operand](g G) vec.Value { return vec.Div(1, gravity(g)) }
