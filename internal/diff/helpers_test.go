package diff_test

import (
	"context"
	"flag"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mote/mote/vec"
)

// TestMain fixes the seed of the property tests; -rapid.seed still overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type (
	value  = vec.Value
	scalar = func(x []value) value
	random = func(r *vec.Rand, x []value) value
)

// reporter is what testing.T and rapid.T share.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

func list(xs ...value) []value { return xs }

// evaluate returns the outputs of f for each point, which has a particle of its own.
func evaluate(t reporter, f func(r *vec.Rand, x []value) []value, points ...[]float64) [][]float64 {
	t.Helper()
	out, err := vec.Draw(context.Background(), len(points), 1, f, transpose(points)...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return transpose(out)
}

func evaluateAt(t reporter, f func(x []value) []value, point ...float64) []float64 {
	t.Helper()
	return evaluate(t, func(_ *vec.Rand, x []value) []value { return f(x) }, point)[0]
}

func transpose(rows [][]float64) [][]float64 {
	columns := make([][]float64, len(rows[0]))
	for _, row := range rows {
		for j, x := range row {
			columns[j] = append(columns[j], x)
		}
	}
	return columns
}

func forward(f scalar, x []value) []value {
	_, dy := vec.Jacobian(func(x []value) []value { return list(f(x)) }, x)
	return dy[0]
}

func reverse(f scalar, x []value) []value {
	_, dy := vec.Gradient(f, x)
	return dy
}

// mode is a way to get a gradient.
type mode = func(f scalar, x []value) []value

func inBothModes(t *testing.T, test func(t *testing.T, gradient mode)) {
	t.Run("forward", func(t *testing.T) { test(t, forward) })
	t.Run("reverse", func(t *testing.T) { test(t, reverse) })
}

func near(got, want, tolerance float64) bool {
	return got == want || math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
}

func wantNear(t reporter, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return near(a, b, tolerance) }) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// wantGradient checks the gradient of f at a point in both modes.
func wantGradient(t *testing.T, f scalar, point, want []float64) {
	t.Helper()
	wantNear(t, "forward", evaluateAt(t, func(x []value) []value { return forward(f, x) }, point...), want, 1e-12)
	wantNear(t, "reverse", evaluateAt(t, func(x []value) []value { return reverse(f, x) }, point...), want, 1e-12)
}

// differences returns the gradient of f at each point by central differences of
// fourth order. Every evaluation sees the same draws.
func differences(t reporter, f random, h float64, points ...[]float64) [][]float64 {
	t.Helper()
	out := make([][]float64, len(points))
	for j := range points[0] {
		at := func(step float64) []float64 {
			moved := make([][]float64, len(points))
			for i, p := range points {
				moved[i] = slices.Clone(p)
				moved[i][j] += step
			}
			return transpose(evaluate(t, func(r *vec.Rand, x []value) []value { return list(f(r, x)) }, moved...))[0]
		}
		a, b, c, d := at(-2*h), at(-h), at(h), at(2*h)
		for i := range out {
			out[i] = append(out[i], (a[i]-d[i]+8*(c[i]-b[i]))/(12*h))
		}
	}
	return out
}

// gradients returns the gradient of f at each point.
func gradients(t reporter, gradient mode, f random, points ...[]float64) [][]float64 {
	t.Helper()
	return evaluate(t, func(r *vec.Rand, x []value) []value {
		return gradient(func(x []value) value { return f(r, x) }, x)
	}, points...)
}

// checkGradients compares both modes with each other and with finite differences.
func checkGradients(t reporter, f random, points ...[]float64) {
	t.Helper()
	pushed, pulled := gradients(t, forward, f, points...), gradients(t, reverse, f, points...)
	for i, want := range differences(t, f, 1e-5, points...) {
		wantNear(t, "forward against differences", pushed[i], want, 1e-6)
		wantNear(t, "reverse against forward", pulled[i], pushed[i], 1e-10)
	}
}

func certain(f scalar) random { return func(_ *vec.Rand, x []value) value { return f(x) } }

// wantFault checks that f at the point gives an error that mentions cause.
func wantFault(t *testing.T, cause string, f func(x []value) []value, point ...float64) {
	t.Helper()
	_, err := vec.Map(t.Context(), f, transpose([][]float64{point})...)
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one that mentions %q", err, cause)
	}
}
