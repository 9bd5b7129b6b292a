package physics_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

func TestS2QuadraticDragAtRest(t *testing.T) {
	air := physics.Projectile{Gravity: vec.Of(g), QuadraticDrag: one}
	near(t, "the Jacobian", evaluate(t, func(v []val) []val {
		_, jacobian := vec.Jacobian(func(v []val) []val { return air.Rate(zero, slices.Concat(list(zero, zero), v))[2:] }, v)
		return slices.Concat(jacobian...)
	}, 0, 0), make([]float64, 4), 0)

	// So implicit methods can drop a body from rest.
	forEach(t, methods, func(t *testing.T, m method) {
		got := evaluate(t, func(y []val) []val { return m.with(air.Rate).Solve(y, zero, one) }, 0, 0)
		near(t, "the fall", got, []float64{-math.Log(math.Cosh(math.Sqrt(g))), -math.Sqrt(g) * math.Tanh(math.Sqrt(g))}, g*m.tolerance())
	})
}

func TestBackwardEulerOnLinearDrag(t *testing.T) {
	const points, drag, angle, speed = 100, 1.05, 0.8, 0.97
	times := floats.Span(make([]float64, points), 0, 1)
	var want []float64
	x, y, u, v := 0.0, 0.0, speed*math.Cos(angle), speed*math.Sin(angle)
	for range points {
		want = append(want, x, y, u, v)
		const h = 1.0 / (points - 1)
		u, v = u/(1+drag*h), (v-h)/(1+drag*h)
		x, y = x+h*u, y+h*v
	}
	near(t, "the path", evaluate(t, func(p []val) []val {
		ode := physics.ODE{Rate: physics.Projectile{Gravity: one, LinearDrag: p[0]}.Rate, Method: physics.BackwardEuler, Step: inf}
		return flatten(ode.Path(physics.Launch(p[1], p[2]), zero, table(times...)), points)
	}, drag, speed, angle), want, 1e-14)
}

func TestWindInThreeDimensions(t *testing.T) {
	const drag, time = 0.7, 2
	wind, velocity := []float64{3, -2, 0.5}, []float64{10, 1, 12}
	want := make([]float64, 6)
	for k, terminal := range []float64{wind[0], wind[1], wind[2] - g/drag} {
		want[k] = terminal*time + (velocity[k]-terminal)*(1-math.Exp(-drag*time))/drag
		want[3+k] = terminal + (velocity[k]-terminal)*math.Exp(-drag*time)
	}
	shot := physics.Projectile{Gravity: vec.Of(g), LinearDrag: vec.Of(drag), Wind: vec.Vector(wind...)}
	near(t, "the state", evaluate(t, func(y []val) []val {
		return physics.ODE{Rate: shot.Rate}.Solve(y, zero, vec.Of(time))
	}, append(make([]float64, 3), velocity...)...), want, 1e-5)

	shot.QuadraticDrag = vec.Of(0.1)
	near(t, "the rate at a speed of 5 through the air", evaluate(t, func(y []val) []val { return shot.Rate(zero, y) }, 0, 0, 0, 6, 2, 0.5),
		[]float64{6, 2, 0.5, -1.2 * 3, -1.2 * 4, -g}, 1e-14)
}

func TestLanding(t *testing.T) {
	near(t, "the miss with no air", evaluate(t, func(x []val) []val {
		when, y := ball.Landing(physics.Launch(x[0], x[1]))
		return list(when.Sub(physics.FlightTime(x[0], x[1], g)), y[0].Sub(physics.Range(x[0], x[1], g)), y[1])
	}, 20, 0.6), make([]float64, 3), 1e-10)

	const drag, speed = 0.05, 30
	terminal := math.Sqrt(g / drag)
	ratio := speed / terminal
	near(t, "straight up through air", evaluate(t, func(y []val) []val {
		when, y := physics.Projectile{Gravity: vec.Of(g), QuadraticDrag: vec.Of(drag)}.Landing(y)
		return list(when, y[1].Scale(1/terminal))
	}, 0, speed), []float64{terminal / g * (math.Atan(ratio) + math.Asinh(ratio)), -ratio / math.Hypot(1, ratio)}, 1e-4)

	when, _ := ball.Landing(vec.Vector(-1, 1))
	wantInvalid(t, "never lands", when)
}

func TestProjectileRefusesBadArguments(t *testing.T) {
	wantInvalid(t, "g must be positive", physics.Projectile{}.Rate(zero, list(one, one))[1])
	wantInvalid(t, "as long as any wind", physics.Projectile{Gravity: one, Wind: list(one)}.Rate(zero, physics.Launch(1, 1))[0])
	for _, state := range [][]val{nil, {one}, {one, one, one}} {
		when, _ := ball.Landing(state)
		wantInvalid(t, "a position and a velocity", when)
	}
}
