package physics_test

import (
	"math"
	"testing"

	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

const g = 9.81

var ball = physics.Projectile{Gravity: vec.Of(g)}

func height(_ val, y []val) val { return y[0] }

func TestS6BallStopsAtTheGround(t *testing.T) {
	forEach(t, methods, func(t *testing.T, m method) {
		tolerance := 1e-10 // a parabola is exact above the first order
		if m.order == 1 {
			tolerance = g * m.tolerance()
		}
		near(t, "the time, its derivative, the state, and the derivative of the speed", evaluate(t, func(speed []val) []val {
			fall := func(speed []val) []val {
				when, y, found := m.with(ball.Rate).Until(list(zero, speed[0]), zero, vec.Of(10), height)
				return list(when, y[0], y[1], found.Indicator())
			}
			_, reverse := vec.Gradient(func(speed []val) val { return fall(speed)[0] }, speed)
			y, forward := vec.Jacobian(fall, speed)
			return append(y, reverse[0], forward[0][0], forward[1][0], forward[2][0])
		}, 10), []float64{20 / g, 0, -10, 1, 2 / g, 2 / g, 0, -1}, tolerance)
	})
}

func TestEventsInEachParticle(t *testing.T) {
	// The ball must rise to 4 m, which it may be above for only a part of the one step.
	speeds := []float64{10, 5, 30, 9.5}
	out, err := vec.Map(t.Context(), func(speed []val) []val {
		when, y, found := physics.ODE{Rate: ball.Rate, Step: inf}.Until(list(zero, speed[0]), zero, vec.Of(3), func(_ val, y []val) val { return vec.Sub(4, y[0]) })
		return list(when, y[0], found.Indicator())
	}, speeds)
	if err != nil {
		t.Fatal(err)
	}
	for p, v := range speeds {
		want := []float64{3, 3*v - 4.5*g, 0}
		if v*v > 8*g {
			want = []float64{(v - math.Sqrt(v*v-8*g)) / g, 4, 1}
		}
		near(t, "the event", []float64{out[0][p], out[1][p], out[2][p]}, want, 1e-10)
	}
}

func TestBouncingBall(t *testing.T) {
	const bounces, restitution = 12, 0.6
	flights := (1 - math.Pow(restitution, bounces)) / (1 - restitution)
	forEach(t, adaptive, func(t *testing.T, m method) {
		near(t, "the time of the last bounce, and its derivative", evaluate(t, func(speed []val) []val {
			when, slope := vec.Gradient(func(speed []val) val {
				return vec.Loop(bounces, list(zero, zero, speed[0]), func(_ val, s []val) []val {
					when, y, _ := m.with(ball.Rate).Until(s[1:], s[0], vec.Of(100), height)
					return list(when, y[0], y[1].Scale(-restitution))
				})[0]
			}, speed)
			return list(when, slope[0])
		}, 10), []float64{20 / g * flights, 2 / g * flights}, 1e-9)
	})
}

func TestBadLevels(t *testing.T) {
	ode := physics.ODE{Rate: decay}
	when, _, _ := ode.Until(list(one), zero, one, nil)
	wantInvalid(t, "no level", when)
	when, _, _ = ode.Until(list(one), zero, two, func(t val, _ []val) val { return vec.Sqrt(vec.Sub(1, t)) })
	wantInvalid(t, "level of an event is NaN", when)
}
