package mote_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

// Hard case C3.
func TestRecordedValueFollowsAMove(t *testing.T) {
	for _, p := range []mote.Proposal{mote.Adaptive(), mote.RandomWalk(0.5)} {
		res := run(t, func(m *mote.Model) {
			z := m.Deterministic("z", standard(m).Scale(2))
			m.Observe("a", dist.Normal(z, 1), 1)
			m.Move(p, "x")
			m.Observe("b", dist.Normal(z, 1), 3)
		}, many)
		moments(t, res, "x", 0.88889, 1.0/3, res.ESS()/2)
		near(t, "z - 2x", must(res.Expectation(func(v []float64) float64 { return math.Abs(v[0] - 2*v[1]) }, "z", "x")), 0, 0)
		if d := res.Diagnostics(); d.Moves != 1 || d.Acceptance < 0.3 {
			t.Errorf("diagnostics: %v", d)
		}
	}
}

// stirred samples x and then moves it many times, which must keep its distribution.
func stirred(t *testing.T, sample func(*mote.Model), p mote.Proposal) *mote.Result {
	t.Helper()
	res := run(t, func(m *mote.Model) {
		sample(m)
		m.Plate(vec.Of(30), func(vec.Value) { m.Move(p, "x") })
	}, mote.Particles(stirredParticles))
	if d := res.Diagnostics(); d.Moves != 30 || d.Acceptance < 0.15 || d.Acceptance == 1 {
		t.Errorf("diagnostics: %v", d)
	}
	return res
}

const stirredParticles = 20_000

// Hard case C4. Without the proposal's density the mean would be 2.
func TestAsymmetricProposal(t *testing.T) {
	gamma := func(m *mote.Model) { m.Sample("x", dist.Gamma(3, 1)) }
	moments(t, stirred(t, gamma, mote.Propose(func(x []vec.Value) dist.Multivariate {
		return dist.Independent(dist.LogNormal(vec.Log(x[0]), 0.7))
	})), "x", 3, math.Sqrt(3), stirredParticles)

	// This one often leaves the support, where there is no reverse move.
	moments(t, stirred(t, gamma, mote.Propose(func(x []vec.Value) dist.Multivariate {
		return dist.Independent(dist.Normal(x[0], x[0]))
	})), "x", 3, math.Sqrt(3), stirredParticles)
}

// Hard case C5, for every kind of support.
func TestMovesKeepEachKindOfDistribution(t *testing.T) {
	scalar := func(d dist.Univariate) func(*mote.Model) { return func(m *mote.Model) { m.Sample("x", d) } }
	vector := func(d dist.Multivariate) func(*mote.Model) { return func(m *mote.Model) { m.SampleVector("x", d) } }
	for name, c := range map[string]struct {
		sample                 func(*mote.Model)
		element                string
		mean, sd, lower, upper float64
	}{
		"positive":    {scalar(dist.Gamma(3, 1)), "x", 3, math.Sqrt(3), 0, math.Inf(1)},
		"negative":    {scalar(dist.Truncated(dist.Normal(0, 1), math.Inf(-1), 0)), "x", -0.797885, 0.602810, math.Inf(-1), 0},
		"bounded":     {scalar(dist.Beta(2, 5)), "x", 2.0 / 7, math.Sqrt(10.0 / 392), 0, 1},
		"count":       {scalar(dist.Poisson(1.5)), "x", 1.5, math.Sqrt(1.5), 0, math.Inf(1)},
		"coin":        {scalar(dist.Bernoulli(0.2)), "x", 0.2, 0.4, 0, 1},
		"simplex":     {vector(dist.Dirichlet(1, 2, 3)), "x[0]", 1.0 / 6, math.Sqrt(5.0 / 252), 0, 1},
		"correlation": {vector(dist.LKJ(3, 2)), "x[2]", 0, math.Sqrt(1.0 / 6), -1, 1},
		"dependent": {func(m *mote.Model) { m.Sample("x", dist.Uniform(0, m.Sample("top", dist.Uniform(1, 3)))) },
			"x", 1, 2.0 / 3, 0, 3},
	} {
		t.Run(name, func(t *testing.T) {
			for _, p := range []mote.Proposal{mote.Adaptive(), mote.RandomWalk(0.5)} {
				res := stirred(t, c.sample, p)
				moments(t, res, c.element, c.mean, c.sd, stirredParticles)
				if x := must(res.Vector(c.element)); mat.Min(x) < c.lower || mat.Max(x) > c.upper {
					t.Errorf("values run from %v to %v", mat.Min(x), mat.Max(x))
				}
			}
		})
	}
}

func TestPointMassFollowsItsParentThroughARescue(t *testing.T) {
	replicate(t, func(m *mote.Model) {
		m.Observe("y", dist.Normal(m.Sample("copy", dist.Delta(m.Sample("x", dist.Normal(0, 10)))), 1e-4), 1)
	}, sharpAnswer, 20, 400, thousand)
}

func TestMistakesInMoves(t *testing.T) {
	for cause, move := range map[string]func(*mote.Model, vec.Value){
		"no Sample":      func(m *mote.Model, _ vec.Value) { m.Move(mote.Adaptive(), "x", "typo") },
		"names it twice": func(m *mote.Model, _ vec.Value) { m.Move(mote.Adaptive(), "x", "x") },
		"names no site":  func(m *mote.Model, _ vec.Value) { m.Move(mote.Adaptive()) },
		"positive":       func(m *mote.Model, _ vec.Value) { m.Move(mote.RandomWalk(0), "x") },
		"2 elements": func(m *mote.Model, _ vec.Value) {
			m.Move(mote.Propose(func([]vec.Value) dist.Multivariate { return dist.IID(2, dist.Normal(0, 1)) }), "x")
		},
		"in the proposal": func(m *mote.Model, x vec.Value) {
			m.Move(mote.Propose(func([]vec.Value) dist.Multivariate { return dist.IID(1, dist.Normal(x, 1)) }), "x")
		},
	} {
		_, err := mote.Compile(func(m *mote.Model) { move(m, standard(m)) })
		wantError(t, err, mote.ErrModel, cause)
	}
}
