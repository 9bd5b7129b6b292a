package mote_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

// noisy sees x through unit noise. Given three values with a sum of 4, x is N(1, 0.5).
func noisy(m *mote.Model) {
	x := standard(m)
	m.ObserveColumn("y", m.Data("y"), func(vec.Value) dist.Univariate { return dist.Normal(x, 1) })
}

var threeSeen = mote.Data("y", 1, 2.5, math.NaN(), 0.5)

func TestPriorAndPosteriorPredictive(t *testing.T) {
	prior := run(t, mote.Predictive(noisy), many, threeSeen)
	near(t, "log evidence", prior.LogEvidence(), 0, 0)
	moments(t, prior, "y[2]", 0, math.Sqrt2, prior.ESS())

	posterior := run(t, noisy, many, threeSeen)
	predicted := must(posterior.Simulate(t.Context(), noisy))
	moments(t, predicted, "y[2]", 1, math.Sqrt(1.25), posterior.ESS())
	covariance := must(predicted.Expectation(func(y []float64) float64 { return (y[0] - 1) * (y[3] - 1) }, "y"))
	near(t, "covariance of two predictions", covariance, 0.25, sigmas*1.3/math.Sqrt(posterior.ESS()))
	if !mat.Equal(must(predicted.Vector("x")), must(posterior.Vector("x"))) || !mat.EqualApprox(predicted.Weights(), posterior.Weights(), 1e-18) ||
		predicted.LogEvidence() != posterior.LogEvidence() {
		t.Error("simulating changes the particles")
	}
	if _, columns := must(must(posterior.Simulate(t.Context(), noisy, mote.Data("y", 0, 0))).Matrix("y")).Dims(); columns != 2 {
		t.Errorf("%d predictions for 2 new rows", columns)
	}
}

func TestForecastsFromAFilter(t *testing.T) {
	_, mean, variance, _ := kalman(track)
	last, data := len(track)-1, mote.Data("y", track...)
	res := run(t, walk, many, data)
	_, err := res.Simulate(t.Context(), walk)
	wantError(t, err, mote.ErrModel, `KeepPaths("x")`)

	// From the last state alone, and by running the same model past the end of its path.
	ahead := must(res.Simulate(t.Context(), func(m *mote.Model) { m.Sample("later", dist.Normal(standard(m), math.Sqrt(3))) }))
	moments(t, ahead, "later", mean[last], math.Sqrt(variance[last]+3), 10_000)
	longer := mote.Data("y", make([]float64, len(track)+3)...)
	ahead = must(run(t, walk, many, data, mote.KeepPaths("x")).Simulate(t.Context(), walk, longer))
	moments(t, ahead, "x", mean[last], math.Sqrt(variance[last]+3), 10_000)
	moments(t, ahead, "seen", mean[last], math.Sqrt(variance[last]+4), 10_000)
}

func TestFixedSitesAreConstants(t *testing.T) {
	res := run(t, mote.Fix(noisy, "x", 1), threeSeen)
	near(t, "log evidence", res.LogEvidence(), -1.25-1.5*math.Log(2*math.Pi), 1e-12)

	res = run(t, mote.Fix(walk, "x", 1, 0, 3), mote.Data("y", 1, 0, 2))
	near(t, "log evidence of a fixed path", res.LogEvidence(), -0.5-1.5*math.Log(2*math.Pi), 1e-12)

	_, err := mote.Run(t.Context(), mote.Fix(noisy, "typo", 1), threeSeen)
	wantError(t, err, mote.ErrModel, "typo")
	_, err = mote.Run(t.Context(), mote.Fix(noisy, "x", 1, 2), threeSeen)
	wantError(t, err, mote.ErrModel, "gives 2 values")
	_, err = mote.Run(t.Context(), mote.Fix(walk, "x", 1, 2), threeSeen)
	wantError(t, err, mote.ErrInvalid, "one value for each")
}

func TestSampleFromAnUnnormalisedTarget(t *testing.T) {
	res := run(t, func(m *mote.Model) {
		m.SampleFrom("x", dist.Normal(0, 3), func(x vec.Value) vec.Value { return x.Shift(-1).Square().Scale(-2) })
	}, many)
	moments(t, res, "x", 1, 0.5, res.ESS())
	near(t, "log of the target's integral", res.LogEvidence(), 0.5*math.Log(math.Pi/2), sigmas/math.Sqrt(res.ESS()))
}
