package diff_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/diff"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/trace"
	"github.com/mote/mote/vec"
)

// force is the slope of x⁴/4 + rate·x²/2, by way of a loop and an implicit solve.
func force(gradient mode, x, rate value) value {
	return gradient(func(x []value) value {
		r := root(x[0].Square().Shift(1))
		square := r.Square().Mul(r).Shift(-1)
		return sumOver(2, func(value) value { return square.Square().Scale(0.125).Add(square.Mul(rate).Scale(0.25)) })
	}, list(x))[0]
}

// The particles are resampled between the steps, so every value has to move with them.
func TestFiltersWithDerivatives(t *testing.T) {
	const steps = 12
	for name, repeat := range map[string]func(m *mote.Model, state []value, step func(name string, s []value) []value) []value{
		"Scan": func(m *mote.Model, state []value, step func(string, []value) []value) []value {
			return m.Scan(vec.Of(steps), state, func(_ value, s []value) []value { return step("", s) })
		},
		"Go loop": func(_ *mote.Model, state []value, step func(string, []value) []value) []value {
			for i := range steps {
				state = step(fmt.Sprint(i), state)
			}
			return state
		},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, gradient mode) {
				res, err := mote.Run(t.Context(), func(m *mote.Model) {
					rate := m.Sample("rate", dist.Uniform(0.5, 1))
					last := repeat(m, vec.Vector(1, 0), func(name string, s []value) []value {
						got, want := force(gradient, s[0], rate), s[0].Mul(s[0].Square().Add(rate))
						x := m.Sample("x"+name, dist.Normal(s[0].Sub(got.Scale(0.1)), 0.2))
						m.Observe("y"+name, dist.Normal(x, 0.2), 0.5)
						return list(x, s[1].Add(vec.Abs(got.Sub(want))))
					})
					m.Deterministic("error", last[1])
				}, mote.Particles(300), mote.Seed(1), mote.RescueBudget(0))
				if err != nil {
					t.Fatal(err)
				}
				if mean, err := res.Mean("error"); err != nil || !(mean < 1e-11) {
					t.Errorf("the mean error is %v, %v", mean, err)
				}
			})
		})
	}
}

func TestLikeStepsWithDerivativesShareAKernel(t *testing.T) {
	shapes := func(steps int) int {
		model, err := trace.Build(func(b *trace.Builder) {
			x := value(ir.Wrap(b.Given(false)))
			for i := range steps {
				x = force(reverse, x, vec.Of(i+2))
				b.Enter(fmt.Sprint("x", i))
				b.Weigh(ir.Value(x).Node())
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		seen := map[*plan.Shape]bool{}
		for _, op := range plan.New(model).Ops {
			if op.Step != nil {
				seen[op.Step.Shape] = true
			}
		}
		return len(seen)
	}
	if few, many := shapes(5), shapes(20); few != many {
		t.Errorf("5 steps need %d kernels and 20 need %d", few, many)
	}
}

func TestDerivativeThroughScanIsInvalid(t *testing.T) {
	inBothModes(t, func(t *testing.T, gradient mode) {
		_, err := mote.Run(t.Context(), func(m *mote.Model) {
			m.Deterministic("slope", gradient(func(x []value) value {
				return m.Scan(vec.Of(2), x, func(_ value, s []value) []value { return list(s[0].Square()) })[0]
			}, vec.Vector(3))[0])
		}, mote.Particles(10))
		if err == nil || !strings.Contains(err.Error(), "through a Scan") {
			t.Errorf("got error %v", err)
		}
	})
}

func TestGradientWithRespectToLeaves(t *testing.T) {
	res, err := mote.Run(t.Context(), func(m *mote.Model) {
		scale := m.Sample("scale", dist.Normal(0, 1))
		z := m.SampleArray("z", vec.Of(3), func(value) dist.Univariate { return dist.Normal(scale, 1) })
		group := m.Data("group")
		y := sumOver(group.Len(), func(i value) value { return z.At(group.At(i)).Square().Mul(scale) }).Add(sumOver(z.Len(), z.At))
		dx, arrays := diff.Gradient(ir.Value(y).Node(), ir.Nodes(list(scale)), ir.Array(z))

		misfit := vec.Abs(value(ir.Wrap(dx[0])).Sub(z.At(vec.Of(0)).Square()).Sub(z.At(vec.Of(2)).Square().Scale(2)))
		for k, count := range []float64{1, 0, 2} {
			want := z.At(vec.Of(k)).Mul(scale).Scale(2 * count).Shift(1)
			misfit = misfit.Add(vec.Abs(vec.Array(arrays[0]).At(vec.Of(k)).Sub(want)))
		}
		m.Deterministic("error", misfit)
	}, mote.Particles(50), mote.Data("group", 2, 0, 2))
	if err != nil {
		t.Fatal(err)
	}
	if mean, err := res.Mean("error"); err != nil || !(mean < 1e-13) {
		t.Errorf("the mean error is %v, %v", mean, err)
	}
}

// A whole tape of this loop would take 8 MB in each lane.
func TestMillionStepsInLittleMemory(t *testing.T) {
	const steps, rate = 1_000_000, 1e-6
	grow := func(x []value) value {
		return vec.Loop(steps, x[:1], func(_ value, s []value) []value { return list(s[0].Add(s[0].Mul(x[1]))) })[0]
	}
	model, err := trace.Build(func(b *trace.Builder) { b.Record(ir.Nodes(reverse(grow, vec.Vector(2, rate))), true) })
	if err != nil {
		t.Fatal(err)
	}
	rows := 0.0
	for _, op := range plan.New(model).Ops {
		for i := 0; op.Step != nil && i < len(op.Step.Arrays); i++ {
			n, known := op.Step.Arrays[i].Rows.Float()
			if rows += n; !known {
				t.Fatal("a tape has no constant length")
			}
		}
	}
	if rows == 0 || rows > math.Sqrt(steps) {
		t.Errorf("the tapes have %v rows", rows)
	}
	growth := math.Exp(steps * math.Log1p(rate))
	wantNear(t, "gradient", evaluateAt(t, func(x []value) []value { return reverse(grow, x) }, 2, rate), []float64{growth, 2 * steps * growth / (1 + rate)}, 1e-9)
}

func TestWhileCostsOnlyTheIterationsThatRan(t *testing.T) {
	const steps = 1000
	calls := 0 // one particle means one goroutine
	got := evaluateAt(t, func(x []value) []value {
		return reverse(func(x []value) value {
			return vec.While(1<<31-1, list(x[0], value{}), func(s []value) vec.Bool { return vec.Less(s[1], steps) }, func(i value, s []value) []value {
				unit := vec.Call(func(float64) float64 { calls++; return 1 }, i)
				return list(s[0].Add(x[0].Mul(unit)), s[1].Add(unit))
			})[0]
		}, x)
	}, 1)
	if got[0] != steps+1 || calls > 5*steps {
		t.Errorf("the slope is %v, after %d calls", got[0], calls)
	}
}

// Neighbouring lanes stop at different levels of checkpoints, and some never start.
func TestRaggedCountsAmongDeadParticles(t *testing.T) {
	for _, b := range backend.Available() {
		res, err := mote.Run(t.Context(), func(m *mote.Model) {
			u := m.Sample("u", dist.Uniform(0, 1))
			m.Factor("kill", vec.Where(vec.Less(vec.Mod(u, 0.01), 0.002), math.Inf(-1), 0))
			n := vec.Floor(u.Scale(900))
			power := func(x []value) value {
				return vec.Loop(n, vec.Vector(1), func(_ value, s []value) []value { return list(s[0].Mul(x[0])) })[0]
			}
			// A gradient inside a loop is traced before that loop is closed.
			got := sumOver(2, func(i value) value { return reverse(power, list(i.Scale(0.001).Shift(1)))[0] })
			want := n.Mul(vec.Pow(1.001, n.Shift(-1)).Shift(1))
			m.Deterministic("error", vec.Abs(got.Sub(want)).Div(want.Shift(1)))
		}, mote.Particles(1001), mote.Seed(1), mote.Workers(2), mote.Backend(b.Name()))
		if err != nil {
			t.Fatal(err)
		}
		if mean, err := res.Mean("error"); err != nil || !(mean < 1e-12) {
			t.Errorf("%s: the mean error is %v, %v", b.Name(), mean, err)
		}
	}
}
