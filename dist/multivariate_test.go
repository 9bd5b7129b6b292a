package dist_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

// vectorSubject is [subject] for a vector.
type vectorSubject struct {
	name       string
	build      func(p values) dist.Multivariate
	constraint dist.Constraint
	// oracle returns the log density of the elements of x at the indices in seen.
	oracle               func(p, x []float64, seen []int) float64
	settings, degenerate sets
	bad                  sets
	outside              sets
}

func shapeOf[X any](p []X, three, two, one X) [][]X {
	return [][]X{{three, p[0], one}, {p[0], two, p[1]}, {one, p[1], three}}
}

func gonumShape(p []float64, seen []int) *mat.SymDense {
	var s mat.SymDense
	s.SubsetSym(mat.NewSymDense(3, slices.Concat(shapeOf(p, 3, 2, 1)...)), seen)
	return &s
}

// quadraticForm returns the squared distance of x from p[1:], and the log determinant.
func quadraticForm(p, x []float64, seen []int) (distance, logDet float64) {
	var c mat.Cholesky
	c.Factorize(gonumShape(p, seen))
	root := stat.Mahalanobis(mat.NewVecDense(len(seen), subset(x, seen)), mat.NewVecDense(len(seen), subset(p[1:], seen)), &c)
	return root * root, c.LogDet()
}

func subset(x []float64, seen []int) []float64 {
	return mapped(seen, func(i int) float64 { return x[i] })
}

// lumped returns the seen elements of x and, if any are not, the rest of the total.
func lumped(x []float64, seen []int, total float64) []float64 {
	part := subset(x, seen)
	if len(seen) == len(x) {
		return part
	}
	return append(part, total-floats.Sum(part))
}

var vectorSubjects = []vectorSubject{{
	name: "MultivariateNormal",
	build: func(p values) dist.Multivariate {
		return dist.MultivariateNormal(p[1:], shapeOf(p, vec.Of(3), vec.Of(2), vec.Of(1)))
	},
	oracle: func(p, x []float64, seen []int) float64 {
		distance, logDet := quadraticForm(p, x, seen)
		return -(distance + logDet + float64(len(seen))*math.Log(2*math.Pi)) / 2
	},
	settings: sets{{0.5, -1, 2, 30}}, bad: sets{{5, 0, 0, 0}, {nan, 0, 0, 0}, {0, 0, nan, 0}},
	outside: sets{{inf, 0, 0}, {-inf, inf, nan}},
}, {
	name: "MultivariateStudentT",
	build: func(p values) dist.Multivariate {
		return dist.MultivariateStudentT(p[0].Scale(10), p[1:], shapeOf(p, vec.Of(3), vec.Of(2), vec.Of(1)))
	},
	oracle: func(p, x []float64, seen []int) float64 {
		distance, logDet := quadraticForm(p, x, seen)
		df, n := 10*p[0], float64(len(seen))
		return lgamma((df+n)/2) - lgamma(df/2) - (n*math.Log(df*math.Pi)+logDet+(df+n)*math.Log1p(distance/df))/2
	},
	settings: sets{{0.9, -1, 2, 30}}, degenerate: sets{{1e-4, 0, 0, 0}}, bad: sets{{5, 0, 0, 0}, {-0.1, 0, 0, 0}, {1, 0, inf, 0}},
	outside: sets{{inf, 0, 0}},
}, {
	name: "Dirichlet", constraint: dist.Simplex,
	build: func(p values) dist.Multivariate { return dist.Dirichlet(p...) },
	oracle: func(p, x []float64, seen []int) float64 {
		a, logProb := lumped(p, seen, floats.Sum(p)), lgamma(floats.Sum(p))
		for i, share := range lumped(x, seen, 1) {
			logProb += (a[i]-1)*math.Log(share) - lgamma(a[i])
		}
		return logProb
	},
	settings: sets{{2, 3, 4}, {0.4, 1, 0.9}}, degenerate: sets{{1e-3, 1e-3, 1e-3}, {1e12, 1, 1e-200}}, bad: sets{{1, 0, 1}, {1, 1, nan}},
	outside: sets{{0.2, 0.2, 0.2}, {-0.1, 0.6, 0.5}, {0.7, 0.7, nan}, {inf, 0, 0}},
}, {
	name: "Multinomial", constraint: dist.Other,
	build: func(p values) dist.Multivariate { return dist.Multinomial(p[0], p[1:]...) },
	oracle: func(p, x []float64, seen []int) float64 {
		total := floats.Sum(p[1:])
		weights, logMass := lumped(p[1:], seen, total), lgamma(p[0]+1)
		for i, k := range lumped(x, seen, p[0]) {
			if k > 0 {
				logMass += k*math.Log(weights[i]/total) - lgamma(k+1)
			}
		}
		return logMass
	},
	settings: sets{{10, 1, 2, 3}, {500, 3, 2, 1}, {10, 1, 0, 0}}, degenerate: sets{{1e12, 1, 1e-12, 2}, {0, 1, 1, 1}},
	bad:     sets{{2.5, 1, 1, 1}, {3, -1, 1, 1}, {3, 0, 0, 0}, {nan, 1, 1, 1}},
	outside: sets{{3, 3, 3}, {11, -1, 0}, {4.5, 4.5, 1}, {6, 6, nan}, {inf, 0, 0}},
}, {
	name:  "Normal and Poisson, independent",
	build: func(p values) dist.Multivariate { return dist.Independent(dist.Normal(0, p[0]), dist.Poisson(p[1])) },
	oracle: func(p, x []float64, seen []int) float64 {
		return floats.Sum(subset([]float64{distuv.Normal{Sigma: p[0]}.LogProb(x[0]), distuv.Poisson{Lambda: p[1]}.LogProb(x[1])}, seen))
	},
	settings: sets{{2, 3}}, bad: sets{{-1, 1}}, outside: sets{{0, 0.5}, {nan, -1}},
}, {
	name: "MultivariateMixture",
	build: func(p values) dist.Multivariate {
		return dist.MultivariateMixture(p, dist.IID(2, dist.Normal(0, 1)), dist.IID(2, dist.Normal(3, 2)))
	},
	oracle: func(p, x []float64, seen []int) float64 {
		joint := func(o oracle) float64 { return math.Exp(floats.Sum(mapped(subset(x, seen), o.LogProb))) }
		return math.Log((p[0]*joint(distuv.UnitNormal) + p[1]*joint(distuv.Normal{Mu: 3, Sigma: 2})) / (p[0] + p[1]))
	},
	settings: sets{{1, 3}}, bad: sets{{-1, 3}}, outside: sets{{inf, 0}},
}, {
	name: "LKJ", constraint: dist.Correlation,
	build: func(p values) dist.Multivariate { return dist.LKJ(4, p[0]) },
	oracle: func(p, x []float64, _ []int) float64 {
		logProb := (p[0] - 1) * math.Log(mat.Det(mat.NewDense(4, 4, x)))
		for k := 1.0; k < 4; k++ {
			b := p[0] + (3-k)/2
			logProb -= (4 - k) * ((2*p[0]+2-k)*math.Ln2 + mathext.Lbeta(b, b))
		}
		return logProb
	},
	settings: sets{{1}, {3.5}, {0.8}}, degenerate: sets{{1e-3}, {1e12}}, bad: sets{{0}, {nan}},
	outside: sets{
		{1, 0.9, 0.9, 0, 0.9, 1, -0.9, 0, 0.9, -0.9, 1, 0, 0, 0, 0, 1}, // not positive definite
		{1, 0.5, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},             // not symmetric
		{2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
		{1, inf, 0, 0, inf, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
	},
}}

func TestVectorBattery(t *testing.T) {
	for _, s := range vectorSubjects {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			for i, setting := range slices.Concat(s.settings, s.degenerate) {
				for _, varying := range []bool{false, true} {
					t.Run(fmt.Sprint(setting, " varying=", varying), func(t *testing.T) { s.check(t, setting, varying, i < len(s.settings)) })
				}
			}
			s.checkMisuse(t)
		})
	}
}

func (s vectorSubject) check(t *testing.T, setting []float64, varying, hasOracle bool) {
	evaluate := func(n int, f func(d dist.Multivariate, r *vec.Rand, x values) values, columns ...[]float64) [][]float64 {
		return compute(t, n, func(r *vec.Rand, x values) values {
			p := vec.Vector(setting...)
			if varying {
				p = x[:len(p)]
			}
			return f(s.build(p), r, x[len(p):])
		}, append(repeated(n, setting), columns...)...)
	}
	logProb := func(columns [][]float64) []float64 {
		return evaluate(len(columns[0]), func(d dist.Multivariate, _ *vec.Rand, x values) values { return values{d.LogProb(x)} }, columns...)[0]
	}
	xs := evaluate(40_000, func(d dist.Multivariate, r *vec.Rand, _ values) values { return d.Sample(r) })
	if scores := logProb(xs); floats.HasNaN(scores) || floats.Min(scores) == -inf || floats.Max(scores) == inf {
		t.Fatal("a draw has no finite log density")
	}
	if !hasOracle {
		return
	}

	// Each of these points lacks a different set of elements; the first lacks none.
	patterns := 1 << len(xs)
	if s.constraint == dist.Correlation {
		patterns = 1
	}
	const points = 32
	masked := mapped(xs, func(x []float64) []float64 { return slices.Clone(x[:points]) })
	want := make([]float64, points)
	for j := range points {
		var seen []int
		for i := range xs {
			if j%patterns>>i&1 == 1 {
				masked[i][j] = nan
			} else {
				seen = append(seen, i)
			}
		}
		if len(seen) > 0 {
			want[j] = s.oracle(setting, mapped(xs, func(x []float64) float64 { return x[j] }), seen)
		}
	}
	if got := logProb(masked); !floats.EqualApprox(got, want, 1e-10) {
		t.Errorf("the log densities are %v, want %v", got, want)
	}

	if _, ok := s.build(vec.Vector(setting...)).(dist.VectorMoments); ok {
		moments := slices.Concat(evaluate(1, func(d dist.Multivariate, _ *vec.Rand, _ values) values {
			m := d.(dist.VectorMoments)
			return append(m.Mean(), slices.Concat(m.Covariance()...)...)
		})...)
		checkVectorMoments(t, xs, moments[:len(xs)], moments[len(xs):])
	}
}

func checkVectorMoments(t *testing.T, xs sets, mean, covariance []float64) {
	products := make([]float64, len(xs[0]))
	for i := range xs {
		expectMean(t, fmt.Sprint("mean ", i), xs[i], mean[i])
		for j := range i + 1 {
			for k := range products {
				products[k] = (xs[i][k] - mean[i]) * (xs[j][k] - mean[j])
			}
			expectMean(t, fmt.Sprint("covariance ", i, j), products, covariance[i*len(xs)+j])
		}
	}
}

func (s vectorSubject) checkMisuse(t *testing.T) {
	d := s.build(vec.Vector(s.settings[0]...))
	if got := d.Support(); got.Constraint != s.constraint || len(got.Elements) != len(s.outside[0]) {
		t.Errorf("the support has constraint %v and %d elements", got.Constraint, len(got.Elements))
	}
	for _, x := range s.outside {
		if got := compute(t, 1, func(_ *vec.Rand, x values) values { return values{d.LogProb(x)} }, repeated(1, x)...)[0][0]; got != -inf {
			t.Errorf("LogProb(%v) = %v", x, got)
		}
	}
	expectInvalidValue(t, "a vector has 1 elements", d.LogProb(vec.Vector(1)))
	family, _, _ := strings.Cut(s.name, " ")
	for _, setting := range s.bad {
		expectInvalid(t, family+": the ", func(r *vec.Rand, p values) values { return s.build(p).Sample(r) }, repeated(1, setting)...)
		expectInvalidValue(t, family+": the ", s.build(vec.Vector(setting...)).LogProb(vec.Vector(s.outside[0]...)))
	}
}

// Draws from one law, weighted by the density of another, must give the other's moments.
// That ties each sampler to its density, and checks the normalising constant.
func TestVectorDrawsMatchTheirDensities(t *testing.T) {
	identity, centre := sets{{1, 0}, {0, 1}}, []float64{0, 0}
	for name, c := range map[string]struct {
		from dist.Multivariate
		to   dist.VectorMoments
	}{
		"t":           {dist.MultivariateStudentT(1.5, centre, identity), dist.MultivariateNormal([]float64{1, 0}, sets{{1, 0.5}, {0.5, 2}})},
		"Dirichlet":   {dist.Dirichlet(0.5, 0.7, 1), dist.Dirichlet(2, 1, 3)},
		"Multinomial": {dist.Multinomial(100, 1, 1, 1), dist.Multinomial(100, 1.1, 1, 0.9)},
		"LKJ":         {dist.LKJ(4, 0.7), dist.LKJ(4, 2)},
		"mixture": {
			dist.MultivariateMixture([]float64{1, 3}, dist.IID(2, dist.Normal(0, 1)), dist.IID(2, dist.Normal(3, 2))),
			dist.IID(2, dist.Normal(1, 1)),
		},
	} {
		out := compute(t, 100_000, func(r *vec.Rand, _ values) values {
			x := c.from.Sample(r)
			weight := vec.Exp(c.to.LogProb(x).Sub(c.from.LogProb(x)))
			return values{weight, weight.Mul(x[1].Sub(c.to.Mean()[1]).Square())}
		})
		expectMean(t, name+": the weight", out[0], 1)
		expectMean(t, name+": the weighted variance", out[1], numbers(t, c.to.Covariance()[1][1])[0])
	}
}

func TestLKJ(t *testing.T) {
	identity := vec.Vector(1, 0, 0, 0, 1, 0, 0, 0, 1)
	d := dist.LKJ(3, 1)
	expect(t, "the uniform density, over a volume of π²/2", d.LogProb(identity), -math.Log(math.Pi*math.Pi/2), 1e-14)
	expect(t, "a missing matrix", d.LogProb(slices.Repeat(vec.Vector(nan), 9)), 0, 0)
	identity[1] = vec.Of(nan)
	expectInvalidValue(t, "LKJ: the matrix must be whole or wholly missing", d.LogProb(identity))
	expectInvalidValue(t, "LKJ: the size", dist.LKJ(-1, 1).LogProb(vec.Vector(1)))
}

func TestMatricesOfTheWrongShape(t *testing.T) {
	x := vec.Vector(0, 0)
	expectInvalidValue(t, "has 1 elements where 2", dist.MultivariateNormal(x, sets{{1, 0}, {1}}).LogProb(x))
	expectInvalidValue(t, "has 1 elements where 2", dist.MultivariateNormal(x, sets{{1}}).LogProb(x))
	expectInvalidValue(t, "must be symmetric", dist.MultivariateNormal(x, sets{{1, 0.5}, {0, 1}}).LogProb(x))
	expectInvalidValue(t, "has 3 elements where 2", dist.MultivariateMixture([]float64{1, 1}, dist.Dirichlet(1, 1), dist.Dirichlet(1, 1, 1)).LogProb(x))
}
