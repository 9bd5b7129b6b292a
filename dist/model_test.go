package dist_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

// A sharp likelihood makes the engine move each sample within its support, which
// needs Sample, LogProb and Support to agree. Each evidence is known exactly.
func TestPriorsUnderSharpLikelihoods(t *testing.T) {
	const sd = 1e-4
	scalar := func(d dist.Univariate, y float64) func(*mote.Model) {
		return func(m *mote.Model) { m.Observe("y", dist.Normal(m.Sample("x", d), sd), y) }
	}
	for name, c := range map[string]struct {
		model       func(*mote.Model)
		logEvidence float64
	}{
		"Gamma":     {scalar(dist.Gamma(0.5, 2), 1), distuv.Gamma{Alpha: 0.5, Beta: 2}.LogProb(1)},
		"Truncated": {scalar(dist.Truncated(dist.Exponential(1), 1000, 1002), 1001), -1 - math.Log(1-math.Exp(-2))},
		"Poisson":   {scalar(dist.Poisson(1e4), 10200), distuv.Poisson{Lambda: 1e4}.LogProb(10200) + distuv.Normal{Sigma: sd}.LogProb(0)},
		"Dirichlet": {func(m *mote.Model) {
			m.ObserveVector("y", dist.Multinomial(1e6, m.SampleVector("p", dist.Dirichlet(1, 1, 1))...), vec.Vector(2e5, 3e5, 5e5))
		}, -math.Log((1e6 + 1) * (1e6 + 2) / 2)},
		"LKJ": {func(m *mote.Model) {
			m.Observe("y", dist.Normal(m.SampleVector("R", dist.LKJ(3, 2))[7], sd), 0.6)
		}, distuv.Beta{Alpha: 2.5, Beta: 2.5}.LogProb(0.8) - math.Ln2},
	} {
		t.Run(name, func(t *testing.T) {
			const runs = 20
			ratios := make([]float64, runs)
			for seed := range ratios {
				res, err := mote.Run(t.Context(), c.model, mote.Particles(2000), mote.Seed(uint64(seed)))
				if err != nil {
					t.Fatal(err)
				}
				ratios[seed] = math.Exp(res.LogEvidence() - c.logEvidence)
			}
			expectMean(t, "the evidence over its true value", ratios, 1)
			if spread := stat.StdDev(ratios, nil); spread > 0.5 {
				t.Errorf("the evidence varies by %v of itself", spread)
			}
		})
	}
}
