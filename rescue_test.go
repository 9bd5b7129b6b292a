package mote_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

var thousand = mote.Particles(1000)

// exact is the true answer for one site of a model.
type exact struct {
	site                  string
	logEvidence, mean, sd float64
}

// replicate runs a model on many seeds and checks it against the exact answer, within
// the errors of the averages. It also checks that each run is as precise as so many
// effective particles would be, and knows its own errors.
func replicate(t *testing.T, model func(*mote.Model), want exact, runs int, effective float64, opts ...mote.Option) (last *mote.Result) {
	t.Helper()
	long(t)
	program := must(mote.Compile(model))
	var evidence, means, variances, evidenceErrors, meanErrors []float64
	for seed := range uint64(runs) {
		var err error
		if last, err = program.Run(t.Context(), append(opts, mote.Seed(seed))...); err != nil {
			t.Fatal(err)
		}
		m, d := must(last.Marginal(want.site)), last.Diagnostics()
		offset := (m.Mean() - want.mean) / want.sd
		evidence, means = append(evidence, math.Exp(last.LogEvidence()-want.logEvidence)), append(means, offset)
		variances = append(variances, math.Pow(m.SD()/want.sd, 2)+offset*offset)
		site := d.Sites[slices.IndexFunc(d.Sites, func(s mote.SiteDiagnostics) bool { return s.Name == want.site })]
		if !d.LogEvidenceError.Known || !site.MeanError.Known {
			t.Fatalf("seed %d has no standard errors: %v", seed, d)
		}
		evidenceErrors, meanErrors = append(evidenceErrors, d.LogEvidenceError.Value), append(meanErrors, site.MeanError.Value/want.sd)
	}
	for what, c := range map[string]struct {
		x, errors []float64
		want      float64
	}{"evidence over the exact": {evidence, evidenceErrors, 1}, "mean, in sds": {means, meanErrors, 0}, "variance over the exact": {variances, nil, 1}} {
		mean, sd := stat.MeanStdDev(c.x, nil)
		near(t, what, mean, c.want, sigmas*sd/math.Sqrt(float64(runs)))
		// The spread of a few runs is itself uncertain, by a factor.
		if slack := 1.2 * math.Exp(sigmas/math.Sqrt(2*float64(runs))); c.errors != nil && sd > slack*stat.Mean(c.errors, nil) {
			t.Errorf("%s varies by %.3g, but claims a standard error of %.3g", what, sd, stat.Mean(c.errors, nil))
		}
	}
	if sd := stat.StdDev(means, nil); sd > 1/math.Sqrt(effective) {
		t.Errorf("the mean varies by %.3g sds, as if from %.0f particles", sd, 1/(sd*sd))
	}
	return last
}

func sharp(m *mote.Model) { m.Observe("y", dist.Normal(m.Sample("x", dist.Normal(0, 10)), 1e-4), 1) }

var sharpAnswer = exact{"x", -3.226524, 1, 1e-4}

// Hard case C1.
func TestSharpLikelihood(t *testing.T) {
	d := replicate(t, sharp, sharpAnswer, 100, 500, thousand).Diagnostics()
	if !d.Sound || d.Temperings < 5 || d.Moves < d.Temperings || d.Acceptance < 0.3 || len(d.History) != d.Resamplings+1 {
		t.Errorf("diagnostics: %+v", d)
	}
	replicate(t, sharp, sharpAnswer, 20, 2000, mote.Particles(5001), mote.WasteFree(10))
}

func TestWithoutRescueTheVerdictSaysSo(t *testing.T) {
	d := run(t, sharp, thousand, mote.RescueBudget(0)).Diagnostics()
	if d.Sound || d.Moves != 0 || d.LogEvidenceError.Known || d.Sites[0].MeanError.Known {
		t.Errorf("diagnostics: %+v", d)
	}
}

func TestHealthyRunPaysNothing(t *testing.T) {
	var calls atomic.Int64
	model := func(m *mote.Model) {
		m.Observe("y", dist.Normal(vec.Call(func(x float64) float64 { calls.Add(1); return x }, standard(m)), 1), 1)
	}
	if run(t, model).LogEvidence() != run(t, model, mote.RescueBudget(0)).LogEvidence() || calls.Load() != 20_000 {
		t.Errorf("the model ran %d times for 20,000 particles", calls.Load())
	}
}

// regression is a data set with its conjugate answer for coefficient 1.
type regression struct {
	x *mat.Dense
	y []float64
	exact
}

func simulateRegression(rows, columns int, seed uint64) regression {
	rng := rand.New(rand.NewPCG(seed, 5))
	r := regression{x: mat.NewDense(rows, columns, nil), y: make([]float64, rows)}
	for j := range columns {
		coefficient := 3 * rng.NormFloat64()
		for i := range rows {
			if r.x.Set(i, j, 1); j > 0 {
				r.x.Set(i, j, 0.8*r.x.At(i, j-1)+rng.NormFloat64())
			}
			r.y[i] += coefficient * r.x.At(i, j)
		}
	}
	for i := range r.y {
		r.y[i] += rng.NormFloat64()
	}
	var precision, covariance mat.SymDense
	var factor mat.Cholesky
	var moment, mean mat.VecDense
	precision.SymOuterK(1, r.x.T())
	for j := range columns {
		precision.SetSym(j, j, precision.At(j, j)+0.01)
	}
	y := mat.NewVecDense(rows, r.y)
	moment.MulVec(r.x.T(), y)
	if !factor.Factorize(&precision) || factor.SolveVecTo(&mean, &moment) != nil || factor.InverseTo(&covariance) != nil {
		panic("singular regression")
	}
	logEvidence := -0.5*(float64(rows)*math.Log(2*math.Pi)+factor.LogDet()+mat.Dot(y, y)-mat.Dot(&mean, &moment)) - float64(columns)*math.Log(10)
	r.exact = exact{"b[1]", logEvidence, mean.AtVec(1), math.Sqrt(covariance.At(1, 1))}
	return r
}

func (r regression) prior(m *mote.Model) []vec.Value {
	return m.SampleVector("b", dist.IID(r.x.RawMatrix().Cols, dist.Normal(0, 10)))
}

func (r regression) oneByOne(m *mote.Model) {
	b := r.prior(m)
	for i, y := range r.y {
		m.Observe("y"+strconv.Itoa(i), dist.Normal(vec.Dot(b, r.x.RawRowView(i)), 1), y)
	}
}

func (r regression) asColumn(m *mote.Model) {
	b := r.prior(m)
	m.ObserveColumn("y", vec.NewArray(r.y), func(i vec.Value) dist.Univariate {
		x := make([]vec.Value, len(b))
		for j := range x {
			x[j] = vec.NewArray(mat.Col(nil, j, r.x)).At(i)
		}
		return dist.Normal(vec.Dot(b, x), 1)
	})
}

// Hard case C2.
func TestRegressionWithNoMoveWritten(t *testing.T) {
	line := simulateRegression(1000, 2, 1)
	replicate(t, line.oneByOne, line.exact, 30, 400, thousand)
	wide, long := simulateRegression(100, 12, 2), simulateRegression(100_000, 2, 3)
	replicate(t, wide.asColumn, wide.exact, 15, 300, thousand)
	moments(t, run(t, long.asColumn, thousand), long.site, long.mean, long.sd, 400)
}

func TestRescueWorkIsNearLinearInTheRows(t *testing.T) {
	work := func(rows int) float64 {
		var calls atomic.Int64
		for seed := range uint64(5) {
			r := simulateRegression(rows, 2, seed)
			run(t, func(m *mote.Model) {
				b, x := r.prior(m), vec.NewArray(mat.Col(nil, 1, r.x))
				m.ObserveColumn("y", vec.NewArray(r.y), func(i vec.Value) dist.Univariate {
					return dist.Normal(vec.Call(func(a, b, x float64) float64 { calls.Add(1); return a + b*x }, b[0], b[1], x.At(i)), 1)
				})
			}, mote.Particles(256))
		}
		return float64(calls.Load())
	}
	if ratio := work(1000) / work(100); ratio > 15 {
		t.Errorf("ten times the rows take %.1f times the evaluations", ratio)
	}
}

// Hard case C5.
func TestNarrowPosteriorAgainstABound(t *testing.T) {
	res := replicate(t, func(m *mote.Model) { m.Observe("y", dist.Normal(m.Sample("x", dist.Uniform(0, 1)), 1e-6), 0) },
		exact{"x", math.Log(0.5), 1e-6 * math.Sqrt(2/math.Pi), 1e-6 * math.Sqrt(1-2/math.Pi)}, 40, 400, thousand)
	if x := must(res.Vector("x")); mat.Min(x) <= 0 || res.Summary().Rows[0].Distinct < 900 {
		t.Errorf("the least value is %v:\n%v", mat.Min(x), res.Summary())
	}
}

// Hard case C6. The evidence is that of two points where the range has slope 2 v² cos(2 angle) / g.
func TestBothModesSurvive(t *testing.T) {
	low := math.Asin(200*physics.MoonGravity/400) / 2
	logEvidence := math.Log(2 * (2 / math.Pi) / (2 * 400 / physics.MoonGravity * math.Cos(2*low)))
	res := replicate(t, mote.Fix(lunar(0.01), "speed", 20), exact{"angle", logEvidence, math.Pi / 4, math.Pi/4 - low}, 60, 400, thousand)
	near(t, "mass of the low mode", must(res.Probability(func(x []float64) bool { return x[0] < math.Pi/4 }, "angle")), 0.5, sigmas*0.5/20)
}

func TestModesOfUnequalMassAndWidth(t *testing.T) {
	seen := dist.Mixture([]float64{0.8, 0.2}, dist.Normal(-3, 0.01), dist.Normal(4, 0.002))
	replicate(t, func(m *mote.Model) { m.ObserveValue("y", seen, m.Sample("x", dist.Uniform(-10, 10))) },
		exact{"x", -math.Log(20), -1.6, 2.8}, 60, 300, thousand)
}

func TestDiscreteAndContinuousSitesMoveTogether(t *testing.T) {
	// A level steps from 0 to mu at an unknown time. The data pin mu, and leave four times open.
	const n, sd = 100, 0.1
	y := make([]float64, n)
	for i := range y {
		if i >= 37 && i < 40 {
			y[i] = math.NaN()
		} else if i >= 40 {
			y[i] = 1
		}
	}
	logEvidence := math.Log(4.0/n) - 97*math.Log(sd*math.Sqrt(2*math.Pi)) + math.Log(sd/math.Sqrt(60)/10) - 0.005
	replicate(t, func(m *mote.Model) {
		at, mu := m.Sample("at", dist.Categorical(slices.Repeat([]int{1}, n)...)), m.Sample("mu", dist.Normal(0, 10))
		m.ObserveColumn("y", vec.NewArray(y), func(i vec.Value) dist.Univariate { return dist.Normal(vec.Where(vec.Less(i, at), 0, mu), sd) })
	}, exact{"at", logEvidence, 38.5, math.Sqrt(1.25)}, 30, 300, thousand)
}

func TestRescueOfAHardEdge(t *testing.T) {
	// So many points leave no particle of the prior in the narrow posterior, x^-n above 5.
	const n = 2000
	y := make([]float64, n)
	for i := range y {
		y[i] = 5 * float64((i*619+1000)%n) / (n - 1)
	}
	replicate(t, func(m *mote.Model) {
		x := m.Sample("x", dist.Uniform(0, 10))
		m.ObserveColumn("y", vec.NewArray(y), func(vec.Value) dist.Univariate { return dist.Uniform(0, x) })
	}, exact{"x", -math.Log(10*(n-1)) - (n-1)*math.Log(5), 5 + 5.0/(n-2), 5.0 / (n - 2)}, 15, 500, mote.Particles(4000))
}

func TestRescueOfGoSimulators(t *testing.T) {
	replicate(t, func(m *mote.Model) {
		m.Observe("y", dist.Normal(vec.Call(math.Sinh, m.Sample("x", dist.Normal(0, 10))), 1e-4), 0)
	}, exact{"x", -math.Log(10 * math.Sqrt(2*math.Pi)), 0, 1e-4}, 20, 400, thousand)

	replicate(t, func(m *mote.Model) {
		out := vec.Simulate(m.Rand(), 1, func(rng *rand.Rand, out, in []float64) error {
			out[0] = in[0] + 0.03*rng.NormFloat64()
			return nil
		}, m.Sample("x", dist.Normal(0, 10)))
		m.Observe("y", dist.Normal(out[0], 0.04), 0)
	}, exact{"x", -math.Log(10 * math.Sqrt(2*math.Pi)), 0, 0.05}, 30, 300, thousand)
}

// groups has a mean that is seen only through the effects of some groups.
func groups(n int) (func(*mote.Model), exact) {
	const prior, spread, noise = 3.0, 0.5, 0.5
	y, sum, squares := make([]float64, n), 0.0, 0.0
	for i := range y {
		y[i] = 1 + math.Sin(float64(i))
		sum, squares = sum+y[i], squares+y[i]*y[i]
	}
	v := spread*spread + noise*noise
	precision := 1/(prior*prior) + float64(n)/v
	logEvidence := -0.5 * (float64(n)*math.Log(2*math.Pi*v) + math.Log(prior*prior*precision) + squares/v - sum*sum/(v*v*precision))
	return func(m *mote.Model) {
		mu, y := m.Sample("mu", dist.Normal(0, prior)), vec.NewArray(y)
		m.Plate(y.Len(), func(i vec.Value) {
			m.ObserveValue("y", dist.Normal(m.Sample("effect", dist.Normal(mu, spread)), noise), y.At(i))
		})
	}, exact{"mu", logEvidence, sum / v / precision, 1 / math.Sqrt(precision)}
}

func TestStaticSiteThatThinsOutSlowly(t *testing.T) {
	model, want := groups(14)
	if d := run(t, model, thousand, mote.RescueBudget(0)).Diagnostics(); d.Sound || slices.ContainsFunc(d.History, func(s mote.Step) bool { return s.ESS < 50 }) {
		t.Fatalf("the test needs a collapse with a healthy ESS: %+v", d)
	}
	replicate(t, model, want, 20, 150, thousand)
}

func TestGroupsInAGoLoopAreParameters(t *testing.T) {
	_, want := groups(20)
	replicate(t, func(m *mote.Model) {
		mu := m.Sample("mu", dist.Normal(0, 3))
		for i := range 20 {
			m.Observe(fmt.Sprint("y", i), dist.Normal(m.Sample(fmt.Sprint("effect", i), dist.Normal(mu, 0.5)), 0.5), 1+math.Sin(float64(i)))
		}
	}, want, 10, 100, thousand)
}

// A state that only decays gets no new values, though each step computes it anew.
func TestStateWithNoNoiseIsStatic(t *testing.T) {
	const steps = 300
	step := func(m *mote.Model, suffix string, x vec.Value) vec.Value {
		m.Observe("y"+suffix, dist.Normal(x.Add(m.Sample("bias"+suffix, dist.Normal(0, 1))), 0.5), 0)
		return x.Scale(0.999)
	}
	for _, model := range []func(*mote.Model){
		func(m *mote.Model) {
			m.Scan(vec.Of(steps), vec.Vector(standard(m)), func(_ vec.Value, s []vec.Value) []vec.Value { return vec.Vector(step(m, "", s[0])) })
		},
		func(m *mote.Model) {
			x := standard(m)
			for t := range steps {
				x = step(m, strconv.Itoa(t), x)
			}
		},
	} {
		_, err := mote.Run(t.Context(), model, mote.Particles(200))
		wantError(t, err, mote.ErrCollapse, "effective descendants")
	}
}

func TestCollapseThatCannotBeRescued(t *testing.T) {
	y := vec.NewArray(simulateVolatility(400))
	for cause, c := range map[string]struct {
		model func(*mote.Model)
		site  string
		opts  []mote.Option
	}{
		"latent states": {func(m *mote.Model) {
			sigma := m.Sample("sigma", dist.Uniform(0.1, 0.3))
			m.Scan(y.Len(), vec.Vector(-1), func(t vec.Value, s []vec.Value) []vec.Value {
				x := m.Sample("x", dist.Normal(s[0], sigma))
				m.ObserveValue("y", dist.Normal(0, vec.Exp(x.Scale(0.5))), y.At(t))
				return []vec.Value{x}
			})
		}, "sigma", nil},
		"RescueBudget":          {sharp, "y", []mote.Option{mote.RescueBudget(3)}},
		"10 particles for each": {simulateRegression(50, 12, 1).asColumn, "y", []mote.Option{mote.Particles(100)}},
		"at most 128": {func(m *mote.Model) {
			m.ObserveVector("y", dist.IID(200, dist.Normal(0, 0.1)), m.SampleVector("x", dist.IID(200, dist.Normal(0, 1))))
		}, "y", nil},
		"do not mix": {func(m *mote.Model) {
			noise := m.Rand().Normal() // a move must draw it afresh, and so rarely keeps it in range
			m.Observe("y", dist.Normal(standard(m).Scale(1e-9).Add(noise), 1e-6), 0)
		}, "y", nil},
	} {
		res, err := mote.Run(t.Context(), c.model, append([]mote.Option{thousand}, c.opts...)...)
		wantError(t, err, mote.ErrCollapse, fmt.Sprintf("site %q", c.site), cause)
		if d := res.Diagnostics(); d.Sound || math.IsNaN(res.LogEvidence()) {
			t.Errorf("%s: %v", cause, d)
		}
	}
}

func TestSharpSensorInAFilter(t *testing.T) {
	const steps, sd = 12, 1e-3
	res := replicate(t, func(m *mote.Model) {
		m.Scan(vec.Of(steps), vec.Vector(0), func(t vec.Value, s []vec.Value) []vec.Value {
			x := m.Sample("x", dist.Normal(s[0], 1))
			m.ObserveValue("y", dist.Normal(x, sd), t.Shift(1))
			return []vec.Value{x}
		})
	}, exact{"x", -steps * (0.5 + 0.5*math.Log(2*math.Pi)), steps, sd}, 15, 400, mote.Particles(2000), mote.KeepMarginals("x"))
	if d := res.Diagnostics(); !d.Sound {
		t.Error(d)
	}
	for i, step := range must(res.Filtered("x")) {
		near(t, "filtered mean", step.Mean(), float64(i+1), sigmas*sd/20)
		near(t, "filtered sd", step.SD(), sd, sigmas*sd/20)
	}
}
