package random

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mote/mote/internal/ir"
)

// near fails unless got is within four standard errors of want.
func near(t *testing.T, what string, got, want, standardError float64) {
	t.Helper()
	if z := (got - want) / standardError; !(math.Abs(z) < 4) {
		t.Errorf("%s is %v, want %v: off by %.1f standard errors", what, got, want, z)
	}
}

func mean(xs []float64, f func(float64) float64) float64 {
	total := 0.0
	for _, x := range xs {
		total += f(x)
	}
	return total / float64(len(xs))
}

func mapped(xs []float64, f func(float64) float64) []float64 {
	out := make([]float64, len(xs))
	for i, x := range xs {
		out[i] = f(x)
	}
	return out
}

func checkFrequency(t *testing.T, what string, xs []float64, p float64, event func(float64) bool) {
	t.Helper()
	got := mean(xs, func(x float64) float64 {
		if event(x) {
			return 1
		}
		return 0
	})
	near(t, what, got, p, math.Sqrt(p*(1-p)/float64(len(xs))))
}

// checkUniform tests the Kolmogorov-Smirnov distance and both tails.
func checkUniform(t *testing.T, us []float64) {
	t.Helper()
	n, distance := float64(len(us)), 0.0
	for i, u := range slices.Sorted(slices.Values(us)) {
		distance = max(distance, u-float64(i)/n, float64(i+1)/n-u)
	}
	const limit = 2.28 // passed as seldom as four standard errors
	if !(distance*math.Sqrt(n) < limit) {
		t.Errorf("the Kolmogorov-Smirnov statistic is %.2f", distance*math.Sqrt(n))
	}
	for _, p := range []float64{1e-2, 1e-3, 1e-4} {
		checkFrequency(t, fmt.Sprint("the lower tail of ", p), us, p, func(u float64) bool { return u < p })
		checkFrequency(t, fmt.Sprint("the upper tail of ", p), us, p, func(u float64) bool { return u > 1-p })
	}
}

// checkMoments tests the first four moments, given all of them up to the eighth.
func checkMoments(t *testing.T, xs []float64, moment func(k int) float64) {
	t.Helper()
	for k := 1; k <= 4; k++ {
		got := mean(xs, func(x float64) float64 { return math.Pow(x, float64(k)) })
		near(t, fmt.Sprint("moment ", k), got, moment(k), math.Sqrt((moment(2*k)-moment(k)*moment(k))/float64(len(xs))))
	}
}

const manyLanes = 1 << 19

func TestUniformDistribution(t *testing.T) {
	for _, us := range run(t, 1, 0, manyLanes, Uniform(key, 0), Uniform(key, 1)) {
		checkUniform(t, us)
		checkMoments(t, us, func(k int) float64 { return 1 / float64(k+1) })
	}
}

func TestNormalDistribution(t *testing.T) {
	for _, xs := range run(t, 1, 0, manyLanes, Normal(key, 0), Normal(key, 1)) {
		checkUniform(t, mapped(xs, distuv.UnitNormal.CDF))
		checkMoments(t, xs, func(k int) float64 { return []float64{1, 0, 1, 0, 3, 0, 15, 0, 105}[k] })
	}
}

func TestEveryBitIsFair(t *testing.T) {
	words := slices.Concat(run(t, 1, 0, 1<<15, Bits(key, 0), Bits(key, 1))...)
	for bit := range 64 {
		checkFrequency(t, fmt.Sprint("bit ", bit), words, 0.5, func(x float64) bool { return math.Float64bits(x)>>bit&1 == 1 })
	}
}

// checkIndependent tests every two of the uniform columns on a grid, which also
// finds dependence with no correlation, such as a shared radius.
func checkIndependent(t *testing.T, columns [][]float64) {
	t.Helper()
	const side = 8
	pairs := float64(len(columns) * (len(columns) - 1) / 2)
	limit := distuv.ChiSquared{K: side*side - 1}.Quantile(1 - 1e-4/pairs)
	for i, us := range columns {
		for j, vs := range columns[:i] {
			counts := make([]float64, side*side)
			for lane, u := range us {
				counts[int(u*side)*side+int(vs[lane]*side)]++
			}
			want := float64(len(us)) / (side * side)
			chi := side * side * mean(counts, func(c float64) float64 { return (c - want) * (c - want) / want })
			if chi > limit {
				t.Errorf("columns %d and %d have χ² = %.0f, above %.0f", j, i, chi, limit)
			}
		}
	}
}

const someLanes = 1 << 15

func TestDrawsAndKindsAreIndependent(t *testing.T) {
	var columns [][]float64
	for _, n := range []int{0, 1, 2, 3, 1 << 27, 1<<28 - 1} {
		out := run(t, 1, 0, someLanes, Uniform(key, n), unit(Bits(key, n)), Normal(key, n))
		columns = append(columns, out[0], out[1], mapped(out[2], distuv.UnitNormal.CDF))
	}
	checkIndependent(t, columns)
}

func TestLanesAndKeysAreIndependent(t *testing.T) {
	var columns [][]float64
	for _, seed := range []uint64{0, 1, 2, 1 << 32, 1 << 63} {
		for _, first := range []int{0, 1, 2, 64, 1 << 30} {
			columns = append(columns, run(t, seed, first, someLanes, Uniform(key, 0))[0])
		}
	}
	checkIndependent(t, columns)
}

// iterations returns draw 0 at this level and in every iteration of loops of two,
// nested to the given depth.
func iterations(depth int) nodes {
	draws := nodes{Uniform(key, 0)}
	if depth == 0 {
		return draws
	}
	each := 1<<depth - 1
	// The first half of the variables takes what the second held an iteration ago.
	last, _ := ir.Repeat(ir.Const(2), slices.Repeat(nodes{ir.Const(0)}, 2*each), func(_ *ir.Node, vars nodes) (next, stacked nodes) {
		return slices.Concat(vars[each:], iterations(depth-1)), nil
	})
	return append(draws, last...)
}

func TestIterationsAreIndependent(t *testing.T) {
	checkIndependent(t, run(t, 1, 0, someLanes, iterations(3)...))
}

func TestDeepLoopsNeverRepeatADraw(t *testing.T) {
	columns := run(t, 1, 0, 64, iterations(7)...)
	all := slices.Sorted(slices.Values(slices.Concat(columns...)))
	if distinct := len(slices.Compact(all)); distinct != 255*64 {
		t.Errorf("got %d distinct draws, want %d", distinct, 255*64)
	}
}
