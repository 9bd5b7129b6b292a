package vec_test

import (
	"flag"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/vec"
)

// TestMain fixes the seed of the property tests; -rapid.seed still overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var (
	inf, nan = math.Inf(1), math.NaN()
	// awkward holds the numbers at which a function is most likely to go wrong.
	awkward = withNegatives(0, 5e-324, 0x1p-1022, 1e-200, 0.5-0x1p-54, 0.5, 1, 1.5, 2, 2.5, 3, 7.25,
		0x1p52-0.5, 0x1p52+1, 0x1p53+2, 1e200, math.MaxFloat64, inf, nan)
)

func withNegatives(xs ...float64) []float64 {
	for _, x := range xs {
		xs = append(xs, -x)
	}
	return xs
}

// pairs returns two columns that hold every pair of xs.
func pairs(xs []float64) (left, right []float64) {
	for _, x := range xs {
		for _, y := range xs {
			left, right = append(left, x), append(right, y)
		}
	}
	return left, right
}

// upTo returns the numbers from 0 to n-1.
func upTo(n int) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = float64(i)
	}
	return xs
}

// onEachBackend runs test with each back end as the default.
func onEachBackend(t *testing.T, test func(t *testing.T)) {
	for _, b := range backend.Available() {
		t.Run(b.Name(), func(t *testing.T) {
			t.Setenv(backend.Variable, b.Name())
			test(t)
		})
	}
}

func list(xs ...vec.Value) []vec.Value { return xs }

func mapAll(t *testing.T, f func(x []vec.Value) []vec.Value, columns ...[]float64) [][]float64 {
	t.Helper()
	out, err := vec.Map(t.Context(), f, columns...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func mapOne(t *testing.T, f func(x []vec.Value) vec.Value, columns ...[]float64) []float64 {
	t.Helper()
	return mapAll(t, func(x []vec.Value) []vec.Value { return list(f(x)) }, columns...)[0]
}

func drawAll(t *testing.T, n int, seed uint64, f func(r *vec.Rand) []vec.Value) [][]float64 {
	t.Helper()
	out, err := vec.Draw(t.Context(), n, seed, func(r *vec.Rand, _ []vec.Value) []vec.Value { return f(r) })
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// same reports whether x and y have the same bits, or are both NaN.
func same(x, y float64) bool {
	return math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
}

// wantEach checks element i of got against want(i).
func wantEach(t *testing.T, what string, got []float64, want func(i int) float64) {
	t.Helper()
	for i, x := range got {
		if !same(x, want(i)) {
			t.Errorf("%s: element %d is %v, want %v", what, i, x, want(i))
			return
		}
	}
}

// wantFault checks that mapping f over the columns gives an error that mentions cause.
func wantFault(t *testing.T, cause string, f func(x []vec.Value) vec.Value, columns ...[]float64) {
	t.Helper()
	_, err := vec.Map(t.Context(), func(x []vec.Value) []vec.Value { return list(f(x)) }, columns...)
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one that mentions %q", err, cause)
	}
}
