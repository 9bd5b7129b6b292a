package mote_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/filters"
	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

// kalman returns the exact log evidence of walk, and its filtered and smoothed moments.
func kalman(ys []float64) (logEvidence float64, mean, variance, smoothed []float64) {
	m, v := 0.0, 0.0
	for _, y := range ys {
		v++
		logEvidence -= 0.5 * (math.Log(2*math.Pi*(v+1)) + (y-m)*(y-m)/(v+1))
		m, v = m+v/(v+1)*(y-m), v/(v+1)
		mean, variance = append(mean, m), append(variance, v)
	}
	smoothed = slices.Clone(mean)
	for t := len(ys) - 2; t >= 0; t-- {
		smoothed[t] += variance[t] / (variance[t] + 1) * (smoothed[t+1] - mean[t])
	}
	return logEvidence, mean, variance, smoothed
}

var track = []float64{1, 0, 2, 3.5, 2, -0.5}

// With 5 particles the log evidence is far too low on average, so only the evidence
// itself, from a scheme that is exactly unbiased, can pass.
func TestEvidenceIsUnbiasedUnderEveryScheme(t *testing.T) {
	long(t)
	const runs = 20_000
	exact, _, _, _ := kalman(track[:4])
	program := must(mote.Compile(walk))
	for _, scheme := range []mote.Scheme{mote.Systematic, mote.Stratified, mote.Residual, mote.Multinomial} {
		for _, threshold := range []float64{0.5, 1} {
			ratios, logs := make([]float64, runs), make([]float64, runs)
			for i := range ratios {
				res := must(program.Run(t.Context(), mote.Data("y", track[:4]...), mote.Particles(5), mote.Seed(uint64(i)),
					mote.Resampling(scheme), mote.ResampleBelow(threshold), mote.RescueBudget(0)))
				logs[i] = res.LogEvidence() - exact
				ratios[i] = math.Exp(logs[i])
			}
			mean, sd := stat.MeanStdDev(ratios, nil)
			near(t, fmt.Sprintf("scheme %d below %v: mean evidence over the exact", scheme, threshold), mean, 1, sigmas*sd/math.Sqrt(runs))
			if bias := stat.Mean(logs, nil); bias > -0.3 {
				t.Errorf("the log evidence has a bias of only %.2f: the test is too easy", bias)
			}
		}
	}
}

func TestFilteredMarginalsAndPaths(t *testing.T) {
	const effective = 20_000
	logEvidence, mean, variance, smoothed := kalman(track)
	res := run(t, walk, many, mote.Data("y", track...), mote.KeepMarginals("x"), mote.KeepPaths("x"))
	near(t, "log evidence", res.LogEvidence(), logEvidence, sigmas/math.Sqrt(effective/4))
	steps, paths := must(res.Filtered("x")), must(res.Paths("x"))
	if len(steps) != len(track) {
		t.Fatalf("%d marginals", len(steps))
	}
	for i, step := range steps {
		near(t, fmt.Sprint("filtered mean ", i), step.Mean(), mean[i], sigmas/math.Sqrt(effective))
		near(t, fmt.Sprint("filtered sd ", i), step.SD(), math.Sqrt(variance[i]), sigmas/math.Sqrt(effective))
		near(t, fmt.Sprint("smoothed mean ", i), mat.Dot(paths.ColView(i), res.Weights()), smoothed[i], sigmas/math.Sqrt(effective/10))
	}

	plain := run(t, walk, many, mote.Data("y", track...))
	if plain.LogEvidence() != res.LogEvidence() || !mat.Equal(must(plain.Vector("x")), paths.ColView(len(track)-1)) {
		t.Error("keeping more changes the run")
	}
	_, err := plain.Paths("x")
	wantError(t, err, mote.ErrArgument, "KeepPaths")
	_, err = plain.Filtered("x")
	wantError(t, err, mote.ErrArgument, "KeepMarginals")
}

func slingshot(steps int) func(*mote.Model) {
	return func(m *mote.Model) {
		probe := physics.Body{Position: vec.Vector(0, 0), Velocity: m.SampleVector("v", dist.IID(2, dist.Normal(0, 3)))}
		planet := physics.Body{Position: vec.Vector(5, 3), GM: vec.Of(30)}
		end := physics.Leapfrog([]physics.Body{probe, planet}, 5.98/float64(steps), steps, 0.5).End()[0].Position
		m.ObserveVector("seen", dist.MultivariateNormal(end, [][]float64{{1, 0}, {0, 1}}), vec.Vector(8, 1))
	}
}

func TestOneSeedGivesTheSameBits(t *testing.T) {
	backends := backend.Available()
	if testing.Short() { // the interpreter crawls under the race detector
		backends = backends[:1]
	}
	for name, c := range map[string]struct {
		model func(*mote.Model)
		site  string
		opts  []mote.Option
	}{
		"filter":     {filters.Volatility, "x", []mote.Option{mote.Data("y", simulateVolatility(30)...), mote.Resampling(mote.Stratified)}},
		"loop":       {slingshot(50), "v", nil},
		"rescue":     {lunar(0.5), "angle", []mote.Option{mote.Particles(2500)}},
		"waste-free": {lunar(0.01), "angle", []mote.Option{mote.WasteFree(20)}},
	} {
		opts := append([]mote.Option{mote.Particles(5003)}, c.opts...)
		want := run(t, c.model, append(opts, mote.Workers(1), mote.Backend(backends[len(backends)-1].Name()))...)
		for _, b := range backends {
			for _, workers := range []int{2, 7} {
				got := run(t, c.model, append(opts, mote.Workers(workers), mote.Backend(b.Name()))...)
				if got.LogEvidence() != want.LogEvidence() || !mat.Equal(got.Weights(), want.Weights()) ||
					!mat.Equal(must(got.Matrix(c.site)), must(want.Matrix(c.site))) || got.Summary().String() != want.Summary().String() {
					t.Errorf("%s differs on %s with %d workers", name, b.Name(), workers)
				}
			}
		}
		if run(t, c.model, append(opts, mote.Seed(2))...).LogEvidence() == want.LogEvidence() {
			t.Errorf("%s does not depend on the seed", name)
		}
	}
}

func TestOneProgramRunsOnManyDataSetsAtOnce(t *testing.T) {
	var traces atomic.Int32
	program := must(mote.Compile(func(m *mote.Model) { traces.Add(1); walk(m) }))
	var group sync.WaitGroup
	for length := range len(track) + 1 {
		group.Go(func() {
			data := mote.Data("y", track[:length]...)
			got, want := must(program.Run(t.Context(), data)), run(t, walk, data)
			exact, _, _, _ := kalman(track[:length])
			near(t, "log evidence beside a run of its own", got.LogEvidence(), want.LogEvidence(), 0)
			near(t, "log evidence", got.LogEvidence(), exact, sigmas*0.05)
		})
	}
	if group.Wait(); traces.Load() != 1 {
		t.Errorf("traced %d times", traces.Load())
	}
}

func TestCancellationEndsAnyLongRun(t *testing.T) {
	const endless = 2_000_000_000
	for name, model := range map[string]func(*mote.Model){
		"loop": slingshot(endless),
		"scan": func(m *mote.Model) {
			m.Scan(vec.Of(endless), vec.Vector(0), func(_ vec.Value, s []vec.Value) []vec.Value {
				return []vec.Value{m.Sample("x", dist.Normal(s[0], 1))}
			})
		},
		"empty plate": func(m *mote.Model) { m.Plate(vec.Of(endless), func(vec.Value) {}) },
		"Go function": func(m *mote.Model) {
			m.Deterministic("y", vec.Call(func(x float64) float64 { time.Sleep(time.Millisecond); return x }, standard(m)))
		},
	} {
		for _, b := range backend.Available() {
			before := runtime.NumGoroutine()
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
			res, err := mote.Run(ctx, model, mote.Backend(b.Name()), mote.Particles(1_000_000))
			cancel()
			if res != nil || !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s on %s: got %v", name, b.Name(), err)
			}
			for tries := 0; runtime.NumGoroutine() > before; tries++ {
				if time.Sleep(time.Millisecond); tries > 5000 {
					t.Fatalf("%s on %s left a goroutine behind", name, b.Name())
				}
			}
		}
	}
}

// allocated returns the bytes that f allocates, with no memory left over from before.
func allocated(f func()) float64 {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestBadOptionsAreRefusedBeforeAnyAllocation(t *testing.T) {
	program, data := must(mote.Compile(walk)), mote.Data("y", make([]float64, 100_000)...)
	for _, c := range []struct {
		opts  []mote.Option
		kind  error
		cause string
	}{
		{[]mote.Option{data, mote.Particles(0)}, mote.ErrArgument, "at least 1"},
		{[]mote.Option{data, mote.Particles(-5)}, mote.ErrArgument, "at least 1"},
		{[]mote.Option{data, mote.Particles(math.MaxInt)}, mote.ErrLimit, "limit"},
		{[]mote.Option{data, mote.Particles(1_000_000_000)}, mote.ErrLimit, "GiB"},
		{[]mote.Option{data, mote.Particles(100_000), mote.KeepPaths("x")}, mote.ErrLimit, "GiB"},
		{[]mote.Option{data, mote.MemoryLimit(100_000)}, mote.ErrLimit, "MemoryLimit"},
		{[]mote.Option{data, mote.Workers(0)}, mote.ErrArgument, "Workers"},
		{[]mote.Option{data, mote.ResampleBelow(math.NaN())}, mote.ErrArgument, "ResampleBelow"},
		{[]mote.Option{data, mote.Resampling(9)}, mote.ErrArgument, "scheme"},
		{[]mote.Option{data, mote.Backend("abacus")}, mote.ErrArgument, "portable"},
		{[]mote.Option{data, mote.WasteFree(1000)}, mote.ErrArgument, "from 4 to 78"},
		{[]mote.Option{data, mote.KeepPaths("seen")}, mote.ErrArgument, `"seen"`},
		{[]mote.Option{data, mote.Data("Y", 1)}, mote.ErrArgument, `"Y"`},
		{nil, mote.ErrArgument, "Data option"},
	} {
		var err error
		if bytes := allocated(func() { _, err = program.Run(t.Context(), c.opts...) }); bytes > 100_000 {
			t.Errorf("%v: %.0f bytes were allocated first", err, bytes)
		}
		wantError(t, err, c.kind, c.cause)
	}
}

func TestMemoryLimitHoldsForArraysToo(t *testing.T) {
	_, err := mote.Run(t.Context(), func(m *mote.Model) {
		x, _ := physics.Trajectory(standard(m), 1, 1, 1_000_000_000)
		m.DeterministicArray("path", x)
	})
	wantError(t, err, mote.ErrLimit, "MemoryLimit")
}

func TestMemoryDoesNotGrowWithSteps(t *testing.T) {
	const n = 50_000
	for _, steps := range []int{30, 600} {
		program := must(mote.Compile(slingshot(steps)))
		must(program.Run(t.Context(), mote.RescueBudget(0), mote.Particles(64)))
		if each := allocated(func() { must(program.Run(t.Context(), mote.Particles(n))) }) / n; each > 100 {
			t.Errorf("%d steps take %.0f bytes a particle", steps, each)
		}
	}
}

func TestProgressReachesTheEnd(t *testing.T) {
	var done []float64
	run(t, walk, mote.Data("y", track...), mote.OnProgress(func(p mote.Progress) {
		if done = append(done, p.Done); p.Site != "seen" || p.ESS < 1 || p.Temperature != 1 {
			t.Errorf("progress %+v", p)
		}
	}))
	if len(done) != len(track) || !slices.IsSorted(done) || done[0] > 0.4 || done[len(done)-1] != 1 {
		t.Errorf("done %v", done)
	}
}
