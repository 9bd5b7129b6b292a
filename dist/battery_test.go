package dist_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

// subject is a family under test.
type subject struct {
	name  string
	build func(p values) dist.Invertible
	// bad has, for each parameter, values that must be refused. So must NaN, unless
	// the list is nil.
	bad [][]float64
	// The oracle shares no code with the package. Its CDF and moments count too, if it has them.
	oracle   func(p []float64) dist.LogProber
	settings [][]float64
	// extremes are settings beyond the oracle, and degenerate ones are those whose
	// mass a float64 cannot resolve: they must only give usable draws.
	extremes, degenerate [][]float64
	// circular moments are not those of the draws.
	circular bool
}

// trial is a subject at one setting.
type trial struct {
	subject
	setting []float64
	// With a decoy, parameters differ between particles: every fourth has the decoy's.
	decoy []float64
}

func TestBattery(t *testing.T) {
	for _, s := range subjects {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			all := slices.Concat(s.settings, s.extremes, s.degenerate)
			for i, setting := range all {
				if testing.Short() && i > 0 {
					break
				}
				for _, decoy := range [][]float64{nil, all[(i+1)%len(all)]} {
					t.Run(fmt.Sprint(setting, " varying=", decoy != nil), func(t *testing.T) {
						trial{s, setting, decoy}.run(t, i < len(s.settings), i < len(all)-len(s.degenerate))
					})
				}
			}
			s.checkBadParameters(t)
		})
	}
}

func (c trial) run(t *testing.T, hasOracle, resolved bool) {
	c.checkSupport(t)
	draws := c.checkDrawsAreUsable(t)
	if !resolved {
		return
	}
	grid, below, above := c.checkQuantiles(t)
	switch c.support().Kind {
	case dist.Continuous:
		c.checkDensityAgainstCDF(t, grid, below, above)
	case dist.Discrete:
		c.checkMassAgainstCDF(t, grid)
	}
	checkDrawsAgainstCDF(t, draws, grid, below)
	c.checkMoments(t, draws)
	if hasOracle {
		c.checkOracle(t, grid, below)
	}
}

func (c trial) support() dist.Support { return c.build(vec.Vector(c.setting...)).Support() }

// evaluate computes f for each of xs.
func (c trial) evaluate(t *testing.T, xs []float64, f func(d dist.Invertible, r *vec.Rand, x vec.Value) values) [][]float64 {
	t.Helper()
	if c.decoy == nil {
		return compute(t, len(xs), func(r *vec.Rand, x values) values { return f(c.build(vec.Vector(c.setting...)), r, x[0]) }, xs)
	}
	place := func(i int) int { return i + i/3 + 1 }
	n := place(len(xs))
	columns := repeated(n, append([]float64{0}, c.decoy...))
	for i, x := range xs {
		columns[0][place(i)] = x
		for k, p := range c.setting {
			columns[k+1][place(i)] = p
		}
	}
	return mapped(compute(t, n, func(r *vec.Rand, x values) values { return f(c.build(x[1:]), r, x[0]) }, columns...), func(out []float64) []float64 {
		for i := range xs {
			out[i] = out[place(i)]
		}
		return out[:len(xs)]
	})
}

func (c trial) logProb(t *testing.T, xs []float64) []float64 {
	t.Helper()
	return c.evaluate(t, xs, func(d dist.Invertible, _ *vec.Rand, x vec.Value) values { return values{d.LogProb(x)} })[0]
}

func (c trial) tails(t *testing.T, xs []float64) (below, above []float64) {
	t.Helper()
	out := c.evaluate(t, xs, func(d dist.Invertible, _ *vec.Rand, x vec.Value) values { return values{d.CDF(x), d.Survival(x)} })
	return out[0], out[1]
}

func (c trial) quantile(t *testing.T, ps []float64) []float64 {
	t.Helper()
	return c.evaluate(t, ps, func(d dist.Invertible, _ *vec.Rand, p vec.Value) values { return values{d.Quantile(p)} })[0]
}

func (c trial) bounds(t *testing.T) (lower, upper float64) {
	s := c.support()
	lower, known := s.Lower.Constant()
	upper, alsoKnown := s.Upper.Constant()
	if !known || !alsoKnown {
		t.Fatal("the support is not constant, though the parameters are")
	}
	return lower, upper
}

func (c trial) checkSupport(t *testing.T) {
	lower, upper := c.bounds(t)
	xs := []float64{
		nan, -inf, inf, -math.MaxFloat64, math.MaxFloat64, -1e200, 1e200, 5e-324, -5e-324, 0, 0.5, 1,
		lower, upper, math.Nextafter(lower, -inf), math.Nextafter(upper, inf), lower - 1, upper + 1, lower + 0.5,
	}
	logProb := c.logProb(t, xs)
	below, above := c.tails(t, xs)
	for i, x := range xs {
		outside := x < lower || x > upper || math.IsInf(x, 0) || c.support().Kind == dist.Discrete && x > math.Floor(x)
		if outside && logProb[i] != -inf || math.IsNaN(logProb[i]) != math.IsNaN(x) || logProb[i] == inf && x != lower && x != upper {
			t.Errorf("LogProb(%v) = %v", x, logProb[i])
		}
		sound := below[i] >= 0 && above[i] >= 0 && near(below[i]+above[i], 1, 1e-14, 0)
		if sound == math.IsNaN(x) || x < lower && below[i] != 0 || x >= upper && above[i] != 0 {
			t.Errorf("at %v, CDF = %v and Survival = %v", x, below[i], above[i])
		}
	}
	if ends := c.quantile(t, []float64{0, 1}); ends[0] != lower || ends[1] != upper {
		t.Errorf("the extreme quantiles are %v, want %v and %v", ends, lower, upper)
	}
	if _, known := c.build(vec.Vector(c.setting...)).LogProb(vec.Of(1)).Constant(); !known {
		t.Error("LogProb does not fold to a constant, so it holds a loop")
	}
}

func (c trial) checkDrawsAreUsable(t *testing.T) []float64 {
	draws := c.evaluate(t, make([]float64, 40_000), func(d dist.Invertible, r *vec.Rand, _ vec.Value) values { return values{d.Sample(r)} })[0]
	lower, upper := c.bounds(t)
	open := c.support().Kind == dist.Continuous
	for i, logProb := range c.logProb(t, draws) {
		if x := draws[i]; !(math.Abs(logProb) < inf) || open && (x <= lower || x >= upper) {
			t.Fatalf("the draw %v has LogProb %v", x, logProb)
		}
	}
	return draws
}

// blur is how far rounding may move x.
func blur(x float64) float64 { return 2e-14*math.Abs(x) + 1e-300 }

// checkQuantiles returns the distinct quantiles on a grid of log odds from -20 to 20,
// and the tails at each.
func (c trial) checkQuantiles(t *testing.T) (grid, below, above []float64) {
	const tolerance = 1e-9
	var ps []float64
	for z := -20.0; z <= 20; z += 0.25 {
		ps = append(ps, 1/(1+math.Exp(-z)))
	}
	qs := c.quantile(t, ps)
	left, right := blur, blur
	if c.support().Kind == dist.Discrete {
		left, right = func(float64) float64 { return 1 }, func(float64) float64 { return 0 }
	}
	grid, n := slices.Compact(slices.Clone(qs)), len(qs)
	below, above = c.tails(t, slices.Concat(
		mapped(qs, func(q float64) float64 { return q - left(q) }),
		mapped(qs, func(q float64) float64 { return q + right(q) }), grid))
	for i, p := range ps {
		least, most, want := below[i], below[n+i], p
		if p > 0.5 {
			least, most, want = above[n+i], above[i], 1-p
		}
		if !(least <= want*(1+tolerance) && most >= want*(1-tolerance)) {
			t.Fatalf("Quantile(%v) = %v, where the tail is from %v to %v", p, qs[i], least, most)
		}
	}
	return grid, below[2*n:], above[2*n:]
}

// between returns the probability between two points, from the smaller tail, and that tail.
func between(below, above []float64, i, j int) (p, tail float64) {
	if below[i] > 0.5 {
		return above[i] - above[j], above[i]
	}
	return below[j] - below[i], below[j]
}

func (c trial) checkDensityAgainstCDF(t *testing.T, grid, below, above []float64) {
	const order = 24
	steps := len(grid) - 1
	xs, weights := make([]float64, order*steps), make([]float64, order*steps)
	for i := range steps {
		quad.Legendre{}.FixedLocations(xs[i*order:][:order], weights[i*order:][:order], grid[i], grid[i+1])
	}
	density := mapped(c.logProb(t, xs), math.Exp)
	total, totalBlur := 0.0, 0.0
	for i := range steps {
		piece := density[i*order:][:order]
		area, blurred := floats.Dot(piece, weights[i*order:][:order]), floats.Max(piece)*blur(grid[i])
		if want, tail := between(below, above, i, i+1); !near(area, want, 1e-10*tail+blurred, 0) {
			t.Fatalf("from %v to %v the density integrates to %v, but the CDF rises by %v", grid[i], grid[i+1], area, want)
		}
		total, totalBlur = total+area, totalBlur+blurred
	}
	if !near(total, 1, 1e-8+totalBlur, 0) {
		t.Errorf("the density integrates to %v", total)
	}
}

func (c trial) checkMassAgainstCDF(t *testing.T, grid []float64) {
	// Each run of masses is long enough to stand out from the rounding of the CDF.
	first, last := grid[0], grid[len(grid)-1]
	run := 1 + int(min((last-first)/1e4, 200))
	var ks, ends []float64
	for _, k := range grid {
		ends = append(ends, k-float64(run), k)
		for j := range run {
			ks = append(ks, k-float64(j))
		}
	}
	masses := mapped(c.logProb(t, ks), math.Exp)
	below, above := c.tails(t, ends)
	// One ulp in a parameter moves a tail by about this much.
	tolerance := 1e-12 + 1e-14*math.Sqrt(math.Abs(last))
	var ps, want []float64
	for i, k := range grid {
		mass := floats.Sum(masses[i*run:][:run])
		if rise, tail := between(below, above, 2*i, 2*i+1); !near(mass, rise, tolerance*tail, 0) {
			t.Fatalf("the %d masses up to %v sum to %v, but the CDF rises by %v", run, k, mass, rise)
		}
		if p := below[2*i+1]; p < 0.99 {
			ps, want = append(ps, p), append(want, k)
		}
	}
	if got := c.quantile(t, ps); !slices.Equal(got, want) {
		t.Errorf("Quantile(CDF(k)) = %v for k = %v", got, want)
	}
	if n := int(last-first) + 2; n < 1e5 {
		if total := floats.Sum(mapped(c.logProb(t, floats.Span(make([]float64, n), first, last+1)), math.Exp)); !near(total, 1, 1e-8, 0) {
			t.Errorf("the masses sum to %v", total)
		}
	}
}

func checkDrawsAgainstCDF(t *testing.T, draws, grid, below []float64) {
	counts := make([]float64, len(grid)+1)
	for _, x := range draws {
		bin, _ := slices.BinarySearch(grid, x)
		counts[bin]++
	}
	expectCounts(t, counts, append(below, 1))
}

// moments returns NaN for a distribution that offers none.
func (c trial) moments(t *testing.T) (mean, variance float64) {
	out := c.evaluate(t, []float64{0}, func(d dist.Invertible, _ *vec.Rand, _ vec.Value) values {
		if m, ok := d.(dist.Moments); ok {
			return values{m.Mean(), m.Variance()}
		}
		return vec.Vector(nan, nan)
	})
	return out[0][0], out[1][0]
}

func (c trial) checkMoments(t *testing.T, draws []float64) {
	mean, variance := c.moments(t)
	switch {
	case c.circular:
		expectMean(t, "the sine", mapped(draws, func(x float64) float64 { return math.Sin(x - mean) }), 0)
		expectMean(t, "the circular variance", mapped(draws, func(x float64) float64 { return 2 * math.Pow(math.Sin((x-mean)/2), 2) }), variance)
	case variance < inf:
		expectMean(t, "the mean", draws, mean)
		expectMean(t, "the variance", mapped(draws, func(x float64) float64 { return (x - mean) * (x - mean) }), variance)
	}
}

func (c trial) checkOracle(t *testing.T, grid, below []float64) {
	oracle := c.oracle(c.setting)
	cumulative, hasCDF := oracle.(interface{ CDF(float64) float64 })
	for i, got := range c.logProb(t, grid) {
		x := grid[i]
		if want := oracle.LogProb(x); !near(got, want, 1e-11, 1e-12) {
			t.Fatalf("LogProb(%v) = %v, want %v", x, got, want)
		}
		if hasCDF && !near(below[i], cumulative.CDF(x), 1e-11, 0) {
			t.Fatalf("CDF(%v) = %v, want %v", x, below[i], cumulative.CDF(x))
		}
	}
	if m, ok := oracle.(interface {
		Mean() float64
		Variance() float64
	}); ok {
		// gonum's conventions for moments that do not exist vary.
		if mean, variance := c.moments(t); variance < inf && !(near(mean, m.Mean(), 0, 1e-12) && near(variance, m.Variance(), 0, 1e-12)) {
			t.Errorf("the moments are %v and %v, want %v and %v", mean, variance, m.Mean(), m.Variance())
		}
	}
}

func (s subject) checkBadParameters(t *testing.T) {
	family, _, _ := strings.Cut(s.name, " ")
	uses := []func(d dist.Invertible, r *vec.Rand) vec.Value{
		func(d dist.Invertible, r *vec.Rand) vec.Value { return d.Sample(r) },
		func(d dist.Invertible, _ *vec.Rand) vec.Value { return d.LogProb(vec.Of(1)) },
		func(d dist.Invertible, _ *vec.Rand) vec.Value { return d.LogProb(vec.Of(-inf)) },
		func(d dist.Invertible, _ *vec.Rand) vec.Value { return d.CDF(vec.Of(1)) },
		func(d dist.Invertible, _ *vec.Rand) vec.Value { return d.Quantile(vec.Of(0.3)) },
	}
	for k, bad := range s.bad {
		if bad == nil {
			continue
		}
		for _, value := range append(slices.Clone(bad), nan) {
			setting := slices.Clone(s.settings[0])
			setting[k] = value
			for _, use := range uses {
				expectInvalid(t, family+": the ", func(r *vec.Rand, p values) values { return values{use(s.build(p), r)} }, repeated(1, setting)...)
			}
			expectInvalid(t, family+": the ", func(r *vec.Rand, _ values) values { return values{s.build(vec.Vector(setting...)).Sample(r)} })
		}
	}
	for _, p := range []float64{-0.1, 1.1, nan} {
		expectInvalidValue(t, "Quantile: the probability", s.build(vec.Vector(slices.Concat(s.settings, s.extremes)[0]...)).Quantile(vec.Of(p)))
	}
}
