package dist_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

const benchPoints = 1_000_000

type randLogProber interface {
	Rand() float64
	LogProb(x float64) float64
}

// contest times a family beside gonum's. Each side allocates and fills its output.
type contest struct {
	name         string
	given        sets
	draw, score  func(r *vec.Rand, x values) values
	drawByGonum  func(out []float64)
	scoreByGonum func(out []float64, x sets)
}

func scalarContest[D randLogProber](name string, ours dist.Univariate, theirs D) contest {
	return contest{
		name:  name,
		draw:  func(r *vec.Rand, _ values) values { return values{ours.Sample(r)} },
		score: func(_ *vec.Rand, x values) values { return values{ours.LogProb(x[0])} },
		drawByGonum: func(out []float64) {
			for i := range out {
				out[i] = theirs.Rand()
			}
		},
		scoreByGonum: func(out []float64, x sets) {
			for i, x := range x[0] {
				out[i] = theirs.LogProb(x)
			}
		},
	}
}

// varyingContest has one parameter, which is uniform from lo to hi over the points.
func varyingContest[O dist.Univariate, D randLogProber](name string, lo, hi float64, ours func(vec.Value) O, theirs func(float64) D) contest {
	parameters, rng := make([]float64, benchPoints), rand.New(rand.NewPCG(3, 4))
	for i := range parameters {
		parameters[i] = lo + (hi-lo)*rng.Float64()
	}
	return contest{
		name: name, given: sets{parameters},
		draw:  func(r *vec.Rand, x values) values { return values{ours(x[0]).Sample(r)} },
		score: func(_ *vec.Rand, x values) values { return values{ours(x[1]).LogProb(x[0])} },
		drawByGonum: func(out []float64) {
			for i, p := range parameters {
				out[i] = theirs(p).Rand()
			}
		},
		scoreByGonum: func(out []float64, x sets) {
			for i, p := range parameters {
				out[i] = theirs(p).LogProb(x[0][i])
			}
		},
	}
}

// gonumLogistic supplies the sampler that gonum lacks.
type gonumLogistic struct {
	distuv.Logistic
	rng *rand.Rand
}

func (l gonumLogistic) Rand() float64 { return l.Quantile(l.rng.Float64()) }

func BenchmarkAgainstDistuv(b *testing.B) {
	src := rand.NewPCG(1, 2)
	weights := []float64{1, 2, 3, 4, 5}
	hold(b, []contest{
		scalarContest("Uniform(1,3)", dist.Uniform(1, 3), distuv.Uniform{Min: 1, Max: 3, Src: src}),
		scalarContest("Normal(1,2)", dist.Normal(1, 2), distuv.Normal{Mu: 1, Sigma: 2, Src: src}),
		scalarContest("LogNormal(1,2)", dist.LogNormal(1, 2), distuv.LogNormal{Mu: 1, Sigma: 2, Src: src}),
		scalarContest("Exponential(2)", dist.Exponential(2), distuv.Exponential{Rate: 2, Src: src}),
		scalarContest("Gamma(3,2)", dist.Gamma(3, 2), distuv.Gamma{Alpha: 3, Beta: 2, Src: src}),
		scalarContest("Gamma(1.2,2)", dist.Gamma(1.2, 2), distuv.Gamma{Alpha: 1.2, Beta: 2, Src: src}),
		scalarContest("Gamma(0.5,2)", dist.Gamma(0.5, 2), distuv.Gamma{Alpha: 0.5, Beta: 2, Src: src}),
		scalarContest("InverseGamma(3,2)", dist.InverseGamma(3, 2), distuv.InverseGamma{Alpha: 3, Beta: 2, Src: src}),
		scalarContest("ChiSquared(5)", dist.ChiSquared(5), distuv.ChiSquared{K: 5, Src: src}),
		scalarContest("Beta(2,5)", dist.Beta(2, 5), distuv.Beta{Alpha: 2, Beta: 5, Src: src}),
		scalarContest("StudentT(5,1,2)", dist.StudentT(5, 1, 2), distuv.StudentsT{Nu: 5, Mu: 1, Sigma: 2, Src: src}),
		scalarContest("Cauchy(1,2)", dist.Cauchy(1, 2), distuv.StudentsT{Nu: 1, Mu: 1, Sigma: 2, Src: src}),
		scalarContest("Laplace(1,2)", dist.Laplace(1, 2), distuv.Laplace{Mu: 1, Scale: 2, Src: src}),
		scalarContest("Logistic(1,2)", dist.Logistic(1, 2), gonumLogistic{distuv.Logistic{Mu: 1, S: 2}, rand.New(src)}),
		scalarContest("Gumbel(1,2)", dist.Gumbel(1, 2), distuv.GumbelRight{Mu: 1, Beta: 2, Src: src}),
		scalarContest("Weibull(1.5,2)", dist.Weibull(1.5, 2), distuv.Weibull{K: 1.5, Lambda: 2, Src: src}),
		scalarContest("Pareto(2,3)", dist.Pareto(2, 3), distuv.Pareto{Xm: 2, Alpha: 3, Src: src}),
		scalarContest("Bernoulli(0.3)", dist.Bernoulli(0.3), distuv.Bernoulli{P: 0.3, Src: src}),
		scalarContest("Binomial(20,0.3)", dist.Binomial(20, 0.3), distuv.Binomial{N: 20, P: 0.3, Src: src}),
		scalarContest("Binomial(1000,0.3)", dist.Binomial(1000, 0.3), distuv.Binomial{N: 1000, P: 0.3, Src: src}),
		scalarContest("Poisson(4)", dist.Poisson(4), distuv.Poisson{Lambda: 4, Src: src}),
		scalarContest("Poisson(12)", dist.Poisson(12), distuv.Poisson{Lambda: 12, Src: src}),
		scalarContest("Poisson(1000)", dist.Poisson(1000), distuv.Poisson{Lambda: 1000, Src: src}),
		scalarContest("Categorical(1,2,3,4,5)", dist.Categorical(weights...), distuv.NewCategorical(weights, src)),
		varyingContest("Gamma(1..10,2)", 1, 10, func(a vec.Value) dist.GammaDist { return dist.Gamma(a, 2) },
			func(a float64) distuv.Gamma { return distuv.Gamma{Alpha: a, Beta: 2, Src: src} }),
		varyingContest("Beta(1..10,5)", 1, 10, func(a vec.Value) dist.BetaDist { return dist.Beta(a, 5) },
			func(a float64) distuv.Beta { return distuv.Beta{Alpha: a, Beta: 5, Src: src} }),
		varyingContest("Binomial(100,0..1)", 0, 1, func(p vec.Value) dist.BinomialDist { return dist.Binomial(100, p) },
			func(p float64) distuv.Binomial { return distuv.Binomial{N: 100, P: p, Src: src} }),
		varyingContest("Poisson(1..100)", 1, 100, dist.Poisson[vec.Value],
			func(mean float64) distuv.Poisson { return distuv.Poisson{Lambda: mean, Src: src} }),
	})
}

func hold(b *testing.B, contests []contest) {
	for _, c := range contests {
		b.Run(c.name, func(b *testing.B) {
			points := compute(b, benchPoints, c.draw, c.given...)
			measure := func(name string, f func()) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						f()
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/benchPoints, "ns/point")
				})
			}
			measure("draw/mote", func() { compute(b, benchPoints, c.draw, c.given...) })
			measure("draw/gonum", func() { c.drawByGonum(make([]float64, len(points)*benchPoints)) })
			measure("score/mote", func() { compute(b, benchPoints, c.score, slices.Concat(points, c.given)...) })
			measure("score/gonum", func() { c.scoreByGonum(make([]float64, benchPoints), points) })
		})
	}
}
