package result

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/mote/mote/internal/resample"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestSortAndSelectionAgreeWithGonum(t *testing.T) {
	special := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), 5e-324, -1}
	rapid.Check(t, func(t *rapid.T) {
		rng, n := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.IntRange(1, 5000).Draw(t, "n")
		kinds := rapid.SliceOfN(rapid.IntRange(0, 3), 1, 3).Draw(t, "kinds")
		x, w := make([]float64, n), make([]float64, n)
		for i := range x {
			x[i] = []float64{
				rng.NormFloat64(), 1e9 + float64(rng.IntN(50)), math.Exp(100 * rng.NormFloat64()), special[rng.IntN(len(special))],
			}[kinds[rng.IntN(len(kinds))]]
			if i == 0 || rng.IntN(4) > 0 {
				w[i] = rng.ExpFloat64()
			}
		}
		floats.Scale(1/floats.Sum(w), w)
		ps := []float64{rng.Float64(), 0, 1, rng.Float64()}
		sorted, selected := Sort(x, w, &resample.Lineage{}), Quantiles(x, w, ps)

		var values, weights []float64
		for i := range x {
			if w[i] > 0 {
				values, weights = append(values, x[i]), append(weights, w[i])
			}
		}
		stat.SortWeighted(values, weights)
		if !slices.EqualFunc(sorted, values, func(it item, x float64) bool { return it.value() == x }) {
			t.Fatal("the order is wrong")
		}
		want := []float64{stat.Quantile(ps[0], stat.Empirical, values, weights), values[0], values[len(values)-1], stat.Quantile(ps[3], stat.Empirical, values, weights)}
		if !slices.Equal(selected, want) || !slices.Equal(sorted.Quantiles(ps...), want) {
			t.Fatalf("quantiles at %v are %v, want %v", ps, selected, want)
		}
		if distinct, _ := sorted.Diversity(); distinct != len(slices.Compact(values)) {
			t.Fatalf("%d distinct values", distinct)
		}
	})
}
