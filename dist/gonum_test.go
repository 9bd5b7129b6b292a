package dist_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

func gonumGamma(shape vec.Value) dist.GonumDist {
	return dist.Gonum(dist.Positive(), func(p []float64, src rand.Source) distuv.Gamma {
		return distuv.Gamma{Alpha: p[0], Beta: 2, Src: src}
	}, shape)
}

func TestGonumAgreesWithTheNativeFamily(t *testing.T) {
	all := func(d interface {
		dist.Invertible
		dist.Moments
	}, x vec.Value) values {
		return values{d.LogProb(x), d.CDF(x), d.Survival(x), d.Quantile(vec.Of(0.3)), d.Mean(), d.Variance()}
	}
	xs := []float64{0.5, 4, -1, inf, nan}
	out := compute(t, len(xs), func(_ *vec.Rand, x values) values {
		return append(all(gonumGamma(x[1]), x[0]), all(dist.Gamma(x[1], 2), x[0])...)
	}, xs, []float64{2, 3, 4, 5, 6})
	for k, got := range out[:6] {
		if !slices.EqualFunc(got, out[6+k], func(a, b float64) bool { return near(a, b, 0, 1e-12) }) {
			t.Errorf("method %d gives %v, want %v", k, got, out[6+k])
		}
	}
}

func TestGonumDrawsFollowFromTheSeed(t *testing.T) {
	for name, d := range map[string]dist.GonumDist{
		"by Rand": gonumGamma(vec.Of(3)),
		"with the source forgotten": dist.Gonum(dist.Positive(), func([]float64, rand.Source) distuv.Exponential {
			return distuv.Exponential{Rate: 1 / 1.5}
		}),
		"with no Rand": dist.Gonum(dist.Reals(), func([]float64, rand.Source) distuv.Logistic { return distuv.Logistic{Mu: 1.5, S: 1} }),
	} {
		xs := draws(t, 20_000, d)
		expectMean(t, "the mean "+name, xs, 1.5)
		if !slices.Equal(xs, draws(t, len(xs), d)) {
			t.Errorf("draws %s differ between runs", name)
		}
	}
}

func TestGonumCanBeTruncated(t *testing.T) {
	d := dist.Gonum(dist.Integers(0, inf), func(_ []float64, src rand.Source) distuv.Poisson { return distuv.Poisson{Lambda: 1, Src: src} })
	expectMean(t, "the mean", draws(t, 5000, dist.Truncated(d, 1, inf)), 1/(1-1/math.E))
}

func TestGonumMisuse(t *testing.T) {
	unseeded := dist.Gonum(dist.Integers(0, inf), func([]float64, rand.Source) distuv.Poisson { return distuv.Poisson{Lambda: 1} })
	expectInvalid(t, "must draw from the source", func(r *vec.Rand, _ values) values { return values{unseeded.Sample(r)} })
	expectInvalidValue(t, "has no Quantile method", unseeded.Quantile(vec.Of(0.5)))
	expectInvalidValue(t, "Gonum: the parameters", gonumGamma(vec.Of(nan)).LogProb(vec.Of(-1)))
}
