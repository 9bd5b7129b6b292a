package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

// checkGradient compares reverse and forward derivatives with central differences of order 4.
func checkGradient(t *testing.T, f func(x []val) val, at ...float64) {
	t.Helper()
	const h, tolerance = 1e-5, 1e-7
	columns := make([][]float64, len(at))
	for k, x := range at {
		columns[k] = slices.Repeat([]float64{x}, 4*len(at))
		copy(columns[k][4*k:], []float64{x + h, x - h, x + 2*h, x - 2*h})
	}
	asList := func(x []val) []val { return list(f(x)) }
	out, err := vec.Map(t.Context(), asList, columns...)
	if err != nil {
		t.Fatal(err)
	}
	want := make([]float64, len(at))
	for k := range want {
		y := out[0][4*k:]
		want[k] = (8*(y[0]-y[1]) - (y[2] - y[3])) / (12 * h)
	}
	near(t, "the gradient", evaluate(t, func(x []val) []val { _, dx := vec.Gradient(f, x); return dx }, at...), want, tolerance)
	near(t, "the Jacobian", evaluate(t, func(x []val) []val { _, dx := vec.Jacobian(asList, x); return dx[0] }, at...), want, tolerance)
}

func duffing(damping, push val) func(val, []val) []val {
	return func(t val, y []val) []val {
		return list(y[1], push.Div(t.Shift(1)).Sub(y[0].Square().Mul(y[0])).Sub(damping.Mul(y[1])))
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	forEach(t, methods, func(t *testing.T, m method) {
		// With long fixed steps, only the discrete adjoint agrees. Differences also
		// move adaptive steps, so there the two agree only as the tolerance falls.
		m.ode.Step *= 23
		m.ode.RelTol, m.ode.AbsTol = 1e-10, 1e-10
		at := []float64{0.3, 0.5, 1.2, -0.4, 0.1, 2}
		t.Run("Solve", func(t *testing.T) {
			checkGradient(t, func(x []val) val {
				return vec.Dot(m.with(duffing(x[0], x[1])).Solve(x[2:4], x[4], x[5]), []float64{1, 2})
			}, at...)
		})
		t.Run("Path", func(t *testing.T) {
			checkGradient(t, func(x []val) val {
				y := flatten(m.with(duffing(x[0], x[1])).Path(x[2:4], x[4], table(0.3, 0.31, 1, 2.5)), 4)
				return vec.Dot(y, y).Scale(0.1)
			}, at[:5]...)
		})
		t.Run("Until", func(t *testing.T) {
			checkGradient(t, func(x []val) val {
				ode := m.with(duffing(x[0], x[1]))
				when, y, _ := ode.Until(x[2:4], x[4], vec.Of(5), func(t val, y []val) val { return y[0].Sub(x[0].Mul(t)) })
				_, missed, _ := ode.Until(x[2:4], x[4], x[5], func(val, []val) val { return one })
				return vec.Sum(when, y[1], missed[0])
			}, at...)
		})
		t.Run("a breakpoint and an input that are parameters", func(t *testing.T) {
			checkGradient(t, func(x []val) val {
				_, values := vec.Stack(3, nil, func(i val, _ []val) (_, outputs []val) { return nil, list(vec.Sin(x[1].Add(i))) })
				push := physics.Interpolated(table(0, 0.9, 1.5), values[0])
				ode := m.with(func(t val, y []val) []val { return duffing(vec.Where(vec.Less(t, x[0]), 2, 0), push.At(t))(t, y) })
				ode.Breakpoints, ode.Inputs = x[:1], []physics.Input{push}
				return ode.Solve(x[2:4], zero, two)[0]
			}, at[:4]...)
		})
	})
}

func TestGradientOfFiftyStates(t *testing.T) {
	forEach(t, []method{methods[1], adaptive[0], adaptive[1]}, func(t *testing.T, m method) {
		m.ode.RelTol, m.ode.AbsTol = 1e-10, 1e-10
		checkGradient(t, func(x []val) val {
			rate, exact := ring(50, x[0])
			y := exact(zero)
			y[3] = x[1]
			return m.with(rate).Solve(y, zero, vec.Of(0.2))[4]
		}, 5, 2)
	})
}

// These take more steps than reverse mode can keep, so it works from checkpoints.
func TestGradientsOfLongSolves(t *testing.T) {
	for _, ode := range []physics.ODE{{Method: physics.BackwardEuler, Step: 1e-3}, {RelTol: 1e-13, AbsTol: 1e-13}} {
		checkGradient(t, func(x []val) val {
			ode.Rate = duffing(x[0], x[1])
			return ode.Solve(x[2:], zero, vec.Of(60))[0].Scale(0.01)
		}, 0.02, 0.5, 1.2, -0.4)
	}
}

// Logistic growth from 0.1 reaches 0.9 at log(81)/rate, after more or fewer steps in
// each particle, and the slowest never gets there.
func TestFirstAndSecondDerivativesInEachParticle(t *testing.T) {
	rates := []float64{1, 0.1, 40, 0.6, 3}
	forEach(t, adaptive, func(t *testing.T, m method) {
		m.ode.RelTol, m.ode.AbsTol = 1e-12, 1e-12
		out, err := vec.Map(t.Context(), func(rate []val) []val {
			first, second := vec.Jacobian(func(rate []val) []val {
				_, slope := vec.Gradient(func(rate []val) val {
					ode := m.with(func(_ val, y []val) []val { return list(rate[0].Mul(y[0]).Mul(vec.Sub(1, y[0]))) })
					when, _, _ := ode.Until(vec.Vector(0.1), zero, vec.Of(10), func(_ val, y []val) val { return vec.Sub(0.9, y[0]) })
					return when
				}, rate)
				return slope
			}, rate)
			return list(first[0], second[0][0])
		}, rates)
		if err != nil {
			t.Fatal(err)
		}
		for p, r := range rates {
			want := []float64{-1, 2}
			if math.Log(81)/r > 10 {
				want = []float64{0, 0}
			}
			near(t, "the scaled derivatives", []float64{out[0][p] * r * r / math.Log(81), out[1][p] * r * r * r / math.Log(81)}, want, 1e-4)
		}
	})
}
