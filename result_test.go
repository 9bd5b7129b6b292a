package mote_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

func TestStatisticsAgreeWithGonum(t *testing.T) {
	res := run(t, lunar(5), mote.Particles(4321))
	m, w := must(res.Marginal("angle")), res.Weights().RawVector().Data
	x := slices.Clone(m.Values().RawVector().Data)
	mean, sd := stat.PopMeanStdDev(x, w)
	near(t, "total weight", floats.Sum(w), 1, 1e-12)
	near(t, "ESS", res.ESS(), 1/floats.Dot(w, w), 1e-8)
	near(t, "mean", m.Mean(), mean, 1e-13)
	near(t, "sd", m.SD(), sd, 1e-13)
	near(t, "log of the total weight", floats.LogSumExp(res.LogWeights().RawVector().Data), 0, 1e-12)
	if least := mat.Min(res.LogWeights()); least > -750 || math.IsInf(least, 0) {
		t.Errorf("the least log weight is %v, want one that underflows and is finite", least)
	}

	speed := must(res.Vector("speed")).RawVector().Data
	product := floats.MulTo(make([]float64, len(x)), x, speed)
	near(t, "expectation", must(res.Expectation(func(x []float64) float64 { return x[0] * x[1] }, "angle", "speed")), floats.Dot(product, w), 1e-11)

	p := must(res.Probability(func(x []float64) bool { return x[0] <= 0.6 }, "angle"))
	w = slices.Clone(w)
	stat.SortWeighted(x, w)
	near(t, "probability", p, stat.CDF(0.6, stat.Empirical, x, w), 1e-12)
	for _, p := range []float64{0.01, 0.3, 0.5, 0.99} {
		near(t, fmt.Sprint("quantile ", p), must(m.Quantiles(p))[0], stat.Quantile(p, stat.Empirical, x, w), 0)
	}
}

func TestMomentsAtExtremeScales(t *testing.T) {
	for _, scale := range []float64{1e-250, 1e250} {
		res := run(t, func(m *mote.Model) { m.Deterministic("y", standard(m).Scale(scale)) })
		x, y := must(res.Marginal("x")), must(res.Marginal("y"))
		near(t, "scaled mean", y.Mean()/scale, x.Mean(), 1e-12)
		near(t, "scaled sd", y.SD()/scale, x.SD(), 1e-12)
	}
	res := run(t, func(m *mote.Model) {
		x := standard(m)
		m.Factor("huge", x.Scale(0).Shift(-1e300))
		m.Deterministic("inf", vec.Where(vec.Greater(x, 1), math.Inf(1), x))
		m.Deterministic("constant", vec.Of(0.1))
	})
	near(t, "log evidence", res.LogEvidence()/1e300, -1, 1e-12)
	if s := res.Summary(); strings.Contains(s.String()+res.Diagnostics().String(), "NaN") || s.Rows[2].Mean != 0.1 || s.Rows[2].SD != 0 {
		t.Errorf("summary:\n%v", s)
	}
}

// Hard case M9.
func TestSparklineShowsMassInAnyBin(t *testing.T) {
	const bins = 16
	for bin := range bins {
		row := run(t, func(m *mote.Model) {
			x := m.Sample("x", dist.Uniform(0, bins))
			m.Factor("peak", vec.Where(vec.Between(x, float64(bin)+0.4, float64(bin)+0.6), math.Log(0.98/0.2), math.Log(0.02/15.8)))
		}, many).Summary().Rows[0]
		at := int((float64(bin) + 0.5 - row.From) / (row.To - row.From) * bins)
		line := []rune(row.Sparkline())
		if line[min(at, bins-1)] != '█' || strings.Count(row.Sparkline(), "▁") < bins-2 {
			t.Errorf("mass in bin %d is drawn as %q", bin, row.Sparkline())
		}
	}
}

func TestSummaryCountsCopiesOnce(t *testing.T) {
	s := run(t, func(m *mote.Model) {
		x := standard(m)
		m.Observe("seen", dist.Normal(x, 0.1), 0)
		m.Sample("coin", dist.Categorical(1, 1))
		m.Deterministic("late\x1b[2J", x.Scale(2))
	}).Summary()
	x, coin, late := s.Rows[0], s.Rows[1], s.Rows[2]
	near(t, "ESS of the weights", s.ESS, 10_000, 1e-6)
	near(t, "ESS of x", x.ESS, 1400, 150) // sqrt(2.01) / 10.1 of the particles
	near(t, "ESS of a function of x", late.ESS, x.ESS, 1e-6)
	near(t, "ESS of a fresh coin", coin.ESS, 10_000, 1e-6)
	if x.Distinct > 2500 || coin.Distinct != 2 || len(coin.Histogram) != 2 || strings.Contains(s.String(), "\x1b") {
		t.Errorf("summary:\n%q", s)
	}
}

func TestResampleGivesEqualWeights(t *testing.T) {
	res := run(t, walk, mote.Data("y", track...), mote.KeepPaths("x"))
	for _, n := range []int{1, 777, 50_000} {
		draws := must(res.Resample(n))
		x, want := must(draws.Marginal("x")), must(res.Marginal("x"))
		if draws.Len() != n || mat.Max(draws.Weights()) != 1/float64(n) || draws.LogEvidence() != res.LogEvidence() ||
			!mat.Equal(must(draws.Paths("x")).ColView(len(track)-1), x.Values()) {
			t.Errorf("%d draws: %v", n, draws.Summary())
		}
		near(t, "mean", x.Mean(), want.Mean(), sigmas*want.SD()/math.Sqrt(float64(n)))
	}
	_, err := res.Resample(0)
	wantError(t, err, mote.ErrArgument, "at least 1")
}

func TestNamesAndTheirErrors(t *testing.T) {
	res := run(t, func(m *mote.Model) {
		z := m.SampleVector("z", dist.IID(3, dist.Normal(0, 1)))
		m.Deterministic("sum", vec.Sum(z...))
		m.Plate(vec.Of(0), func(vec.Value) { m.Sample("none", dist.Normal(0, 1)) })
	})
	all := must(res.Matrix("sum", "z"))
	if !mat.Equal(all.ColView(3), must(res.Vector("z[2]"))) || !slices.Equal(res.Names(), []string{"z", "sum", "none"}) {
		t.Error("names and columns do not match")
	}
	for name, cause := range map[string]string{"Z": "no site", "z": "3 elements", "z[3]": "3 elements", "sum[0]": "no site", "none": "no iterations"} {
		_, err := res.Vector(name)
		wantError(t, err, mote.ErrArgument, cause)
	}
	_, err := must(res.Marginal("sum")).Quantiles(1.5)
	wantError(t, err, mote.ErrArgument, "1.5")
	_, err = res.Expectation(func(x []float64) float64 { return x[5] }, "z")
	wantError(t, err, mote.ErrInvalid, "out of range")
	_, err = res.Expectation(func(x []float64) float64 { return math.Sqrt(x[0]) }, "sum")
	wantError(t, err, mote.ErrInvalid, "NaN", "sum")
}

func TestReleaseRecyclesOnlyWhatNothingElseHolds(t *testing.T) {
	program := must(mote.Compile(func(m *mote.Model) {
		m.Observe("y", dist.Normal(m.Deterministic("same", standard(m)), 1), 1)
	}))
	again := func(seed uint64) *mote.Result { return must(program.Run(t.Context(), mote.Seed(seed))) }
	first, second := again(1), again(1)
	want := must(first.Mean("x"))
	marginal, draws := must(first.Marginal("x")), must(second.Resample(10_000))
	wantOfDraws := must(draws.Resample(10_000))
	first.Release()
	second.Release()
	for seed := range uint64(10) {
		res := again(seed % 2)
		if got := must(res.Mean("same")); (got == want) != (seed%2 == 1) {
			t.Errorf("run %d in recycled memory has mean %v; seed 1 gave %v", seed, got, want)
		}
		res.Release()
		res.Release()
	}
	near(t, "mean of an earlier marginal", marginal.Mean(), want, 0)
	near(t, "mean of earlier draws", must(wantOfDraws.Mean("x")), must(must(again(1).Resample(10_000)).Mean("x")), 1e-12)
	_, err := first.Mean("x")
	wantError(t, err, mote.ErrArgument, "released")
}
