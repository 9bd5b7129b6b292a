package mote_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

var many = mote.Particles(200_000)

func standard(m *mote.Model) vec.Value { return m.Sample("x", dist.Normal(0, 1)) }

// Hard case M1.
func TestUnrecordedLocalFollowsResampling(t *testing.T) {
	res := run(t, func(m *mote.Model) {
		x := standard(m)
		z := x.Scale(2)
		m.Factor("uses z early", z.Scale(0))
		m.Observe("seen", dist.Normal(x, 0.5), 2)
		m.Sample("y", dist.Normal(z, 0.1))
	}, many)
	if res.Diagnostics().Resamplings != 1 {
		t.Fatal("the test needs one resampling")
	}
	moments(t, res, "y", 3.2, 0.9, 20_000)
}

// Hard case M2.
func TestTwoObservationsOfOneMean(t *testing.T) {
	res := run(t, func(m *mote.Model) {
		mu := m.Deterministic("mu", standard(m).Scale(2))
		m.Observe("a", dist.Normal(mu, 0.5), 3)
		m.Observe("b", dist.Normal(mu, 0.5), 1)
	}, many)
	moments(t, res, "x", 0.96970, 0.17408, res.ESS())
	near(t, "log evidence", res.LogEvidence(), -6.68468, sigmas/math.Sqrt(res.ESS()))
}

// Hard case M3.
func TestObservationWithNoLatent(t *testing.T) {
	res := run(t, func(m *mote.Model) { m.Observe("y", dist.Normal(0, 1), 3) })
	near(t, "log evidence", res.LogEvidence(), -4.5-0.5*math.Log(2*math.Pi), 1e-13)
	near(t, "ESS", res.ESS(), 10_000, 1e-6)
}

// Hard case M4.
func TestSupportThatDependsOnALatent(t *testing.T) {
	res := run(t, func(m *mote.Model) { m.Observe("y", dist.Uniform(0, m.Sample("x", dist.Uniform(0, 10))), 5) }, many)
	near(t, "mean", must(res.Marginal("x")).Mean(), 7.21348, sigmas*1.44/math.Sqrt(res.ESS()))
	near(t, "log evidence", res.LogEvidence(), -2.66910, sigmas/math.Sqrt(res.ESS()))
}

// walk is a random walk from 0 with unit steps, seen through unit noise.
func walk(m *mote.Model) {
	y := m.Data("y")
	m.Scan(y.Len(), vec.Vector(0), func(t vec.Value, state []vec.Value) []vec.Value {
		x := m.Sample("x", dist.Normal(state[0], 1))
		m.ObserveValue("seen", dist.Normal(x, 1), y.At(t))
		return []vec.Value{x}
	})
}

// unrolledWalk is walk as a Go loop.
func unrolledWalk(ys ...float64) func(*mote.Model) {
	return func(m *mote.Model) {
		var x vec.Value
		for t, y := range ys {
			x = m.Sample(fmt.Sprint("x", t), dist.Normal(x, 1))
			m.Observe(fmt.Sprint("y", t), dist.Normal(x, 1), y)
		}
		m.Deterministic("x", x)
	}
}

// Hard cases M5 and M6.
func TestRandomWalkUnderAnyResampling(t *testing.T) {
	for _, c := range []struct {
		y                           []float64
		logEvidence, mean, variance float64
	}{
		{[]float64{1, 0, 2}, -4.962367, 1.307692, 0.615385},
		{[]float64{1, math.NaN(), 2}, -3.382261, 1.571429, 0.714286},
	} {
		for threshold, resamplings := range map[float64]int{0: 0, 0.5: -1, 1: 2} {
			for _, res := range []*mote.Result{
				run(t, walk, many, mote.Data("y", c.y...), mote.ResampleBelow(threshold)),
				run(t, unrolledWalk(c.y...), many, mote.ResampleBelow(threshold)),
			} {
				const effective = 40_000
				moments(t, res, "x", c.mean, math.Sqrt(c.variance), effective)
				near(t, "log evidence", res.LogEvidence(), c.logEvidence, sigmas/math.Sqrt(effective))
				if got := res.Diagnostics().Resamplings; resamplings >= 0 && got != resamplings {
					t.Errorf("threshold %v resampled %d times, want %d", threshold, got, resamplings)
				}
			}
		}
	}
}

// Hard case M7.
func TestLargeOffsetKeepsItsSpread(t *testing.T) {
	s := run(t, func(m *mote.Model) { m.Sample("x", dist.Normal(1.7e9, 1)) }).Summary()
	near(t, "sd", s.Rows[0].SD, 1, sigmas/math.Sqrt(2*10_000))
	near(t, "mean", s.Rows[0].Mean, 1.7e9, sigmas/100)
	if want := fmt.Sprintf("%.3f", s.Rows[0].Lower); !strings.Contains(s.String(), want) {
		t.Errorf("the table does not show %s:\n%v", want, s)
	}
}

// Hard case M8, and its kin.
func TestMistakesNameTheSiteAndTheCause(t *testing.T) {
	var foreign vec.Value
	run(t, func(m *mote.Model) { foreign = standard(m) })
	broken := errors.New("disk on fire")
	three := vec.NewArray([]float64{1, 2, 3})
	for name, c := range map[string]struct {
		model func(*mote.Model, vec.Value)
		kind  error
		cause string
	}{
		"impossible": {func(m *mote.Model, x vec.Value) {
			m.Observe("fine", dist.Normal(x, 1), 0)
			m.Observe("bad", dist.Uniform(x, x.Shift(1)), 100)
			m.Observe("after", dist.Normal(x, 1), 0)
		}, mote.ErrImpossible, "probability zero"},
		"NaN likelihood":   {func(m *mote.Model, x vec.Value) { m.Observe("bad", dist.Normal(vec.Sqrt(x), 1), 0) }, mote.ErrInvalid, "NaN"},
		"+Inf likelihood":  {func(m *mote.Model, x vec.Value) { m.Factor("bad", vec.Where(vec.Less(x, 3), 0, math.Inf(1))) }, mote.ErrInvalid, "+Inf"},
		"NaN value":        {func(m *mote.Model, x vec.Value) { m.Deterministic("bad", vec.Log(x)) }, mote.ErrInvalid, "NaN"},
		"NaN is not data":  {func(m *mote.Model, x vec.Value) { m.ObserveValue("bad", dist.Normal(0, 1), vec.Log(x)) }, mote.ErrInvalid, "not data"},
		"negative scale":   {func(m *mote.Model, _ vec.Value) { m.Sample("bad", dist.Normal(0, -1)) }, mote.ErrInvalid, "sd must be positive"},
		"random scale":     {func(m *mote.Model, x vec.Value) { m.Observe("bad", dist.HalfNormal(x), -1) }, mote.ErrInvalid, "scale must be positive"},
		"swallowed by a <": {func(m *mote.Model, x vec.Value) { m.Deterministic("bad", vec.Less(three.At(x), 0).Indicator()) }, mote.ErrInvalid, "index"},
		"one name twice": {func(m *mote.Model, x vec.Value) {
			m.Deterministic("bad", x)
			m.Observe("bad", dist.Normal(x, 1), 0)
		}, mote.ErrModel, "two sites"},
		"another model": {func(m *mote.Model, x vec.Value) { m.Deterministic("bad", x.Add(foreign)) }, mote.ErrModel, "another model"},
		"leak from a scan": {func(m *mote.Model, x vec.Value) {
			m.Plate(vec.Of(2), func(i vec.Value) { x = x.Add(i) })
			m.Deterministic("bad", x)
		}, mote.ErrModel, "has ended"},
		"site in a loop": {func(m *mote.Model, x vec.Value) {
			m.Deterministic("bad", vec.Loop(3, []vec.Value{x}, func(_ vec.Value, s []vec.Value) []vec.Value {
				return []vec.Value{s[0].Add(m.Sample("step", dist.Normal(0, 1)))}
			})[0])
		}, mote.ErrInvalid, "use Model.Scan"},
		"Go function panics": {func(m *mote.Model, x vec.Value) {
			m.Deterministic("bad", vec.Call(func(x float64) float64 { return []float64{0, 1, 2}[int(math.Abs(x))] }, x))
		}, mote.ErrInvalid, "index out of range"},
		"Go function errs": {func(m *mote.Model, x vec.Value) {
			m.Deterministic("bad", vec.Simulate(m.Rand(), 1, func(*rand.Rand, []float64, []float64) error { return broken }, x)[0])
		}, broken, "disk on fire"},
		"model panics": {func(m *mote.Model, _ vec.Value) { m.Sample("bad", nil) }, mote.ErrModel, "nil pointer"},
		"bad row": {func(m *mote.Model, x vec.Value) {
			sd := vec.NewArray([]float64{1, 1, 1, 1, 1, -1, 1, -1})
			m.ObserveColumn("bad", sd, func(i vec.Value) dist.Univariate { return dist.Normal(x, sd.At(i)) })
		}, mote.ErrInvalid, "in iteration 5"},
		"wrong length": {func(m *mote.Model, x vec.Value) {
			m.ObserveVector("bad", dist.IID(2, dist.Normal(x, 1)), vec.Vector(1, 2, 3))
		}, mote.ErrModel, "observes 3 elements"},
		"random count": {func(m *mote.Model, x vec.Value) {
			m.Plate(x, func(vec.Value) { m.Sample("bad", dist.Normal(0, 1)) })
		}, mote.ErrModel, "differs between particles"},
		"negative count": {func(m *mote.Model, _ vec.Value) {
			m.Plate(vec.Of(-1), func(vec.Value) { m.Sample("bad", dist.Normal(0, 1)) })
		}, mote.ErrInvalid, "whole number"},
	} {
		t.Run(name, func(t *testing.T) {
			res, err := mote.Run(t.Context(), func(m *mote.Model) { c.model(m, standard(m)) })
			wantError(t, err, c.kind, `site "bad"`, c.cause)
			if res != nil {
				t.Error("there is a result")
			}
		})
	}
}

func TestDeadLanesAndUntakenBranchesRaiseNothing(t *testing.T) {
	res := run(t, func(m *mote.Model) {
		x := standard(m)
		positive := vec.Greater(x, 0)
		touchy := func(x float64) float64 {
			if x <= 0 {
				panic("not positive")
			}
			return x
		}
		m.Deterministic("guarded", vec.Where(positive, dist.Normal(0, x).LogProb(x).Add(vec.Call(touchy, x)), 0))
		m.Factor("positive", vec.Where(positive, 0, math.Inf(-1)))
		m.Deterministic("log", vec.Log(vec.Call(touchy, x)).Add(vec.Log(x)).Scale(0.5))
		m.Observe("y", dist.Normal(0, x), 1)
	}, mote.Particles(1001))
	if mean := mat.Dot(must(res.Vector("log")), res.Weights()); math.IsNaN(mean) {
		t.Error("a dead particle's NaN reaches a weighted sum")
	}
}

func TestFailuresCostOnlyTheirParticles(t *testing.T) {
	res := run(t, func(m *mote.Model) {
		x := standard(m)
		m.Deterministic("y", vec.CallVector(1, func(out, in []float64) error {
			if out[0] = in[0]; in[0] > 1 {
				return fmt.Errorf("too far: %w", vec.ErrFailed)
			}
			return nil
		}, x)[0])
	})
	d := res.Diagnostics()
	if len(d.Failures) != 1 || d.Failures[0].Site != "y" || d.Sound {
		t.Fatalf("failures %+v, verdict %q", d.Failures, d.Verdict)
	}
	near(t, "failures", float64(d.Failures[0].Count), 10_000-res.ESS(), 1e-6)
	near(t, "evidence", math.Exp(res.LogEvidence()), 0.841345, sigmas*0.366/100)
}

// Hard case M11.
func TestTwoObservationsAreOneJointObservation(t *testing.T) {
	prior := func(m *mote.Model) []vec.Value { return m.SampleVector("z", dist.IID(2, dist.Normal(0, 1))) }
	apart := run(t, func(m *mote.Model) {
		z := prior(m)
		m.Observe("a", dist.Normal(z[0], 0.3), 1)
		m.Observe("b", dist.Normal(z[1], 0.3), -1)
	})
	joint := run(t, func(m *mote.Model) {
		m.ObserveVector("ab", dist.MultivariateNormal(prior(m), [][]float64{{0.09, 0}, {0, 0.09}}), vec.Vector(1, -1))
	})
	if !mat.Equal(must(apart.Matrix("z")), must(joint.Matrix("z"))) || !mat.EqualApprox(apart.Weights(), joint.Weights(), 1e-12) {
		t.Error("the posteriors differ")
	}
	if got := apart.Summary().Rows[0].Distinct; got != 10_000 {
		t.Errorf("%d distinct values, want all", got)
	}
}

func TestEveryWayToObserveAColumnAgrees(t *testing.T) {
	ys := []float64{0.3, math.NaN(), -1.2, 2.5, 0, 1}
	column := vec.NewArray(ys)
	var want float64
	for i, observe := range []func(*mote.Model, dist.Univariate){
		func(m *mote.Model, d dist.Univariate) {
			for k, y := range ys {
				m.Observe(fmt.Sprint("y", k), d, y)
			}
		},
		func(m *mote.Model, d dist.Univariate) {
			m.ObserveColumn("y", column, func(vec.Value) dist.Univariate { return d })
		},
		func(m *mote.Model, d dist.Univariate) { m.ObserveVector("y", dist.IID(len(ys), d), vec.Vector(ys...)) },
		func(m *mote.Model, d dist.Univariate) {
			m.Plate(vec.Of(2), func(i vec.Value) {
				m.Plate(vec.Of(3), func(j vec.Value) { m.ObserveValue("y", d, column.At(i.Scale(3).Add(j))) })
			})
		},
	} {
		got := run(t, func(m *mote.Model) { observe(m, dist.Normal(standard(m), m.Sample("sd", dist.Uniform(1, 3)))) }).LogEvidence()
		if i == 0 {
			want = got
		}
		near(t, fmt.Sprint("log evidence of form ", i), got, want, 1e-12)
	}
}
