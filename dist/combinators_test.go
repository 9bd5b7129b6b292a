package dist_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

func TestMixtureCountsOnlyMassAtASpike(t *testing.T) {
	weights := []float64{0.3, 0.7}
	zero, two := vec.Of(0), vec.Of(2)
	continuous := dist.Mixture(weights, dist.Delta(0), dist.Exponential(5))
	expect(t, "the spike", continuous.LogProb(zero), math.Log(0.3), 1e-14)
	expect(t, "the slab", continuous.LogProb(two), math.Log(0.7*5)-10, 1e-14)
	expect(t, "a quantile in the spike", continuous.Quantile(vec.Of(0.2)), 0, 0)
	expect(t, "the zero of an inflated count", dist.Mixture(weights, dist.Delta(0), dist.Poisson(2)).LogProb(zero), math.Log(0.3+0.7*math.Exp(-2)), 1e-14)

	censored := dist.Mixture(weights, dist.Censored(dist.Exponential(1), 0, 2), dist.Uniform(0, 4))
	expect(t, "a censored bound", censored.LogProb(two), math.Log(0.3)-2, 1e-14)
	expect(t, "two densities", censored.LogProb(vec.Of(1)), math.Log(0.3/math.E+0.7/4), 1e-14)
}

func TestKindsOfSupport(t *testing.T) {
	half := []float64{1, 1}
	for kind, ds := range map[dist.Kind][]dist.Univariate{
		dist.Continuous: {dist.Mixture(half, dist.Normal(0, 1), dist.Beta(1, 1)), dist.Truncated(dist.Gamma(1, 1), 1, 2)},
		dist.Discrete:   {dist.Mixture(half, dist.Poisson(1), dist.Bernoulli(0.5)), dist.Truncated(dist.Poisson(1), 1, 2)},
		dist.Irregular:  {dist.Delta(1), dist.Censored(dist.Normal(0, 1), 0, 1), dist.Mixture(half, dist.Poisson(1), dist.Normal(0, 1))},
	} {
		for _, d := range ds {
			if got := d.Support().Kind; got != kind {
				t.Errorf("a %T has kind %v, want %v", d, got, kind)
			}
		}
	}
}

func TestBoundsStayConstantWhenParametersVary(t *testing.T) {
	compute(t, 1, func(r *vec.Rand, _ values) values {
		u := r.Uniform()
		for _, c := range []struct {
			d            dist.Univariate
			lower, upper float64
		}{
			{dist.HalfCauchy(u), 0, inf}, {dist.Binomial(7, u), 0, 7}, {dist.Pareto(2, u), 2, inf},
			{dist.Truncated(dist.Gamma(u, 1), -1, 3), 0, 3}, {dist.Truncated(dist.Pareto(u, 1), 0.5, 3), 0.5, 3},
			{dist.Transformed(dist.Normal(u, 1), dist.Sigmoid()), 0, 1},
		} {
			lower, known := c.d.Support().Lower.Constant()
			upper, alsoKnown := c.d.Support().Upper.Constant()
			if !known || !alsoKnown || lower != c.lower || upper != c.upper {
				t.Errorf("a %T does not have the constant bounds %v and %v", c.d, c.lower, c.upper)
			}
		}
		return values{u}
	})
}

func TestCensoredCountsHoldTheirWholeTails(t *testing.T) {
	o := distuv.Poisson{Lambda: 3}
	got := at(t, dist.Censored(dist.Poisson(3), 1, 4).LogProb, 0, 1, 2, 2.5, 4, 5)
	for i, want := range []float64{0, o.CDF(1), o.Prob(2), 0, 1 - o.CDF(3), 0} {
		if !near(math.Exp(got[i]), want, 0, 1e-13) {
			t.Errorf("mass %d is %v, want %v", i, math.Exp(got[i]), want)
		}
	}
	expect(t, "a far tail", dist.Censored(dist.Exponential(1), -inf, 1000).LogProb(vec.Of(1000)), -1000, 1e-15)
}

func TestTransformKeepsTheMassAtACensoredBound(t *testing.T) {
	for _, bound := range []float64{0.1, 0.3, 0.7} {
		d := dist.Transformed(dist.Censored(dist.Exponential(1), 0, bound), dist.Exp())
		expect(t, "the log mass", d.LogProb(vec.Exp(bound)), -bound, 1e-15)
	}
}

func TestTruncatingAUsersDistribution(t *testing.T) {
	d := dist.Truncated(rayleigh{vec.Of(1)}, 10, inf)
	expect(t, "the log density", d.LogProb(vec.Of(11)), math.Log(11)-10.5, 1e-13)
	expectMean(t, "x²/2", mapped(draws(t, 20_000, d), func(x float64) float64 { return x * x / 2 }), 51)
}

// bare hides all but the three essential methods.
type bare struct{ dist.Univariate }

func TestMisuseIsExplained(t *testing.T) {
	one, half := vec.Of(1), []float64{1, 1}
	normal := dist.Normal(0, 1)
	for cause, v := range map[string]vec.Value{
		"Mixture: the weights must be as many as the components, not 2 for 1": dist.Mixture(half, normal).LogProb(one),
		"Mixture: the weights must be finite":                                 dist.Mixture([]float64{}).LogProb(one),
		"Categorical: the weights":                                            dist.Categorical(0, 0).LogProb(one),
		"CategoricalLogit: the logits":                                        dist.CategoricalLogit[float64]().LogProb(one),
		"has no CDF":                                                          dist.Transformed(bare{normal}, dist.Exp()).CDF(one),
		"has no Mean":                                                         dist.Mixture(half, normal, bare{normal}).Mean(),
		"Truncated: the bounds must have some probability":                    dist.Truncated(dist.Poisson(1), 1.2, 1.8).LogProb(one),
		"Gamma: the shape":                                                    dist.Truncated(dist.Gamma(-1, 1), 1, 2).LogProb(vec.Of(5)),
		"Normal: the sd":                                                      dist.Censored(dist.Normal(0, -1), 1, 2).LogProb(one),
		"must be below 2^31":                                                  dist.BetaBinomial(1e12, 1, 1).CDF(one),
		"Table: the table must have an axis for each parent and one for the value, but it has 3 where 2": dist.Table(twoParents, one).LogProb(one),
		"but it has 1 where 2 are needed":                          dist.BernoulliTable(half, one, one).LogProb(one),
		"but axis 2 has lengths 2 and 1":                           dist.Table(sets{{0.5, 0.5}, {1}}, one).LogProb(one),
		"but axis 1 is empty":                                      dist.Table(sets{}, one).LogProb(one),
		"Table: the probabilities in each row must sum to 1":       dist.Table(sets{{0.5, 0.4}, {0.5, 0.5}}, one).LogProb(one),
		"BernoulliTable: the probabilities must be from 0 to 1":    dist.BernoulliTable([]float64{2, 0}, one).LogProb(one),
		"the value of parent 2 must be a whole number from 0 to 2": dist.Table(twoParents, one, vec.Of(3)).LogProb(one),
	} {
		expectInvalidValue(t, cause, v)
	}
}

func TestLargeTablesAndTablesOfValues(t *testing.T) {
	ps := floats.Span(make([]float64, 40), 0.1, 0.9)
	parents := floats.Span(make([]float64, 40), 0, 39)
	if got := at(t, func(i vec.Value) vec.Value { return dist.BernoulliTable(ps, i).Mean() }, parents...); !slices.Equal(got, ps) {
		t.Errorf("the probabilities are %v, want %v", got, ps)
	}
	got := at(t, func(p vec.Value) vec.Value {
		return dist.Table([]values{vec.Vector(1, 0), {vec.Sub(1, p), p}}, vec.Of(1)).Mean()
	}, 0.25, 0.5)
	if !slices.Equal(got, []float64{0.25, 0.5}) {
		t.Errorf("the means are %v", got)
	}
}

// Summing the sprinkler network over its hidden nodes gives the exact posterior.
func TestC7SprinklerByEnumeration(t *testing.T) {
	var seen, rainy vec.Value
	for bits := range 8 {
		cloudy, rain, sprinkler := vec.Of(bits&1), vec.Of(bits>>1&1), vec.Of(bits>>2)
		joint := vec.Exp(vec.Sum(
			dist.Bernoulli(0.5).LogProb(cloudy),
			dist.Table(sets{{0.8, 0.2}, {0.2, 0.8}}, cloudy).LogProb(rain),
			dist.BernoulliTable([]float64{0.5, 0.1}, cloudy).LogProb(sprinkler),
			dist.BernoulliTable(sets{{0, 0.9}, {0.9, 0.99}}, sprinkler, rain).LogProb(vec.Of(1))))
		seen, rainy = seen.Add(joint), rainy.Add(joint.Mul(rain))
	}
	expect(t, "P(rain)", rainy.Div(seen), 0.707928, 1e-6)
	expect(t, "log Z", vec.Log(seen), -0.435254, 2e-6)
}
