package dist_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

// check tries a property on many seeded cases at once, since compiling costs far more
// than computing. The property returns two Values that must be equal.
func check(t *testing.T, tolerance float64, property func(x values) (got, want vec.Value), generators ...*rapid.Generator[float64]) {
	t.Helper()
	const cases = 2000
	columns := make(sets, len(generators))
	for k, g := range generators {
		for i := range cases {
			columns[k] = append(columns[k], g.Example(k*cases+i))
		}
	}
	out := compute(t, cases, func(_ *vec.Rand, x values) values {
		got, want := property(x)
		return values{got, want}
	}, columns...)
	for i, got := range out[0] {
		if want := out[1][i]; math.IsNaN(want) || !near(got, want, tolerance, tolerance) {
			t.Fatalf("for %v, got %v, want %v", mapped(columns, func(c []float64) float64 { return c[i] }), got, want)
		}
	}
}

// decades generates numbers from 10^lo to 10^hi. Scrambling spreads out the small
// integers that rapid favours.
func decades(lo, hi float64) *rapid.Generator[float64] {
	return rapid.Map(rapid.IntRange(0, 1<<16), func(i int) float64 { return math.Pow(10, lo+(hi-lo)*float64(uint16(i*40503))/(1<<16)) })
}

func wholeNumbers(most int) *rapid.Generator[float64] {
	return rapid.Map(rapid.IntRange(0, most), func(i int) float64 { return float64(i) })
}

func logCDF(d dist.LogCumulative, x vec.Value) vec.Value {
	below, _ := d.LogTails(x)
	return below
}

func TestQuantileInvertsCDFForAnyShapes(t *testing.T) {
	for name, build := range map[string]func(a, b vec.Value) dist.Invertible{
		"Gamma":        func(a, b vec.Value) dist.Invertible { return dist.Gamma(a, b) },
		"InverseGamma": func(a, b vec.Value) dist.Invertible { return dist.InverseGamma(a, b) },
		"Beta":         func(a, b vec.Value) dist.Invertible { return dist.Beta(a, b.Add(a).Shift(1)) },
		"StudentT":     func(a, b vec.Value) dist.Invertible { return dist.StudentT(a, 0, b) },
	} {
		t.Run(name, func(t *testing.T) {
			check(t, 1e-9, func(x values) (_, _ vec.Value) {
				d := build(x[0], x[1])
				return vec.Log(d.CDF(d.Quantile(x[2]))), vec.Log(x[2])
			}, decades(-0.5, 9), decades(-3, 9), decades(-20, 0))
		})
	}
}

func TestGammaRecurrence(t *testing.T) {
	// P(a, x) = P(a + 1, x) + xᵃ·e⁻ˣ/a!, on both sides of every change of method.
	check(t, 1e-11, func(x values) (_, _ vec.Value) {
		a, next := x[0], dist.Gamma(x[0].Shift(1), 1)
		point := a.Mul(vec.Exp(x[1].Div(vec.Sqrt(a.Shift(1)))))
		return logCDF(dist.Gamma(a, 1), point), vec.LogSumExp(logCDF(next, point), next.LogProb(point))
	}, decades(-3, 6), rapid.Float64Range(-12, 12))
}

func TestBinomialIsASumOfTrials(t *testing.T) {
	check(t, 1e-11, func(x values) (_, _ vec.Value) {
		n, p := x[0].Add(x[1]), x[2].Scale(0.999)
		fewer := dist.Binomial(n, p)
		return logCDF(dist.Binomial(n.Shift(1), p), x[0]),
			vec.LogSumExp(logCDF(fewer, x[0].Shift(-1)), fewer.LogProb(x[0]).Add(vec.Log1p(p.Neg())))
	}, wholeNumbers(2000), wholeNumbers(2000), decades(-2, 0))
}

func TestDensitiesAgreeWithLgammaForModerateParameters(t *testing.T) {
	check(t, 1e-11, func(x values) (_, _ vec.Value) {
		a, b, p := x[0], x[1], x[2].Scale(0.999)
		return dist.Beta(a, b).LogProb(p), vec.Sum(a.Shift(-1).Mul(vec.Log(p)), b.Shift(-1).Mul(vec.Log1p(p.Neg())),
			vec.Lgamma(a.Add(b)).Sub(vec.Lgamma(a)).Sub(vec.Lgamma(b)))
	}, decades(-10, 3), decades(-10, 3), decades(-5, 0))
}

func TestTruncatedExponentialHasNoMemory(t *testing.T) {
	check(t, 1e-9, func(x values) (_, _ vec.Value) {
		d := dist.Exponential(1)
		return dist.Truncated(d, x[0], inf).Quantile(x[1]).Sub(x[0]), d.Quantile(x[1])
	}, decades(-3, 5), rapid.Float64Range(0, 0.999))
}
