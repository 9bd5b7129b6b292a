package physics_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"

	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

func TestS5Pulse(t *testing.T) {
	want := math.Exp(-2) + 20*(math.Exp(-0.95)-math.Exp(-1))
	near(t, "the closed form", []float64{want}, []float64{0.512567}, 5e-7)
	dose := physics.Held(table(0, 1, 1.05), table(0, 20, 0))
	forEach(t, methods, func(t *testing.T, m method) {
		open := m.with(func(t val, y []val) []val {
			return list(vec.Where(vec.Less(1, t).And(vec.Less(t, 1.05)), 20, 0).Sub(y[0]))
		})
		closed := m.with(func(t val, y []val) []val { return list(vec.Where(vec.Between(t, 1, 1.05), 20, 0).Sub(y[0])) })
		held := m.with(func(t val, y []val) []val { return list(dose.At(t).Sub(y[0])) })
		open.Breakpoints, closed.Breakpoints, held.Inputs = vec.Vector(1, 1.05), vec.Vector(1.05, 7, 1, 1, -1), []physics.Input{dose}
		for _, ode := range []physics.ODE{open, closed, held} {
			near(t, "y(2)", evaluate(t, func(y []val) []val {
				return list(ode.Solve(y, zero, two)[0], ode.Path(y, zero, table(1, 1.02, 2))[0].At(two))
			}, 1), []float64{want, want}, min(m.tolerance(), max(5e-7, m.ode.Step)))
		}
	})
}

func TestInputsMatchGonum(t *testing.T) {
	for _, n := range []int{2, 3, 4, 7, 8, 9, 33} {
		times, values := make([]float64, n), make([]float64, n)
		for i := range times {
			times[i], values[i] = float64(i*i)/4, math.Sin(float64(i))
		}
		var line interp.PiecewiseLinear
		if err := line.Fit(times, values); err != nil {
			t.Fatal(err)
		}
		at := append(floats.Span(make([]float64, 100), -1, times[n-1]+1), times...)
		out, err := vec.Map(t.Context(), func(x []val) []val {
			return list(physics.Held(table(times...), table(values...)).At(x[0]), physics.Interpolated(table(times...), table(values...)).At(x[0]))
		}, at)
		if err != nil {
			t.Fatal(err)
		}
		for p, x := range at {
			row := 0
			for row+1 < n && times[row+1] <= x {
				row++
			}
			near(t, "the inputs", []float64{out[0][p], out[1][p]}, []float64{values[row], line.Predict(x)}, 1e-14)
		}
	}
}

func TestInterpolatedInputIsIntegratedExactly(t *testing.T) {
	flow := physics.Interpolated(table(0.5, 0.503, 0.51, 1.2), table(1, 300, 0, 2))
	level := physics.Interpolated(table(0.7), table(3))
	want := 0.5 + 0.003*150.5 + 0.007*150 + 0.69 + 0.8*2 + 2*3
	forEach(t, methods[2:], func(t *testing.T, m method) {
		m.ode.Inputs = []physics.Input{flow, level}
		ode := m.with(func(t val, _ []val) []val { return list(flow.At(t).Add(level.At(t))) })
		near(t, "the integral", evaluate(t, func(y []val) []val { return ode.Solve(y, zero, two) }, 0), []float64{want}, 1e-11)
	})
}

func TestInputsRefuseBadTables(t *testing.T) {
	for _, times := range []vec.Array{table(1, 1), table(2, 1), table(nan, 1), table(1, inf)} {
		wantInvalid(t, "Input: the times must be", physics.Held(times, table(1, 2)).At(one))
	}
	wantInvalid(t, "a value for each", physics.Interpolated(table(1, 2), table(1)).At(two))
}
