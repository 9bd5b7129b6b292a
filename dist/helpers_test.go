package dist_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mote/mote/vec"
)

var inf, nan = math.Inf(1), math.NaN()

type values = []vec.Value

// compute is vec.Draw with a fixed seed, where an error ends the test.
func compute(t testing.TB, n int, f func(r *vec.Rand, x values) values, columns ...[]float64) [][]float64 {
	t.Helper()
	out, err := vec.Draw(t.Context(), n, 1, f, columns...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// at returns f at each of xs, in compiled code.
func at(t testing.TB, f func(vec.Value) vec.Value, xs ...float64) []float64 {
	t.Helper()
	return compute(t, len(xs), func(_ *vec.Rand, x values) values { return values{f(x[0])} }, xs)[0]
}

// numbers returns what each Value is in one particle.
func numbers(t testing.TB, xs ...vec.Value) []float64 {
	t.Helper()
	return slices.Concat(compute(t, 1, func(*vec.Rand, values) values { return xs })...)
}

// near reports whether got is want, within an absolute and a relative tolerance.
func near(got, want, absolute, relative float64) bool {
	return got == want || math.IsNaN(got) && math.IsNaN(want) ||
		!math.IsInf(want, 0) && math.Abs(got-want) <= absolute+relative*math.Abs(want)
}

// expect checks a Value to a relative tolerance.
func expect(t testing.TB, what string, v vec.Value, want, relative float64) {
	t.Helper()
	if got := numbers(t, v)[0]; !near(got, want, 0, relative) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// expectInvalid checks that f is an error with the given cause.
func expectInvalid(t testing.TB, cause string, f func(r *vec.Rand, x values) values, columns ...[]float64) {
	t.Helper()
	if _, err := vec.Draw(t.Context(), 1, 1, f, columns...); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("with inputs %v the error is %v, want one with %q", columns, err, cause)
	}
}

func expectInvalidValue(t testing.TB, cause string, v vec.Value) {
	t.Helper()
	expectInvalid(t, cause, func(*vec.Rand, values) values { return values{v} })
}

// expectMean checks the mean of a sample to five standard errors.
func expectMean(t testing.TB, what string, sample []float64, want float64) {
	t.Helper()
	offsets := slices.Clone(sample)
	floats.AddConst(-want, offsets)
	mean, sd := stat.MeanStdDev(offsets, nil)
	if se := sd / math.Sqrt(float64(len(sample))); !near(mean, 0, 5*se+1e-12*math.Abs(want), 0) {
		t.Errorf("%s of the draws is %v ± %v, want %v", what, mean+want, se, want)
	}
}

// expectCounts is a chi-squared test with a false alarm in a million. below holds the
// probability up to the end of each bin.
func expectCounts(t testing.TB, counts, below []float64) {
	t.Helper()
	n, statistic, bins := floats.Sum(counts), 0.0, 0.0
	var count, start float64
	for i, p := range below {
		count += counts[i]
		if expected := n * (p - start); expected >= 20 && n*(1-p) >= 20 || i == len(counts)-1 {
			statistic, bins = statistic+(count-expected)*(count-expected)/expected, bins+1
			count, start = 0, p
		}
	}
	if bins > 1 && !(distuv.ChiSquared{K: bins - 1}.Survival(statistic) > 1e-6) {
		t.Errorf("the draws give chi-squared %v in %v bins", statistic, bins)
	}
}

func mapped[X, Y any](xs []X, f func(X) Y) []Y {
	ys := make([]Y, len(xs))
	for i, x := range xs {
		ys[i] = f(x)
	}
	return ys
}

// repeated returns a column of n copies for each number.
func repeated(n int, xs []float64) [][]float64 {
	return mapped(xs, func(x float64) []float64 { return slices.Repeat([]float64{x}, n) })
}

func lgamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}
