package dist_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

func TestD1CertainCounts(t *testing.T) {
	for k, d := range map[float64][]dist.Univariate{0: {dist.Poisson(0), dist.Binomial(5, 0)}, 5: {dist.Binomial(5, 1)}} {
		for _, d := range d {
			if got := at(t, d.LogProb, k, 2); got[0] != 0 || got[1] != -inf {
				t.Errorf("%T has log mass %v at %v and 2, want 0 and -Inf", d, got, k)
			}
		}
	}
}

func TestD2DensityAtZero(t *testing.T) {
	expect(t, "LogNormal at 0", dist.LogNormal(0, 1).LogProb(vec.Of(0)), -inf, 0)
	expect(t, "Beta(1, 8) at 0", dist.Beta(1, 8).LogProb(vec.Of(0)), math.Log(8), 1e-14)
	expect(t, "Gamma(1, 3) at 0", dist.Gamma(1, 3).LogProb(vec.Of(0)), math.Log(3), 1e-14)
	expect(t, "Weibull(1, 3) at 0", dist.Weibull(1, 3).LogProb(vec.Of(0)), -math.Log(3), 1e-14)
	expect(t, "Gamma(2, 3) at 0", dist.Gamma(2, 3).LogProb(vec.Of(0)), -inf, 0)
}

func TestD3StudentTWithHugeDegreesOfFreedom(t *testing.T) {
	expect(t, "the log density", dist.StudentT(1e15, 0, 1).LogProb(vec.Of(1)), -1.418939, 5e-7)
}

func TestD4NormalUpperTail(t *testing.T) {
	expect(t, "the tail at 9", dist.Normal(0, 1).Survival(vec.Of(9)), 1.128588e-19, 5e-7)
}

func draws(t *testing.T, n int, d dist.Univariate) []float64 {
	t.Helper()
	return compute(t, n, func(r *vec.Rand, _ values) values { return values{d.Sample(r)} })[0]
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func TestD5BetaWithTinyShapes(t *testing.T) {
	xs := draws(t, 100_000, dist.Beta(0.001, 0.001))
	if i := slices.IndexFunc(xs, func(x float64) bool { return !(x > 0 && x < 1) }); i >= 0 {
		t.Errorf("a draw is %v", xs[i])
	}
	for _, point := range []float64{1e-300, 1e-100, 0.5, 1 - 1e-12} {
		expectMean(t, fmt.Sprint("the share below ", point), mapped(xs, func(x float64) float64 { return indicator(x < point) }), mathext.RegIncBeta(0.001, 0.001, point))
	}
}

func TestD6NormalTruncatedFarInItsTail(t *testing.T) {
	xs := draws(t, 100_000, dist.Truncated(dist.Normal(0, 1), 40, inf))
	if floats.Min(xs) < 40 || floats.Max(xs) > 41 {
		t.Errorf("the draws run from %v to %v", floats.Min(xs), floats.Max(xs))
	}
	expectMean(t, "the mean", xs, 40.024969)
}

func TestD7MissingElementOfANormal(t *testing.T) {
	d := dist.MultivariateNormal([]float64{0, 0}, sets{{1, 0.5}, {0.5, 1}})
	expect(t, "the log density", d.LogProb(vec.Vector(1, nan)), -1.418939, 5e-7)
}

// edgeTolerance allows for one ulp in a parameter of 1e12.
const edgeTolerance = 1e-10

// The answers are from the textbook formulae in 70-digit arithmetic.
func TestDensitiesAtExtremes(t *testing.T) {
	for _, c := range []struct {
		d       dist.Univariate
		x, want float64
	}{
		{dist.Poisson(1e12), 1000002000000.0, -16.73444875783603},
		{dist.Poisson(1e-300), 3, -2074.118343163869},
		{dist.Poisson(1e12), 1, -999999999972.369},
		{dist.Binomial(1e12, 0.3), 300001000000.0, -16.33507703870737},
		{dist.Binomial(1e12, 2e-12), 3, -1.7123179275472191},
		{dist.BinomialLogit(10, -1000), 3, -2995.212508257218},
		{dist.BinomialLogit(10, 50), 9, -47.69741490700596},
		{dist.BernoulliLogit(-1000), 1, -1000.0},
		{dist.CategoricalLogit(0, -1000), 1, -1000.0},
		{dist.Gamma(1e10, 3), 3333400000.0, -13.333245043048455},
		{dist.Gamma(1e-3, 1e-3), 5e-324, 736.7815452087971},
		{dist.Gamma(1e-300, 1), 2, -693.4686750787737},
		{dist.InverseGamma(1e10, 1), 1.00002e-10, 31.619871194041135},
		{dist.Beta(1e10, 3e10), 0.250004, 10.417457132034173},
		{dist.Beta(2, 1e15), 1e-15, 33.538776394910684},
		{dist.Beta(1e-3, 1e-3), 1e-300, 682.4838515533071},
		{dist.StudentT(1e15, 0, 1), 1, -1.4189385332046733},
		{dist.StudentT(1e-3, 0, 1), 1e+200, -468.5825846908368},
		{dist.Cauchy(0, 1), 1e+200, -922.1787670834676},
		{dist.NegativeBinomialMean(3, 1e15), 5, -2.294430299441498},
		{dist.NegativeBinomialMean(1e12, 2), 1000000000000.0, -28.24472675480966},
		{dist.BetaBinomial(1e12, 2, 3), 400000000000.0, -27.084056445549184},
		{dist.BetaBinomial(20, 1e12, 3e12), 4, -1.6623880793846908},
		{dist.VonMises(0, 1e12), 1e-06, 12.396572024759518},
		{dist.Logistic(0, 1), -1000, -1000.0},
	} {
		if got := at(t, c.d.LogProb, c.x)[0]; !near(got, c.want, 0, edgeTolerance) {
			t.Errorf("%T at %v has LogProb %v, want %v", c.d, c.x, got, c.want)
		}
	}
}

// The answers are from SciPy 1.18, or where it underflows, from exact sums.
func TestTailsAtExtremes(t *testing.T) {
	const below, above = 0, 1
	for _, c := range []struct {
		d    dist.LogCumulative
		x    float64
		side int
		want float64
	}{
		{dist.Normal(0, 1), 40, above, -804.6084420137539},
		{dist.Normal(0, 1), -37.01, below, -689.4009054173945},
		{dist.Normal(0, 1), 100000.0, above, -5000000012.431865},
		{dist.HalfNormal(1), 1e-20, below, -46.27749321252564},
		{dist.LogNormal(0, 1), 1e+30, above, -2391.008527534262},
		{dist.Gamma(2.5, 1), 300, above, -291.72401333888916},
		{dist.Gamma(50, 1), 0.001, below, -493.86651129285184},
		{dist.Gamma(1e-3, 1), 1e-300, below, -0.6901991342999299},
		{dist.Gamma(1e10, 1), 10000100000.0, above, -1.8410216450346824},
		{dist.Gamma(1e10, 1), 10001000000.0, above, -53.22795302973228},
		{dist.Beta(3, 400), 0.6, above, -356.2373526608638},
		{dist.Beta(2, 1e12), 3e-11, above, -26.566012795964852},
		{dist.StudentT(3, 0, 1), 1e+30, above, -207.13493493041952},
		{dist.StudentT(1e15, 0, 1), 9, above, -43.628149113330444},
		{dist.Cauchy(0, 1), 1e+200, above, -461.6617484846585},
		{dist.Gumbel(0, 1), 1000, above, -1000.0},
		{dist.Weibull(2, 1), 1e-200, below, -921.0340371976183},
		{dist.Logistic(0, 1), 1000, above, -1000.0},
		{dist.Laplace(0, 1), 1000, above, -1000.6931471805599},
		{dist.Poisson(2), 500, above, -2272.276335111247},
		{dist.Poisson(2000), 5, below, -1966.7804775698655},
		{dist.Poisson(1e12), 1000001000000.0, above, -1.8410224075768105},
		{dist.Binomial(2000, 0.5), 10, below, -1325.4072521068736},
		{dist.Binomial(1e12, 0.3), 299999000000.0, below, -4.230288971618089},
		{dist.BinomialLogit(10, -1000), 2, above, -2995.212508257218},
		{dist.NegativeBinomial(2.5, 0.3), 1000, above, -348.7537659384012},
		{dist.VonMises(0, 100), 2, above, -144.73715629502712},
	} {
		got := at(t, func(x vec.Value) vec.Value {
			logBelow, logAbove := c.d.LogTails(x)
			return values{logBelow, logAbove}[c.side]
		}, c.x)[0]
		if !near(got, c.want, 0, edgeTolerance) {
			t.Errorf("%T at %v has the log tail %v, want %v", c.d, c.x, got, c.want)
		}
	}
}

func TestMomentsThatDoNotExist(t *testing.T) {
	for _, c := range []struct {
		d              dist.Moments
		mean, variance float64
	}{
		{dist.Cauchy(0, 1), nan, nan}, {dist.HalfCauchy(1), inf, inf},
		{dist.StudentT(1, 3, 1), nan, nan}, {dist.StudentT(2, 3, 1), 3, inf},
		{dist.Pareto(1, 1), inf, inf}, {dist.Pareto(1, 2), 2, inf},
		{dist.InverseGamma(0.5, 1), inf, inf}, {dist.InverseGamma(1.5, 1), 2, inf},
	} {
		expect(t, fmt.Sprintf("the mean of %T", c.d), c.d.Mean(), c.mean, 0)
		expect(t, fmt.Sprintf("the variance of %T", c.d), c.d.Variance(), c.variance, 0)
	}
}
