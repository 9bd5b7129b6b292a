package mote_test

import (
	"fmt"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

// Hard case C7.
func TestSprinklerNetwork(t *testing.T) {
	res := run(t, func(m *mote.Model) {
		cloudy := m.Sample("cloudy", dist.Bernoulli(0.5))
		rain := m.Sample("rain", dist.BernoulliTable([]float64{0.2, 0.8}, cloudy))
		sprinkler := m.Sample("sprinkler", dist.BernoulliTable([]float64{0.5, 0.1}, cloudy))
		m.Observe("wet", dist.BernoulliTable([][]float64{{0, 0.9}, {0.9, 0.99}}, rain, sprinkler), 1)
	}, many)
	near(t, "P(rain)", must(res.Marginal("rain")).Mean(), 0.707928, sigmas*0.46/math.Sqrt(res.ESS()))
	near(t, "log evidence", res.LogEvidence(), -0.435254, sigmas/math.Sqrt(res.ESS()))
}

func TestEightSchools(t *testing.T) {
	const file = "../shared/data/eight-schools.csv"
	if _, err := os.Stat(file); err != nil {
		t.Skip("the eight schools' table is not part of this repository:", err)
	}
	y, sigma := vec.NewArray(column(t, file, "y")), vec.NewArray(column(t, file, "sigma"))
	schools := func(m *mote.Model) {
		mu, tau := m.Sample("mu", dist.Normal(0, 5)), m.Sample("tau", dist.HalfCauchy(5))
		theta := m.SampleArray("theta", y.Len(), func(vec.Value) dist.Univariate { return dist.Normal(mu, tau) })
		m.ObserveColumn("y", y, func(i vec.Value) dist.Univariate { return dist.Normal(theta.At(i), sigma.At(i)) })
	}
	rowByRow := func(m *mote.Model) {
		mu, tau := m.Sample("mu", dist.Normal(0, 5)), m.Sample("tau", dist.HalfCauchy(5))
		m.Plate(y.Len(), func(i vec.Value) {
			m.ObserveValue("y", dist.Normal(m.Sample("theta", dist.Normal(mu, tau)), sigma.At(i)), y.At(i))
		})
	}
	const logEvidence = -31.31134735
	for _, want := range []exact{
		{"mu", logEvidence, 4.396820714, 3.317704463}, {"tau", logEvidence, 3.597705484, 3.219958415},
		{"theta[0]", logEvidence, 6.211884204, 5.593126195}, {"theta[4]", logEvidence, 3.615477015, 4.657452586},
	} {
		replicate(t, schools, want, 30, 1000)
		replicate(t, rowByRow, want, 30, 1000)
	}
}

func TestThousandGroupsIndexedByData(t *testing.T) {
	const groups, rows = 1000, 3000
	group := make([]float64, rows)
	for i := range group {
		group[i] = float64(i * 7 % groups)
	}
	model := func(m *mote.Model) {
		mu, group := m.Sample("mu", dist.Normal(0, 1)), m.Data("group")
		effect := m.SampleArray("effect", vec.Of(groups), func(vec.Value) dist.Univariate { return dist.Normal(mu, 1) })
		m.Plate(group.Len(), func(i vec.Value) {
			m.ObserveValue("y", dist.Normal(effect.At(group.At(i)), 1), vec.Of(0))
		})
	}
	res := run(t, mote.Predictive(model), mote.Particles(2000), mote.Data("group", group...))
	for other, want := range map[string]float64{"y[1001]": 2, "y[2]": 1} {
		near(t, "covariance of y[1] and "+other, must(res.Expectation(func(y []float64) float64 { return y[0] * y[1] }, "y[1]", other)), want, sigmas*3.7/math.Sqrt(2000))
	}
	_, err := mote.Run(t.Context(), model, thousand, mote.Data("group", group...))
	wantError(t, err, mote.ErrCollapse, "too many to move")
}

// Simulation-based calibration: if the truth comes from the prior and the data from the
// model, the posterior's distribution function at the truth is uniform.
func TestSimulationBasedCalibration(t *testing.T) {
	const trials, bins = 300, 10
	for name, c := range map[string]struct {
		prior func(*mote.Model) func(i vec.Value) dist.Univariate
		rows  int
		sites []string
	}{
		"two modes": {func(m *mote.Model) func(vec.Value) dist.Univariate {
			angle := m.Sample("angle", dist.Uniform(0, math.Pi/2))
			return func(vec.Value) dist.Univariate {
				return dist.Normal(physics.Range(20, angle, physics.MoonGravity), 0.2)
			}
		}, 2, []string{"angle"}},
		"robust line": {func(m *mote.Model) func(vec.Value) dist.Univariate {
			a, b, sd := m.Sample("a", dist.Normal(0, 5)), m.Sample("b", dist.Laplace(0, 2)), m.Sample("sd", dist.LogNormal(-1, 0.5))
			return func(i vec.Value) dist.Univariate { return dist.StudentT(4, a.Add(b.Mul(i)), sd) }
		}, 15, []string{"a", "b", "sd"}},
		"change point": {func(m *mote.Model) func(vec.Value) dist.Univariate {
			at, before, after := m.Sample("at", dist.DiscreteUniform(5, 25)), m.Sample("before", dist.Gamma(2, 0.05)), m.Sample("after", dist.Gamma(2, 0.05))
			return func(i vec.Value) dist.Univariate { return dist.Poisson(vec.Where(vec.Less(i, at), before, after)) }
		}, 30, []string{"before", "after"}},
	} {
		t.Run(name, func(t *testing.T) {
			long(t)
			t.Parallel()
			model := func(m *mote.Model) { m.ObserveColumn("y", m.Data("y"), c.prior(m)) }
			worlds := run(t, mote.Predictive(model), mote.Particles(trials), mote.Seed(math.MaxUint32), mote.Data("y", make([]float64, c.rows)...))
			data, truth, program := must(worlds.Matrix("y")), must(worlds.Matrix(c.sites...)), must(mote.Compile(model))
			counts, rescued := make([][bins]float64, len(c.sites)), 0
			for trial := range trials {
				res, err := program.Run(t.Context(), thousand, mote.Seed(uint64(trial)), mote.Data("y", data.RawRowView(trial)...))
				if err != nil {
					t.Fatal(err)
				}
				rescued += min(res.Diagnostics().Moves, 1)
				for k, site := range c.sites {
					below := must(res.Probability(func(x []float64) bool { return x[0] < truth.At(trial, k) }, site))
					counts[k][min(int(below*bins), bins-1)]++
				}
			}
			if rescued < trials*3/4 {
				t.Errorf("only %d trials need a rescue", rescued)
			}
			for k, site := range c.sites {
				statistic := 0.0
				for _, count := range counts[k] {
					const expected = trials / bins
					statistic += (count - expected) * (count - expected) / expected
				}
				if p := (distuv.ChiSquared{K: bins - 1}).Survival(statistic); p < 1e-4 {
					t.Error(fmt.Sprintf("the ranks of %s are not uniform (p = %.2g):", site, p), counts[k])
				}
			}
		})
	}
}
