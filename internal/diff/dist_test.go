package diff_test

import (
	"math"
	"testing"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

// at is a list of points, each of the parameters of a density and then its argument.
type at = [][]float64

func TestDensities(t *testing.T) {
	three, seven := vec.Of(3), vec.Of(7)
	symmetric := func(p []value) [][]value { return [][]value{{p[0], p[1]}, {p[1], p[2]}} }
	for name, c := range map[string]struct {
		logProb scalar
		points  at
	}{
		"Bernoulli":        {func(p []value) value { return dist.Bernoulli(p[0]).LogProb(vec.Floor(p[1])) }, at{{0.3, 0.5}, {0.5, 1.5}}},
		"BernoulliLogit":   {func(p []value) value { return dist.BernoulliLogit(p[0]).LogProb(vec.Floor(p[1])) }, at{{-2, 0.5}, {0, 1.5}, {0, 0.5}}},
		"Beta":             {func(p []value) value { return dist.Beta(p[0], p[1]).LogProb(p[2]) }, at{{2, 5, 0.3}, {1, 1, 0.2}, {0.3, 0.8, 0.9}, {600, 600, 0.5}, {600, 700, 0.45}}},
		"BetaBinomial":     {func(p []value) value { return dist.BetaBinomial(7, p[0], p[1]).LogProb(vec.Floor(p[2])) }, at{{2, 5, 3.5}, {1, 1, 0.5}, {600, 800, 7.5}}},
		"Binomial":         {func(p []value) value { return dist.Binomial(vec.Floor(p[0]), p[1]).LogProb(vec.Floor(p[2])) }, at{{8.5, 0.3, 0.5}, {8.5, 0.5, 4.5}, {8.5, 0.9, 8.5}, {4000.5, 0.5, 2000.5}, {4000.5, 0.5, 1900.5}}},
		"BinomialLogit":    {func(p []value) value { return dist.BinomialLogit(vec.Floor(p[0]), p[1]).LogProb(vec.Floor(p[2])) }, at{{7.5, 0, 3.5}, {7.5, -2, 0.5}, {4000.5, 0, 1900.5}}},
		"Categorical":      {func(p []value) value { return dist.Categorical(p[0], p[1], value{}, p[2]).LogProb(three) }, at{{1, 2, 3}, {1, 1, 1}}},
		"CategoricalLogit": {func(p []value) value { return dist.CategoricalLogit(p...).LogProb(vec.Of(1)) }, at{{1, -2, 3}, {0, 0, 0}}},
		"Cauchy":           {func(p []value) value { return dist.Cauchy(p[0], p[1]).LogProb(p[2]) }, at{{1, 2, -4}, {0, 1, 0}, {0, 1, 1}}},
		"Censored": {func(p []value) value {
			return dist.Censored(dist.Normal(p[0], p[1]), 3, 7).LogProb(vec.Clamp(p[2], 3, 7))
		}, at{{4, 2, 5}, {4, 2, 0}, {7, 2, 9}}},
		"ChiSquared": {func(p []value) value { return dist.ChiSquared(p[0]).LogProb(p[1]) }, at{{1, 2}, {2, 1}}},
		"Dirichlet": {func(p []value) value {
			return dist.Dirichlet(p[:3]...).LogProb(list(p[3], vec.Of(0.2), vec.Sub(0.8, p[3])))
		}, at{{2, 0.5, 3, 0.3}, {1, 1, 1, 0.4}}},
		"Exponential":      {func(p []value) value { return dist.Exponential(p[0]).LogProb(p[1]) }, at{{2.5, 1}}},
		"ExponentialScale": {func(p []value) value { return dist.ExponentialScale(p[0]).LogProb(p[1]) }, at{{2.5, 1}}},
		"Gamma":            {func(p []value) value { return dist.Gamma(p[0], p[1]).LogProb(p[2]) }, at{{3, 2, 0.7}, {1, 1, 2}, {0.3, 2, 4}, {600, 3, 200}, {600, 3, 170}}},
		"GammaScale":       {func(p []value) value { return dist.GammaScale(p[0], p[1]).LogProb(p[2]) }, at{{3, 2, 0.7}}},
		"Geometric":        {func(p []value) value { return dist.Geometric(p[0]).LogProb(vec.Floor(p[1])) }, at{{0.3, 1.5}, {0.5, 4.5}}},
		"Gumbel":           {func(p []value) value { return dist.Gumbel(p[0], p[1]).LogProb(p[2]) }, at{{1, 2, -1}, {0, 1, 0}}},
		"HalfCauchy":       {func(p []value) value { return dist.HalfCauchy(p[0]).LogProb(p[1]) }, at{{2, 5}, {1, 1}}},
		"HalfNormal":       {func(p []value) value { return dist.HalfNormal(p[0]).LogProb(p[1]) }, at{{2, 5}}},
		"IID":              {func(p []value) value { return dist.IID(2, dist.Normal(p[0], p[1])).LogProb(p[2:]) }, at{{1, 2, 3, 4}}},
		"InverseGamma":     {func(p []value) value { return dist.InverseGamma(p[0], p[1]).LogProb(p[2]) }, at{{3, 2, 0.7}, {1, 1, 1}, {600, 600, 1}}},
		"Laplace":          {func(p []value) value { return dist.Laplace(p[0], p[1]).LogProb(p[2]) }, at{{1, 2, -1}, {1, 2, 3}}},
		"LKJ":              {func(p []value) value { return dist.LKJ(2, p[0]).LogProb(list(vec.Of(1), p[1], p[1], vec.Of(1))) }, at{{2, 0.3}, {1, 0}}},
		"Logistic":         {func(p []value) value { return dist.Logistic(p[0], p[1]).LogProb(p[2]) }, at{{1, 2, -1}, {0, 1, 0}}},
		"LogNormal":        {func(p []value) value { return dist.LogNormal(p[0], p[1]).LogProb(p[2]) }, at{{0.5, 0.6, 2}, {0, 1, 1}}},
		"Mixture": {func(p []value) value {
			return dist.Mixture(p[:2], dist.Normal(p[2], 1), dist.Exponential(p[3])).LogProb(p[4])
		}, at{{1, 2, 0.5, 3, 1}, {1, 1, 0.5, 3, -1}}},
		"Multinomial":        {func(p []value) value { return dist.Multinomial(7, p...).LogProb(vec.Vector(3, 0, 4)) }, at{{1, 2, 3}, {1, 1, 1}}},
		"MultivariateNormal": {func(p []value) value { return dist.MultivariateNormal(p[3:5], symmetric(p)).LogProb(p[5:]) }, at{{2, 0.5, 1, 1, 2, 0.3, 4}, {1, 0, 1, 0, 0, 0, 0}}},
		"MultivariateMixture": {func(p []value) value {
			return dist.MultivariateMixture(p[3:5], dist.MultivariateNormal([]int{0, 1}, symmetric(p)), dist.IID(2, dist.Normal(p[0], 1))).LogProb(p[5:])
		}, at{{2, 0.5, 1, 1, 2, 0.3, 2}}},
		"MultivariateStudentT": {func(p []value) value { return dist.MultivariateStudentT(p[7], p[3:5], symmetric(p)).LogProb(p[5:7]) }, at{{2, 0.5, 1, 1, 2, 0.3, 4, 5}, {1, 0, 1, 0, 0, 0, 0, 2}}},
		"NegativeBinomial":     {func(p []value) value { return dist.NegativeBinomial(p[0], p[1]).LogProb(vec.Floor(p[2])) }, at{{2.5, 0.3, 7.5}, {1, 0.5, 0.5}, {900, 0.5, 900.5}}},
		"NegativeBinomialMean": {func(p []value) value { return dist.NegativeBinomialMean(p[0], p[1]).LogProb(seven) }, at{{2.5, 3}, {7, 7}}},
		"Normal":               {func(p []value) value { return dist.Normal(p[0], p[1]).LogProb(p[2]) }, at{{1, 2, -1}, {0, 1, 0}}},
		"Pareto":               {func(p []value) value { return dist.Pareto(p[0], p[1]).LogProb(p[2]) }, at{{1, 2, 3}}},
		"Poisson":              {func(p []value) value { return dist.Poisson(p[0]).LogProb(vec.Floor(p[1])) }, at{{2.5, 0.5}, {3, 3.5}, {2000, 2000.5}, {2000, 1900.5}}},
		"StudentT":             {func(p []value) value { return dist.StudentT(p[0], p[1], p[2]).LogProb(p[3]) }, at{{9, 1, 2, -3}, {1, 0, 1, 0}, {1, 0, 1, 1}, {3000, 0, 1, 2}}},
		"Transformed": {func(p []value) value {
			return dist.Transformed(dist.Transformed(dist.Normal(p[0], 1), dist.Affine(p[1], p[2])), dist.Sigmoid()).LogProb(p[3])
		}, at{{1, 2, -3, 0.2}, {1, 0, 1, 0.5}}},
		"Truncated Normal":      {func(p []value) value { return dist.Truncated(dist.Normal(p[0], p[1]), p[2], p[3]).LogProb(p[4]) }, at{{1, 2, -1, 4, 2}, {0, 1, 0, 3, 1}, {0, 1, 9, 12, 10}}},
		"Truncated Gamma":       {func(p []value) value { return dist.Truncated(dist.Gamma(p[0], p[1]), p[2], p[3]).LogProb(p[4]) }, at{{2.5, 2, 0.5, 4, 2}, {3, 1, 1, 9, 2}}},
		"Truncated StudentT":    {func(p []value) value { return dist.Truncated(dist.StudentT(p[0], p[1], 1), p[2], p[3]).LogProb(p[4]) }, at{{2.5, 1, -1, 4, 2}, {4, 0, 0, 4, 2}}},
		"Truncated Cauchy":      {func(p []value) value { return dist.Truncated(dist.Cauchy(p[0], p[1]), p[2], p[3]).LogProb(p[4]) }, at{{1, 2, -1, 4, 2}, {0, 1, 0, 3, 1}}},
		"Truncated Laplace":     {func(p []value) value { return dist.Truncated(dist.Laplace(p[0], p[1]), p[2], p[3]).LogProb(p[4]) }, at{{1, 2, -1, 4, 2}}},
		"Truncated Logistic":    {func(p []value) value { return dist.Truncated(dist.Logistic(p[0], p[1]), p[2], p[3]).LogProb(p[4]) }, at{{1, 2, -1, 4, 2}, {0, 1, 0, 3, 1}}},
		"Truncated at infinity": {func(p []value) value { return dist.Truncated(dist.Normal(p[0], p[1]), p[2], math.Inf(1)).LogProb(p[3]) }, at{{1, 2, -1, 2}}},
		"Uniform":               {func(p []value) value { return dist.Uniform(p[0], p[1]).LogProb(p[2]) }, at{{-1, 3, 0}}},
		"VonMises":              {func(p []value) value { return dist.VonMises(p[0], p[1]).LogProb(p[2]) }, at{{1, 2, -1}, {0, 0.1, 0}, {0, 300, 0.1}}},
		"Weibull":               {func(p []value) value { return dist.Weibull(p[0], p[1]).LogProb(p[2]) }, at{{1.5, 2, 3}, {1, 1, 2}}},
	} {
		t.Run(name, func(t *testing.T) { checkGradients(t, certain(c.logProb), c.points...) })
	}
}
