package mote_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/internal/filters"
	"github.com/mote/mote/table"
	"github.com/mote/mote/vec"
)

func column(t testing.TB, file, name string) []float64 {
	t.Helper()
	return must(must(table.ReadFile(file, name)).Complete(name))
}

// Hard case C8, first part.
func TestFewParticlesInAFilterAreNoError(t *testing.T) {
	long(t)
	program := must(mote.Compile(filters.Rat))
	data := []mote.Option{mote.Data("obs_x", column(t, "testdata/rat.csv", "obs_x")...), mote.Data("obs_y", column(t, "testdata/rat.csv", "obs_y")...)}
	for _, n := range []int{100, 200, 1000} {
		for seed := range uint64(100) {
			if _, err := program.Run(t.Context(), append(data, mote.Particles(n), mote.Seed(seed))...); err != nil {
				t.Fatalf("%d particles, seed %d: %v", n, seed, err)
			}
		}
	}
	replicate(t, filters.Rat, exact{"z[0]", -355.8133188, -9.782884418, 0.3755971772}, 30, 800, data...)
}

// Hard case C8, second part.
func TestLongFilterKeepsFlatMemory(t *testing.T) {
	long(t)
	const steps, particles = 100_000, 1000
	y, program := simulateVolatility(steps), must(mote.Compile(filters.Volatility))
	var res *mote.Result
	var calls int
	var early, late runtime.MemStats
	res = must(program.Run(t.Context(), mote.Data("y", y...), mote.Particles(particles), mote.OnProgress(func(mote.Progress) {
		if calls++; calls == steps/10 {
			runtime.ReadMemStats(&early)
		} else if calls == steps {
			runtime.ReadMemStats(&late)
		}
	})))
	// The history of the ESS takes 32 bytes a step, in a slice that grows by copying.
	if bytes, objects := (late.TotalAlloc-early.TotalAlloc)/steps, late.Mallocs-early.Mallocs; bytes > 200 || objects > steps/100 {
		t.Errorf("%d bytes a step, and %d objects in all", bytes, objects)
	}
	if d := res.Diagnostics(); d.Sites[0].Ancestors != 1 || d.Sites[0].MeanError.Known || !d.Sites[1].MeanError.Known {
		t.Errorf("sites: %+v", d.Sites)
	}
}

func TestGoLoopFilterIsAFilter(t *testing.T) {
	ys := make([]float64, 300)
	rng, x := rand.New(rand.NewPCG(3, 4)), 0.0
	for i := range ys {
		x += rng.NormFloat64()
		ys[i] = x + rng.NormFloat64()
	}
	_, mean, variance, _ := kalman(ys)
	res := run(t, unrolledWalk(ys...), thousand)
	moments(t, res, "x", mean[len(ys)-1], math.Sqrt(variance[len(ys)-1]), 200)
}

func TestStandardErrorsMatchReplicateRuns(t *testing.T) {
	long(t)
	const runs = 200
	for name, c := range map[string]struct {
		model func(*mote.Model)
		opts  []mote.Option
	}{
		"one observation": {func(m *mote.Model) { m.Observe("y", dist.Normal(standard(m), 0.5), 1) }, nil},
		"rescue":          {sharp, nil},
		"long filter":     {filters.Volatility, []mote.Option{mote.Data("y", simulateVolatility(400)...)}},
		"multinomial":     {filters.Volatility, []mote.Option{mote.Data("y", simulateVolatility(200)...), mote.Resampling(mote.Multinomial), mote.ResampleBelow(1)}},
	} {
		program := must(mote.Compile(c.model))
		var values, errors [2][]float64
		for seed := range uint64(runs) {
			res := must(program.Run(t.Context(), append(c.opts, thousand, mote.Seed(seed))...))
			d := res.Diagnostics()
			values[0], values[1] = append(values[0], res.LogEvidence()), append(values[1], must(res.Marginal("x")).Mean())
			for k, e := range []mote.Estimate{d.LogEvidenceError, d.Sites[len(d.Sites)-1].MeanError} {
				if e.Known {
					errors[k] = append(errors[k], e.Value*e.Value)
				}
			}
		}
		for k, what := range []string{"log evidence", "mean"} {
			if len(errors[k]) < runs*9/10 {
				t.Errorf("%s: only %d runs know the error of the %s", name, len(errors[k]), what)
			}
			ratio := math.Sqrt(stat.Mean(errors[k], nil) / stat.Variance(values[k], nil))
			near(t, fmt.Sprintf("%s: claimed over actual error of the %s", name, what), ratio, 1, sigmas/math.Sqrt(2*runs))
		}
	}
}

func TestParetoIndexOfKnownTails(t *testing.T) {
	for _, k := range []float64{0.3, 0.9} {
		d := run(t, func(m *mote.Model) { m.Factor("tail", vec.Log(m.Sample("u", dist.Uniform(0, 1))).Scale(-k)) }, many, mote.RescueBudget(0)).Diagnostics()
		near(t, "Pareto k", d.ParetoK.Value, k, sigmas*(1+k)/math.Sqrt(3*math.Sqrt(200_000)))
	}
	if d := run(t, func(m *mote.Model) { standard(m) }).Diagnostics(); d.ParetoK.Known || !d.Sound {
		t.Errorf("equal weights: %v", d)
	}
}

func TestVerdictNamesAnOutlierThatAFilterCannotReach(t *testing.T) {
	d := run(t, walk, mote.Data("y", 0, 1, 0, 1, 25, 16, 17)).Diagnostics()
	if d.Sound || !strings.Contains(d.Verdict, `"seen" in iteration 4`) {
		t.Errorf("verdict: %s", d.Verdict)
	}
}
