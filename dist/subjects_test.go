package dist_test

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

type (
	sets   = [][]float64
	oracle = dist.LogProber
)

// formula is an oracle for a family that gonum lacks.
type formula func(x float64) float64

func (f formula) LogProb(x float64) float64 { return f(x) }

// Bad values for each kind of parameter.
var (
	notFinite      = []float64{inf, -inf}
	notPositive    = []float64{0, -1, inf}
	negative       = []float64{-1, inf}
	notProbability = []float64{-0.1, 1.1}
	notCount       = []float64{-1, 2.5, inf}
	onlyNaN        = []float64{}
)

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

func shifted(o oracle, c float64) formula { return func(x float64) float64 { return o.LogProb(x) + c } }

func negativeBinomial(r, p float64) formula {
	return func(k float64) float64 {
		return lgamma(k+r) - lgamma(k+1) - lgamma(r) + r*math.Log(p) + k*math.Log1p(-p)
	}
}

func truncatedOracle(o interface {
	oracle
	CDF(float64) float64
}, before, upper float64) formula {
	return shifted(o, -math.Log(o.CDF(upper)-o.CDF(before)))
}

func mixtureOracle(w float64, a, b oracle) formula {
	return func(x float64) float64 { return math.Log(w*math.Exp(a.LogProb(x)) + (1-w)*math.Exp(b.LogProb(x))) }
}

func pointMass(value float64) formula {
	return func(x float64) float64 {
		if x == value {
			return 0
		}
		return -inf
	}
}

var subjects = []subject{{
	name: "Uniform", bad: sets{{3, 4, -inf}, {-2, inf}},
	build:    func(p values) dist.Invertible { return dist.Uniform(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.Uniform{Min: p[0], Max: p[1]} },
	settings: sets{{-1, 3}, {0, 1e-9}},
}, {
	name: "Normal", bad: sets{nil, notPositive},
	build:    func(p values) dist.Invertible { return dist.Normal(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.Normal{Mu: p[0], Sigma: p[1]} },
	settings: sets{{0, 1}, {-30, 0.01}, {1e3, 1e5}},
}, {
	name: "HalfNormal", bad: sets{notPositive},
	build:    func(p values) dist.Invertible { return dist.HalfNormal(p[0]) },
	oracle:   func(p []float64) oracle { return shifted(distuv.Normal{Sigma: p[0]}, math.Ln2) },
	settings: sets{{2.5}, {1e-6}},
}, {
	name: "LogNormal", bad: sets{notFinite, notPositive},
	build:    func(p values) dist.Invertible { return dist.LogNormal(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.LogNormal{Mu: p[0], Sigma: p[1]} },
	settings: sets{{0.5, 0.6}, {-20, 0.1}}, degenerate: sets{{0, 1000}},
}, {
	name: "Exponential", bad: sets{notPositive},
	build:    func(p values) dist.Invertible { return dist.Exponential(p[0]) },
	oracle:   func(p []float64) oracle { return distuv.Exponential{Rate: p[0]} },
	settings: sets{{2.5}, {1e-9}},
}, {
	name: "ExponentialScale", bad: sets{notPositive},
	build:    func(p values) dist.Invertible { return dist.ExponentialScale(p[0]) },
	oracle:   func(p []float64) oracle { return distuv.Exponential{Rate: 1 / p[0]} },
	settings: sets{{2.5}},
}, {
	name: "Gamma", bad: sets{notPositive, notPositive},
	build:    func(p values) dist.Invertible { return dist.Gamma(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.Gamma{Alpha: p[0], Beta: p[1]} },
	settings: sets{{3, 2}, {0.3, 0.01}, {1, 1}, {0.9, 5}, {490, 3}, {510, 3}},
	extremes: sets{{1e10, 1e3}}, degenerate: sets{{1e-3, 1e-3}, {1e-300, 1e-30}, {1e100, 1}},
}, {
	name: "GammaScale", bad: sets{notPositive, notPositive},
	build:    func(p values) dist.Invertible { return dist.GammaScale(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.Gamma{Alpha: p[0], Beta: 1 / p[1]} },
	settings: sets{{3, 2}},
}, {
	name: "ChiSquared", bad: sets{notPositive},
	build:    func(p values) dist.Invertible { return dist.ChiSquared(p[0]) },
	oracle:   func(p []float64) oracle { return distuv.ChiSquared{K: p[0]} },
	settings: sets{{1}, {7.5}},
}, {
	name: "InverseGamma", bad: sets{notPositive, notPositive},
	build:    func(p values) dist.Invertible { return dist.InverseGamma(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.InverseGamma{Alpha: p[0], Beta: p[1]} },
	settings: sets{{9, 2}, {0.5, 30}}, extremes: sets{{1e10, 1}}, degenerate: sets{{1e-3, 1e-3}},
}, {
	name: "Beta", bad: sets{notPositive, notPositive},
	build:    func(p values) dist.Invertible { return dist.Beta(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.Beta{Alpha: p[0], Beta: p[1]} },
	settings: sets{{2, 5}, {1, 1}, {0.3, 0.8}, {40, 0.9}, {480, 600}, {600, 700}},
	extremes: sets{{1e10, 3e10}, {2, 1e12}, {1e3, 1e15}}, degenerate: sets{{1e-3, 1e-3}, {1e-300, 1e-300}, {1e20, 1}},
}, {
	name: "StudentT", bad: sets{notPositive, notFinite, notPositive},
	build:    func(p values) dist.Invertible { return dist.StudentT(p[0], p[1], p[2]) },
	oracle:   func(p []float64) oracle { return distuv.StudentsT{Nu: p[0], Mu: p[1], Sigma: p[2]} },
	settings: sets{{9, 1, 2}, {0.5, 0, 1}, {2, -3, 0.1}, {300, 0, 1}},
	extremes: sets{{1e15, 0, 1}}, degenerate: sets{{1e-3, 0, 1e-5}, {1e-3, 0, 1e5}},
}, {
	name: "Cauchy", bad: sets{notFinite, notPositive},
	build:    func(p values) dist.Invertible { return dist.Cauchy(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.StudentsT{Nu: 1, Mu: p[0], Sigma: p[1]} },
	settings: sets{{1, 2}, {0, 1e-8}},
}, {
	name: "HalfCauchy", bad: sets{notPositive},
	build:    func(p values) dist.Invertible { return dist.HalfCauchy(p[0]) },
	oracle:   func(p []float64) oracle { return shifted(distuv.StudentsT{Nu: 1, Sigma: p[0]}, math.Ln2) },
	settings: sets{{5}, {1e-3}},
}, {
	name: "Laplace", bad: sets{notFinite, notPositive},
	build:    func(p values) dist.Invertible { return dist.Laplace(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.Laplace{Mu: p[0], Scale: p[1]} },
	settings: sets{{1, 2}, {-40, 0.01}},
}, {
	name: "Logistic", bad: sets{notFinite, notPositive},
	build: func(p values) dist.Invertible { return dist.Logistic(p[0], p[1]) },
	oracle: func(p []float64) oracle {
		return formula(func(x float64) float64 { return math.Log(distuv.Logistic{Mu: p[0], S: p[1]}.Prob(x)) })
	},
	settings: sets{{1, 2}, {-40, 0.01}},
}, {
	name: "Gumbel", bad: sets{notFinite, notPositive},
	build:    func(p values) dist.Invertible { return dist.Gumbel(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.GumbelRight{Mu: p[0], Beta: p[1]} },
	settings: sets{{1, 2}, {-40, 0.01}},
}, {
	name: "Weibull", bad: sets{notPositive, notPositive},
	build:    func(p values) dist.Invertible { return dist.Weibull(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.Weibull{K: p[0], Lambda: p[1]} },
	settings: sets{{1.5, 2}, {1, 0.1}, {0.7, 100}}, extremes: sets{{1e6, 1}}, degenerate: sets{{1e-3, 1e3}},
}, {
	name: "Pareto", bad: sets{notPositive, notPositive},
	build:    func(p values) dist.Invertible { return dist.Pareto(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.Pareto{Xm: p[0], Alpha: p[1]} },
	settings: sets{{0.5, 10}, {100, 0.5}}, degenerate: sets{{1e-3, 1e-3}, {1, 1e20}},
}, {
	name: "VonMises", bad: sets{notFinite, negative}, circular: true,
	build: func(p values) dist.Invertible { return dist.VonMises(p[0], p[1]) },
	oracle: func(p []float64) oracle {
		kernel := formula(func(x float64) float64 { return p[1] * (math.Cos(x-p[0]) - 1) })
		return shifted(kernel, -math.Log(quad.Fixed(func(x float64) float64 { return math.Exp(kernel(x)) }, -math.Pi, math.Pi, 200, nil, 0)))
	},
	settings: sets{{1, 2}, {0, 0}, {-9, 0.3}, {0.2, 19}, {-0.2, 21}}, extremes: sets{{-2, 1e12}},
}, {
	name: "Bernoulli", bad: sets{notProbability},
	build:    func(p values) dist.Invertible { return dist.Bernoulli(p[0]) },
	oracle:   func(p []float64) oracle { return distuv.Bernoulli{P: p[0]} },
	settings: sets{{0.3}, {0}, {1}},
}, {
	name: "BernoulliLogit", bad: sets{onlyNaN},
	build:    func(p values) dist.Invertible { return dist.BernoulliLogit(p[0]) },
	oracle:   func(p []float64) oracle { return distuv.Bernoulli{P: sigmoid(p[0])} },
	settings: sets{{1.5}, {-3}, {inf}, {-inf}},
}, {
	name: "Binomial", bad: sets{notCount, notProbability},
	build:    func(p values) dist.Invertible { return dist.Binomial(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.Binomial{N: p[0], P: p[1]} },
	settings: sets{{10, 0.3}, {1, 0.9}, {19, 0.5}, {20, 0.5}, {400, 0.92}, {1500, 0.4}},
	extremes: sets{{1e12, 0.3}, {1e12, 2e-12}, {5, 0}, {5, 1}, {0, 0.5}},
}, {
	name: "BinomialLogit", bad: sets{notCount, onlyNaN},
	build:    func(p values) dist.Invertible { return dist.BinomialLogit(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return distuv.Binomial{N: p[0], P: sigmoid(p[1])} },
	settings: sets{{10, -1}, {200, 1}}, extremes: sets{{1e12, 27}}, degenerate: sets{{7, 1000}, {7, -inf}},
}, {
	name: "BetaBinomial", bad: sets{notCount, notPositive, notPositive},
	build: func(p values) dist.Invertible { return dist.BetaBinomial(p[0], p[1], p[2]) },
	oracle: func(p []float64) oracle {
		return formula(func(k float64) float64 {
			return combin.LogGeneralizedBinomial(p[0], k) + mathext.Lbeta(k+p[1], p[0]-k+p[2]) - mathext.Lbeta(p[1], p[2])
		})
	},
	settings: sets{{12, 2, 3}, {100, 0.3, 0.5}, {0, 1, 1}}, extremes: sets{{20, 1e12, 3e12}, {20, 1e-3, 1e-3}},
}, {
	name: "Poisson", bad: sets{negative},
	build:    func(p values) dist.Invertible { return dist.Poisson(p[0]) },
	oracle:   func(p []float64) oracle { return distuv.Poisson{Lambda: p[0]} },
	settings: sets{{4}, {0.01}, {9.9}, {10}, {510}}, extremes: sets{{1e12}, {0}}, degenerate: sets{{1e20}, {1e300}, {1e-300}},
}, {
	name: "NegativeBinomial", bad: sets{notPositive, {0, 1.1}},
	build:    func(p values) dist.Invertible { return dist.NegativeBinomial(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return negativeBinomial(p[0], p[1]) },
	settings: sets{{3, 0.4}, {0.4, 0.02}, {700, 0.5}}, extremes: sets{{2, 1}, {1e12, 0.5}}, degenerate: sets{{1e-3, 1e-30}},
}, {
	name: "NegativeBinomialMean", bad: sets{negative, notPositive},
	build:    func(p values) dist.Invertible { return dist.NegativeBinomialMean(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return negativeBinomial(p[1], p[1]/(p[0]+p[1])) },
	settings: sets{{20, 2.5}}, extremes: sets{{3, 1e15}, {0, 1}},
}, {
	name: "Geometric", bad: sets{{0, 1.1}},
	build:    func(p values) dist.Invertible { return dist.Geometric(p[0]) },
	oracle:   func(p []float64) oracle { return negativeBinomial(1, p[0]) },
	settings: sets{{0.3}, {0.5}}, extremes: sets{{1e-9}, {1}},
}, {
	name: "DiscreteUniform", bad: sets{{0.5, 8, -inf}, {0.5, -3, inf}},
	build:    func(p values) dist.Invertible { return dist.DiscreteUniform(p[0], p[1]) },
	oracle:   func(p []float64) oracle { return formula(func(float64) float64 { return -math.Log(p[1] - p[0] + 1) }) },
	settings: sets{{-2, 7}, {3, 3}, {1, 1e9}},
}, {
	name: "Categorical", bad: sets{negative, negative},
	build:    func(p values) dist.Invertible { return dist.Categorical(p...) },
	oracle:   func(p []float64) oracle { return weightsOracle(p) },
	settings: sets{{1, 2, 3, 4}, {0, 0.5, 0, 0.1}, {1, 0, 0, 0}},
}, {
	name:     "Categorical of many",
	build:    func(p values) dist.Invertible { return dist.Categorical(p...) },
	oracle:   func(p []float64) oracle { return weightsOracle(p) },
	settings: sets{floats.Span(make([]float64, 20), 0, 5)},
}, {
	name: "CategoricalLogit", bad: sets{{inf}, {inf}},
	build:    func(p values) dist.Invertible { return dist.CategoricalLogit(p...) },
	oracle:   func(p []float64) oracle { return weightsOracle(mapped(p, math.Exp)) },
	settings: sets{{1, -2, 0}, {0, -inf, 2}}, extremes: sets{{1000, 1001, -1000}},
}, {
	name: "Table", bad: sets{{-1, 0.5, 2}, {3}},
	build:    func(p values) dist.Invertible { return dist.Table(twoParents, p...) },
	oracle:   func(p []float64) oracle { return weightsOracle(twoParents[int(p[0])][int(p[1])]) },
	settings: sets{{0, 1}, {1, 0}, {1, 2}},
}, {
	name: "BernoulliTable", bad: sets{{-1, 0.5, 2}, {3}},
	build:    func(p values) dist.Invertible { return dist.BernoulliTable(twoParents[1][:2], p...) },
	oracle:   func(p []float64) oracle { return distuv.Bernoulli{P: twoParents[1][int(p[0])][int(p[1])]} },
	settings: sets{{0, 1}, {1, 0}, {1, 2}},
}, {
	name: "Delta", bad: sets{notFinite},
	build:    func(p values) dist.Invertible { return dist.Delta(p[0]) },
	oracle:   func(p []float64) oracle { return pointMass(p[0]) },
	settings: sets{{2.5}, {0}},
}, {
	name: "Mixture of normals", bad: sets{negative},
	build: func(p values) dist.Invertible {
		return dist.Mixture(values{p[0], vec.Of(1)}, dist.Normal(p[1], 1), dist.Normal(2, 0.5))
	},
	oracle: func(p []float64) oracle {
		return mixtureOracle(p[0]/(p[0]+1), distuv.Normal{Mu: p[1], Sigma: 1}, distuv.Normal{Mu: 2, Sigma: 0.5})
	},
	settings: sets{{0.5, -2}, {0, 1}},
}, {
	name: "Mixture of counts",
	build: func(p values) dist.Invertible {
		return dist.Mixture([]float64{1, 3}, dist.Poisson(p[0]), dist.Geometric(0.5))
	},
	oracle: func(p []float64) oracle {
		return mixtureOracle(0.25, distuv.Poisson{Lambda: p[0]}, negativeBinomial(1, 0.5))
	},
	settings: sets{{40}},
}, {
	name: "Mixture with a spike",
	build: func(p values) dist.Invertible {
		return dist.Mixture([]float64{1, 3}, dist.Normal(0, 1), dist.Delta(p[0]))
	},
	extremes: sets{{0}, {0.7}},
}, {
	name: "Truncated normal", bad: sets{{2, 3, inf}, {-5}},
	build:    func(p values) dist.Invertible { return dist.Truncated(dist.Normal(0, 1), p[0], p[1]) },
	oracle:   func(p []float64) oracle { return truncatedOracle(distuv.UnitNormal, p[0], p[1]) },
	settings: sets{{-1, 2}, {1, inf}, {-inf, inf}}, extremes: sets{{40, inf}, {-1000.01, -1000}},
}, {
	name:     "Truncated gamma",
	build:    func(p values) dist.Invertible { return dist.Truncated(dist.Gamma(p[0], 1), p[1], p[2]) },
	oracle:   func(p []float64) oracle { return truncatedOracle(distuv.Gamma{Alpha: p[0], Beta: 1}, p[1], p[2]) },
	settings: sets{{3, -1, 2}}, extremes: sets{{2.5, 2000, inf}, {400, 0, 1}},
}, {
	name:  "Truncated Poisson",
	build: func(p values) dist.Invertible { return dist.Truncated(dist.Poisson(p[0]), p[1], p[2]) },
	oracle: func(p []float64) oracle {
		return truncatedOracle(distuv.Poisson{Lambda: p[0]}, math.Ceil(p[1])-1, p[2])
	},
	settings: sets{{2, 1, 100}, {6, 2.5, 8.5}, {6, 3, 3}}, extremes: sets{{100, 1000, inf}, {2000, 0, 100}},
}, {
	name: "Censored normal", bad: sets{{2, 3}, {-5}},
	build: func(p values) dist.Invertible { return dist.Censored(dist.Normal(0, 1), p[0], p[1]) },
	oracle: func(p []float64) oracle {
		return formula(func(x float64) float64 {
			switch x {
			case p[0]:
				return math.Log(distuv.UnitNormal.CDF(x))
			case p[1]:
				return math.Log(distuv.UnitNormal.Survival(x))
			}
			return distuv.UnitNormal.LogProb(x)
		})
	},
	settings: sets{{-1, 2}, {0, inf}},
}, {
	name:     "Transformed by Exp",
	build:    func(p values) dist.Invertible { return dist.Transformed(dist.Normal(p[0], p[1]), dist.Exp()) },
	oracle:   func(p []float64) oracle { return shifted(distuv.LogNormal{Mu: p[0], Sigma: p[1]}, 0) },
	settings: sets{{0.5, 2}}, degenerate: sets{{0, 1000}},
}, {
	name:     "Transformed by Sigmoid",
	build:    func(p values) dist.Invertible { return dist.Transformed(dist.Logistic(0, p[0]), dist.Sigmoid()) },
	oracle:   func([]float64) oracle { return shifted(distuv.UnitUniform, 0) },
	settings: sets{{1}}, degenerate: sets{{1000}},
}, {
	name: "Affine of a gamma", bad: sets{notFinite, {0, inf}},
	build: func(p values) dist.Invertible { return dist.Transformed(dist.Gamma(3, 1), dist.Affine(p[0], p[1])) },
	oracle: func(p []float64) oracle {
		return formula(func(y float64) float64 {
			return distuv.Gamma{Alpha: 3, Beta: 1}.LogProb((y-p[0])/p[1]) - math.Log(math.Abs(p[1]))
		})
	},
	settings: sets{{1, 2}, {0.3, -0.1}},
}, {
	name:  "Affine of a count",
	build: func(p values) dist.Invertible { return dist.Transformed(dist.Poisson(3), dist.Affine(p[0], p[1])) },
	oracle: func(p []float64) oracle {
		return formula(func(y float64) float64 { return distuv.Poisson{Lambda: 3}.LogProb(math.Round((y - p[0]) / p[1])) })
	},
	settings: sets{{1, 1}, {0.3, -0.1}},
}}

var twoParents = [][][]float64{
	{{0.1, 0.2, 0.7}, {0.3, 0.3, 0.4}, {1, 0, 0}},
	{{0.5, 0.25, 0.25}, {0, 0.9, 0.1}, {0.2, 0.2, 0.6}},
}

func weightsOracle(weights []float64) formula { return distuv.NewCategorical(weights, nil).LogProb }
