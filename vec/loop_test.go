package vec_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/mote/mote/vec"
)

// total returns the sum of f(i) for i below n.
func total[N vec.Operand](n N, f func(i val) val) val {
	return vec.Loop(n, list(val{}), func(i val, s []val) []val { return list(s[0].Add(f(i))) })[0]
}

func TestNestedLoopsWithCountsForEachParticle(t *testing.T) {
	onEachBackend(t, func(t *testing.T) {
		rapid.Check(t, func(r *rapid.T) {
			counts := rapid.SliceOfN(rapid.Map(rapid.IntRange(0, 9), func(n int) float64 { return float64(n) }), 1, 150).Draw(r, "counts")
			out := mapAll(t, func(x []val) []val {
				return vec.Loop(x[0], list(vec.Of(1), x[0], vec.Of(7)), func(i val, s []val) []val {
					return list(s[1], s[0].Add(total(x[0].Sub(i), func(j val) val { return j.Mul(s[1]) })), s[2])
				})
			}, counts)
			for p, n := range counts {
				a, b := 1.0, n
				for i := range int(n) {
					left := n - float64(i)
					a, b = b, a+b*left*(left-1)/2
				}
				if out[0][p] != a || out[1][p] != b || out[2][p] != 7 {
					r.Fatalf("%v iterations give %v, %v, %v; want %v, %v, 7", n, out[0][p], out[1][p], out[2][p], a, b)
				}
			}
		})
	})
}

// powers returns x^n, and an array of the lower powers.
func powers[N vec.Operand](x val, n N) (val, vec.Array) {
	last, arrays := vec.Stack(n, list(vec.Of(1)), func(_ val, s []val) (next, outputs []val) { return list(s[0].Mul(x)), s })
	return last[0], arrays[0]
}

func TestStack(t *testing.T) {
	onEachBackend(t, func(t *testing.T) {
		out := mapAll(t, func(x []val) []val {
			last, a := powers(x[0], 4)
			one, empty := powers(x[0], 0)
			refilled := total(3, func(i val) val {
				_, b := powers(x[0].Add(i), 3)
				return b.At(i)
			})
			return list(last, a.At(vec.Mod(x[0], 4)), total(a.Len(), a.At), one.Add(empty.Len()), refilled)
		}, upTo(200))
		for k, want := range []func(x float64) float64{
			func(x float64) float64 { return x * x * x * x },
			func(x float64) float64 { return math.Pow(x, math.Mod(x, 4)) },
			func(x float64) float64 { return 1 + x + x*x + x*x*x },
			func(float64) float64 { return 1 },
			func(x float64) float64 { return 1 + (x + 1) + (x+2)*(x+2) },
		} {
			wantEach(t, "Stack", out[k], func(i int) float64 { return want(float64(i)) })
		}
	})
}

func collatz(limit int, start val) val {
	return vec.While(limit, list(start, val{}), func(s []val) vec.Bool { return vec.Greater(s[0], 1) }, func(i val, s []val) []val {
		return list(vec.Where(vec.Equal(vec.Mod(s[0], 2), 0), s[0].Scale(0.5), s[0].Scale(3).Shift(1)), i.Shift(1))
	})[1]
}

func TestWhileStopsEachParticleByItself(t *testing.T) {
	onEachBackend(t, func(t *testing.T) {
		const longest = 124 // from 171
		wantEach(t, "steps", mapOne(t, func(x []val) val { return collatz(longest, x[0]) }, upTo(200)), func(n int) (steps float64) {
			for ; n > 1; steps++ {
				n = []int{n / 2, 3*n + 1}[n%2]
			}
			return steps
		})
		wantFault(t, "reached its limit", func(x []val) val { return collatz(longest-1, x[0]) }, upTo(200))
		wantFault(t, "reached its limit", func(x []val) val { return collatz(0, x[0]) }, upTo(3))
		mapOne(t, func(x []val) val { return collatz(0, x[0]) }, upTo(2))
	})
}

func TestBadLoops(t *testing.T) {
	index := func(i val) val { return i }
	onEachBackend(t, func(t *testing.T) {
		for _, n := range []float64{-1, 0.5, 1 << 31, inf, nan} {
			wantFault(t, "count", func([]val) val { return total(n, index) })
			wantFault(t, "count", func(x []val) val { return total(x[0], index) }, []float64{1, n})
			wantFault(t, "count", func([]val) val { _, a := powers(vec.Of(2), n); return a.Len() })
		}
		wantFault(t, "count differs", func(x []val) val { last, _ := powers(x[0], x[0]); return last }, upTo(2))
		wantFault(t, "count differs", func([]val) val { return total(2, func(i val) val { last, _ := powers(i, i); return last }) })
		wantFault(t, "index", func(x []val) val { _, a := powers(x[0], 0); return a.At(x[0]) }, upTo(1))
		wantFault(t, "body returns 0", func([]val) val { return vec.Loop(1, list(val{}), func(val, []val) []val { return nil })[0] })
		wantFault(t, "body of a vec loop", func([]val) (leaked val) {
			total(2, func(i val) val { leaked = i; return i })
			return leaked
		})
	})
}

func TestFaultsInLoops(t *testing.T) {
	onEachBackend(t, func(t *testing.T) {
		notThird := func(i val) val { return vec.Require(vec.NotEqual(i, 2), i, "the third") }
		mapAll(t, func(x []val) []val {
			return list(
				total(x[0], notThird),
				total(0, func(val) val { return vec.Invalid("never run") }),
				total(5, func(i val) val { return vec.Where(vec.Less(i, 2), notThird(i), 0) }),
				vec.Where(vec.Less(x[0], 2), total(x[0].Scale(2), notThird), 0),
			)
		}, upTo(3))
		wantFault(t, "the third", func(x []val) val { return total(x[0], notThird) }, []float64{1, 9})
		wantFault(t, "the third", func([]val) val { return total(2, func(i val) val { return total(i.Scale(4), notThird) }) })
		wantFault(t, "at the start", func([]val) val {
			return vec.Loop(0, list(vec.Invalid("at the start")), func(i val, _ []val) []val { return list(notThird(i)) })[0]
		})
	})
}

// A solver that gives up leaves nonsense, which must not turn its failure into an error.
func TestALoopReportsItsFirstFault(t *testing.T) {
	onEachBackend(t, func(t *testing.T) {
		wantFault(t, "gave up", func(x []val) val {
			return vec.Loop(3, x, func(_ val, s []val) []val {
				next := vec.Require(vec.GreaterEqual(s[0], 0), s[0], "nonsense").Shift(-1)
				return list(vec.FailUnless(vec.GreaterEqual(next, 0), next, "gave up"))
			})[0]
		}, []float64{5, 1})
	})
}

// wantMoments checks that the columns have mean 0 and the given variances, and are
// uncorrelated. Their tails must be no heavier than a normal's.
func wantMoments(t *testing.T, columns [][]float64, variances ...float64) {
	t.Helper()
	tolerance := 4.5 / math.Sqrt(float64(len(columns[0])))
	for k, column := range columns {
		mean, variance := stat.MeanVariance(column, nil)
		if !(math.Abs(mean) < tolerance*math.Sqrt(variances[k]) && math.Abs(variance/variances[k]-1) < tolerance*math.Sqrt2) {
			t.Errorf("column %d has mean %v and variance %v, want 0 and %v", k, mean, variance, variances[k])
		}
		for j := range k {
			if c := stat.Correlation(column, columns[j], nil); !(math.Abs(c) < tolerance) {
				t.Errorf("columns %d and %d have correlation %v", j, k, c)
			}
		}
	}
}

func TestDrawsAreFreshInTheLoopsAroundThem(t *testing.T) {
	draws := func(r *vec.Rand) []val {
		outside := r.Normal()
		fresh := func(val) val { return r.Normal() }
		_, stacked := vec.Stack(2, nil, func(val, []val) (_, outputs []val) { return nil, list(r.Normal()) })
		// The mean number of uniforms that it takes to pass 1 is e.
		needed := vec.While(100, list(val{}, val{}), func(s []val) vec.Bool { return vec.Less(s[0], 1) }, func(i val, s []val) []val {
			return list(s[0].Add(r.Uniform()), i.Shift(1))
		})[1]
		return list(
			r.Uniform().Shift(-0.5), r.Normal(), stacked[0].At(vec.Of(0)), stacked[0].At(vec.Of(1)),
			total(4, fresh), total(4, fresh), total(4, func(val) val { return outside }),
			total(2, func(val) val { return total(3, fresh) }),
			total(2, func(val) val { held := r.Normal(); return total(3, func(val) val { return held }) }),
			needed.Shift(-math.E),
		)
	}
	want := drawAll(t, 10_000, 1, draws)
	wantMoments(t, want, 1.0/12, 1, 1, 1, 4, 4, 16, 6, 18, math.E*(3-math.E))
	onEachBackend(t, func(t *testing.T) {
		for k, column := range drawAll(t, 300, 1, draws) {
			wantEach(t, "the same seed", column, func(i int) float64 { return want[k][i] })
		}
	})
	if slices.Equal(drawAll(t, 300, 2, draws)[0], want[0][:300]) {
		t.Error("another seed gives the same draws")
	}
	wantFault(t, "a Rand must come from", func([]val) val { return new(vec.Rand).Normal() })
}
