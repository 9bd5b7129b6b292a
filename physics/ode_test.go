package physics_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

type val = vec.Value

var (
	zero, one, two = vec.Of(0), vec.Of(1), vec.Of(2)
	inf, nan       = math.Inf(1), math.NaN()
)

func list(xs ...val) []val { return xs }

func table(xs ...float64) vec.Array { return vec.NewArray(xs) }

// flatten returns the first n rows of a path.
func flatten(path []vec.Array, n int) (values []val) {
	for i := range n {
		values = append(values, positionAt(path, i)...)
	}
	return values
}

type method struct {
	name  string
	ode   physics.ODE
	order float64
}

var (
	fixed = []method{
		{"Euler", physics.ODE{Method: physics.Euler, Step: 0.01}, 1},
		{"BackwardEuler", physics.ODE{Method: physics.BackwardEuler, Step: 0.01}, 1},
		{"RK4", physics.ODE{Method: physics.RK4, Step: 0.01}, 4},
		{"Rodas4", physics.ODE{Method: physics.Rodas4, Step: 0.01}, 4},
		{"Tsit5", physics.ODE{Step: 0.01}, 5},
	}
	adaptive = []method{
		{"adaptive Tsit5", physics.ODE{}, 5},
		{"adaptive Rodas4", physics.ODE{Method: physics.Rodas4}, 4},
	}
	methods = slices.Concat(fixed, adaptive)
)

// tolerance is ten times the default tolerance, or for a fixed step about h^order.
func (m method) tolerance() float64 {
	if m.ode.Step == 0 {
		return 1e-5
	}
	return 2 * math.Pow(m.ode.Step, m.order)
}

func (m method) with(rate func(val, []val) []val) physics.ODE {
	m.ode.Rate = rate
	return m.ode
}

func forEach(t *testing.T, methods []method, f func(t *testing.T, m method)) {
	for _, m := range methods {
		t.Run(m.name, func(t *testing.T) { f(t, m) })
	}
}

// spiral is nonlinear and depends on time: in polar form, r' = r (1 - r²) and φ' = 1 + cos t.
func spiral(t val, y []val) []val {
	growth, turn := vec.Sub(1, vec.Dot(y, y)), vec.Cos(t).Shift(1)
	return list(growth.Mul(y[0]).Sub(turn.Mul(y[1])), growth.Mul(y[1]).Add(turn.Mul(y[0])))
}

func spiralAt(t float64) []float64 {
	r, phi := 1/math.Sqrt(1+3*math.Exp(-2*t)), t+math.Sin(t)
	return []float64{r * math.Cos(phi), r * math.Sin(phi)}
}

func decay(_ val, y []val) []val { return list(y[0].Neg()) }

func square(_ val, y []val) []val { return list(y[0].Square()) }

func wantOrder(t *testing.T, want float64, miss func(h float64) float64) {
	t.Helper()
	most := want + 0.25
	if want == 5 {
		// Tsit5 is built to have a tiny error in h⁵, so that in h⁶ shows until rounding does.
		most = 6
	}
	if got := math.Log2(miss(1.0/64) / miss(1.0/128)); !(got > want-0.25 && got < most) {
		t.Errorf("the order is %.2f, want %v", got, want)
	}
}

func TestOrdersOfConvergence(t *testing.T) {
	forEach(t, fixed, func(t *testing.T, m method) {
		// A breakpoint takes the solve off its counted loop.
		for _, m.ode.Breakpoints = range [][]val{nil, {one}} {
			wantOrder(t, m.order, func(h float64) float64 {
				m.ode.Step = h
				return floats.Distance(spiralAt(2), evaluate(t, func(y []val) []val { return m.with(spiral).Solve(y, zero, two) }, spiralAt(0)...), 2)
			})
		}
	})
}

// An event at a given time reads the dense output, here within a single step.
func TestOrdersOfDenseOutput(t *testing.T) {
	local := map[string]float64{"Euler": 2, "BackwardEuler": 2, "RK4": 4, "Rodas4": 4, "Tsit5": 5}
	forEach(t, fixed, func(t *testing.T, m method) {
		m.ode.Step = inf
		wantOrder(t, local[m.name], func(h float64) float64 {
			const start = 0.5
			when := start + 0.3*h
			return floats.Distance(spiralAt(when), evaluate(t, func(y []val) []val {
				_, y, _ = m.with(spiral).Until(y, vec.Of(start), vec.Of(start+h), func(t val, _ []val) val { return vec.Sub(when, t) })
				return y
			}, spiralAt(start)...), 2)
		})
	})
}

func TestPathOnAnyGrid(t *testing.T) {
	forEach(t, methods, func(t *testing.T, m method) {
		for _, times := range [][]float64{{0.25, 0.2501, 0.3, 0.31, 1, 2.5}, {0.7, 0.9}, {0.25}, {}} {
			want := []float64{float64(len(times))}
			for _, time := range times {
				want = append(want, spiralAt(time)...)
			}
			near(t, "the path", evaluate(t, func(x []val) []val {
				path := m.with(spiral).Path(x[1:], x[0], table(times...))
				return append(list(path[1].Len()), flatten(path, len(times))...)
			}, append([]float64{0.25}, spiralAt(0.25)...)...), want, m.tolerance())
		}
		near(t, "no time", evaluate(t, func(y []val) []val { return m.with(spiral).Solve(y, one, one) }, 3, 4), []float64{3, 4}, 0)
	})
}

func TestFixedStepsAreEqualAndFewest(t *testing.T) {
	for _, breakpoints := range [][]val{nil, {vec.Of(9)}} {
		for span, steps := range map[float64]float64{0.05: 1, 0.1 + 0.2: 3, 0.31: 4, 1: 10} {
			ode := physics.ODE{Rate: decay, Method: physics.Euler, Step: 0.1, Breakpoints: breakpoints}
			got := evaluate(t, func(x []val) []val { return ode.Solve(list(one), zero, x[0]) }, span)
			near(t, fmt.Sprint("the state at ", span), got, []float64{math.Pow(1-span/steps, steps)}, 1e-14)
		}
	}
}

// Each particle is drawn to cos t at a rate of its own: y = cos t + exp(-rate t).
func TestErrorFollowsToleranceInEachParticle(t *testing.T) {
	times := floats.Span(make([]float64, 12), 0.25, 3)
	forEach(t, adaptive, func(t *testing.T, m method) {
		rates := []float64{0.1, 3000, 1, 30}
		if m.ode.Method == physics.Rodas4 {
			rates = append(rates, 1e6, 1e9)
		}
		for _, tolerance := range []float64{1e-3, 1e-6, 1e-9} {
			m.ode.RelTol, m.ode.AbsTol = tolerance, tolerance
			solve := func(rate []val) []val {
				ode := m.with(func(t val, y []val) []val { return list(rate[0].Mul(vec.Cos(t).Sub(y[0])).Sub(vec.Sin(t))) })
				return flatten(ode.Path(list(two), zero, table(times...)), len(times))
			}
			together, err := vec.Map(t.Context(), solve, rates)
			if err != nil {
				t.Fatal(err)
			}
			for p, rate := range rates {
				var worst float64
				for i, y := range evaluate(t, solve, rate) {
					if y != together[i][p] {
						t.Fatalf("at rate %v, a particle gives %v alone and %v among others", rate, y, together[i][p])
					}
					want := math.Cos(times[i]) + math.Exp(-rate*times[i])
					worst = max(worst, math.Abs(y-want)/(m.ode.AbsTol+m.ode.RelTol*math.Abs(want)))
				}
				if !(worst < 10 && worst > 0.001) {
					t.Errorf("at rate %v and tolerance %v, the error is %v tolerances", rate, tolerance, worst)
				}
			}
		}
	})
}

func robertson(_ val, y []val) []val {
	slow, middle, fast := y[0].Scale(0.04), y[1].Mul(y[2]).Scale(1e4), y[1].Square().Scale(3e7)
	return list(middle.Sub(slow), slow.Sub(middle).Sub(fast), fast)
}

func TestS3Robertson(t *testing.T) {
	for _, c := range []struct {
		ode       physics.ODE
		tolerance float64
	}{
		{physics.ODE{Rate: robertson, Method: physics.Rodas4, MaxSteps: 200}, 1e-6},
		// An explicit method lets the fast component wander by about AbsTol, which is 1e-4 here.
		{physics.ODE{Rate: robertson}, 3e-4},
		{physics.ODE{Rate: robertson, Method: physics.BackwardEuler, Step: 0.01}, 3e-4},
	} {
		y := evaluate(t, func(y []val) []val { return c.ode.Solve(y, zero, vec.Of(40)) }, 1, 0, 0)
		near(t, "the state", []float64{y[0], y[1] * 1e5, y[2]}, []float64{0.715827, 0.918553, 0.284164}, c.tolerance)
	}
}

func TestS4FailsPromptly(t *testing.T) {
	forEach(t, methods, func(t *testing.T, m method) {
		blowUp := "not finite"
		switch {
		case m.ode.Step == 0:
			blowUp = "blows up"
		case m.ode.Method == physics.BackwardEuler:
			blowUp = "Newton's method did not converge"
		}
		// A Rosenbrock step is a rational function, which can pass a pole if no error control stops it.
		if m.name != "Rodas4" {
			m.ode.MaxSteps = 2000 // so a slow failure would give another cause
			wantInvalid(t, blowUp, m.with(square).Solve(list(one), zero, two)[0])
			wantInvalid(t, blowUp, m.with(square).Path(list(one), zero, table(0.5, 2, 3))[0].At(zero))
		}
		wantInvalid(t, "the state is not finite", m.with(square).Solve(vec.Vector(nan), zero, two)[0])
		wantInvalid(t, "the state is not finite", m.with(decay).Path(vec.Vector(inf), zero, table(0))[0].At(zero))
		m.ode.MaxSteps = 3
		wantInvalid(t, "MaxSteps is spent", m.with(decay).Solve(list(one), zero, vec.Of(10))[0])
	})
}

func TestAFailedPathTakesNoMoreSteps(t *testing.T) {
	// Each interval would take the whole budget, and all of them 1e11 steps.
	ode := physics.ODE{Rate: func(_ val, y []val) []val { return list(y[0].Scale(-1e9)) }, MaxSteps: 1e6}
	wantInvalid(t, "MaxSteps is spent", ode.Path(list(one), zero, table(floats.Span(make([]float64, 1e5), 1, 1e5)...))[0].At(zero))
}

func TestARejectedStepMayLeaveTheDomain(t *testing.T) {
	// y = (1 - t/2)², and a long step overshoots to the root of a negative number.
	drain := func(_ val, y []val) []val { return list(vec.Sqrt(y[0]).Neg()) }
	forEach(t, adaptive, func(t *testing.T, m method) {
		near(t, "the level and its derivative", evaluate(t, func(y []val) []val {
			end, slope := vec.Gradient(func(y []val) val { return m.with(drain).Solve(y, zero, vec.Of(1.99))[0] }, y)
			return list(end, slope[0])
		}, 1), []float64{0.005 * 0.005, 0.005}, 1e-4)
	})
}

func TestTimesFarFromZero(t *testing.T) {
	const epoch = 1.7e9
	forEach(t, adaptive, func(t *testing.T, m method) {
		fill := func(_ val, y []val) []val { return list(vec.Sub(1, y[0])) }
		got := evaluate(t, func(y []val) []val { return m.with(fill).Solve(y, vec.Of(epoch), vec.Of(epoch+2)) }, 0)
		near(t, "the state", got, []float64{1 - math.Exp(-2)}, m.tolerance())
	})
}

func TestODERefusesBadArguments(t *testing.T) {
	for cause, ode := range map[string]physics.ODE{
		"no Rate":            {},
		"no such Method":     {Rate: decay, Method: 99},
		"needs a Step":       {Rate: decay, Method: physics.RK4},
		"Step must be":       {Rate: decay, Step: nan},
		"tolerances":         {Rate: decay, RelTol: -1},
		"MaxSteps must be":   {Rate: decay, MaxSteps: -1},
		"breakpoint is NaN":  {Rate: decay, Breakpoints: vec.Vector(nan)},
		"at least one time":  {Rate: decay, Inputs: []physics.Input{physics.Held(table(), table())}},
		"but Rate returns 2": {Rate: func(val, []val) []val { return list(one, one) }},
	} {
		wantInvalid(t, cause, ode.Solve(list(one), zero, one)[0])
		wantInvalid(t, cause, ode.Path(list(one), zero, table(1))[0].At(zero))
		when, _, _ := ode.Until(list(one), zero, one, func(_ val, y []val) val { return y[0] })
		wantInvalid(t, cause, when)
	}
	forEach(t, methods, func(t *testing.T, m method) {
		wantInvalid(t, "but Rate returns 0", m.with(func(val, []val) []val { return nil }).Solve(list(one), zero, one)[0])
		for _, times := range [][]float64{{1, 1}, {1, 0.5, 2}, {1, nan, 2}, {1, nan}, {nan}, {1, inf}, {-1, 1}} {
			wantInvalid(t, "finite and increasing", m.with(decay).Path(list(one), zero, table(times...))[0].At(zero))
		}
		for _, to := range []float64{-1, nan, inf} {
			_, err := vec.Map(t.Context(), func(x []val) []val { return m.with(decay).Solve(list(one), zero, x[0]) }, []float64{1, to})
			if err == nil || !strings.Contains(err.Error(), "finite and increasing") {
				t.Errorf("a solve to %v gives error %v", to, err)
			}
		}
	})
}

// ring couples n states to their neighbours. Adding it to the rate of the known
// solution, less its own value there, keeps that solution.
func ring(n int, stiffness val) (rate func(val, []val) []val, exact func(t val) []val) {
	exact = func(t val) (y []val) {
		for k := range n {
			y = append(y, vec.Div(1, t.Shift(1+float64(k)/float64(n))))
		}
		return y
	}
	return func(t val, y []val) (slope []val) {
		want := exact(t)
		for k := range n {
			off := func(k int) val { return y[k%n].Sub(want[k%n]) }
			slope = append(slope, off(k+1).Add(off(k+n-1)).Sub(off(k).Scale(2)).Mul(stiffness).Sub(y[k].Square()))
		}
		return slope
	}, exact
}

func TestFiftyStates(t *testing.T) {
	forEach(t, methods, func(t *testing.T, m method) {
		stiffness := 5.0
		if m.name == "adaptive Rodas4" || m.name == "BackwardEuler" {
			stiffness = 1e5
		}
		near(t, "the error", evaluate(t, func(x []val) []val {
			rate, exact := ring(50, x[0])
			return list(vec.Distance(m.with(rate).Solve(exact(zero), zero, one), exact(one)).Scale(1 / math.Sqrt(50)))
		}, stiffness), []float64{0}, m.tolerance())
	})
}

func TestRateInPlainGo(t *testing.T) {
	ode := physics.ODE{Rate: func(_ val, y []val) []val { return list(vec.Call(func(y float64) float64 { return -y }, y[0])) }}
	near(t, "the state", evaluate(t, func(y []val) []val { return ode.Solve(y, zero, one) }, 1), []float64{1 / math.E}, 1e-6)
	ode.Method = physics.Rodas4
	wantInvalid(t, "derivative", ode.Solve(list(one), zero, one)[0])
	ode.Method, ode.Step = physics.BackwardEuler, 0.1
	wantInvalid(t, "derivative", ode.Solve(list(one), zero, one)[0])
}

func TestTimesThatDifferOnlyByRounding(t *testing.T) {
	almost := vec.Of(math.Nextafter(1, 0))
	forEach(t, methods, func(t *testing.T, m method) {
		near(t, "the paths", evaluate(t, func(y []val) []val {
			ode := m.with(decay)
			late := ode.Path(y, almost, table(1, 2))[0].At(one)
			ode.Breakpoints = list(almost, vec.Of(0.3), vec.Of(math.Nextafter(0.3, 1)))
			return list(late, ode.Path(y, zero, table(1, 2))[0].At(one))
		}, 1), []float64{math.Exp(-1), math.Exp(-2)}, m.tolerance())
	})
}
