package maths_test

import (
	"flag"
	"math"
	"os"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes the seed of the property tests; -rapid.seed still overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// anyFloat favours round numbers, which the samplers never draw, over any bits at all.
var anyFloat = rapid.OneOf(rapid.Float64(), rapid.Float64Range(-200, 200), rapid.Map(rapid.Uint64(), math.Float64frombits))

func TestAnyArgumentsAreRight(t *testing.T) {
	for _, f := range everyFunction {
		t.Run(f.name, func(t *testing.T) {
			run := f.compiled(t)
			rapid.Check(t, func(t *rapid.T) {
				xs := rapid.SliceOfN(anyFloat, 4, 4).Draw(t, "xs")
				ys := rapid.SliceOfN(anyFloat, 4, 4).Draw(t, "ys")
				for i, got := range run(xs, ys) {
					if !f.check(got, xs[i], ys[i]) {
						t.Fatalf("%s(%v, %v) = %v", f.name, xs[i], ys[i], got)
					}
				}
			})
		})
	}
}

func TestSymmetryIsExact(t *testing.T) {
	for sign, names := range map[float64][]string{
		-1: {"Sin", "Tan", "Asin", "Atan", "Sinh", "Tanh", "Asinh", "Atanh", "Erf", "Cbrt"},
		1:  {"Cos", "Cosh"},
	} {
		for _, name := range names {
			run := named(name).compiled(t)
			rapid.Check(t, func(t *rapid.T) {
				x := anyFloat.Draw(t, "x")
				if y := run([]float64{x, -x}, nil); !same(y[0], sign*y[1]) {
					t.Fatalf("%s(±%v) = %v", name, x, y)
				}
			})
		}
	}
	hypot := named("Hypot").compiled(t)
	xs, ys := sample(planeRanges, 100)
	swapped := hypot(ys, xs)
	for i, got := range hypot(xs, ys) {
		if got != swapped[i] {
			t.Fatalf("Hypot(%v, %v) = %v, but %v when swapped", xs[i], ys[i], got, swapped[i])
		}
	}
}

// An error of one ulp past a bound would make a later acos or log NaN.
func TestBoundsHold(t *testing.T) {
	for name, bounds := range map[string][2]float64{
		"Sin": {-1, 1}, "Cos": {-1, 1}, "Tanh": {-1, 1}, "Erf": {-1, 1}, "Erfc": {0, 2}, "Cosh": {1, math.Inf(1)},
		"Asin": {-math.Pi / 2, math.Pi / 2}, "Acos": {0, math.Pi}, "Atan2": {-math.Pi, math.Pi},
	} {
		f := named(name)
		xs, ys := sample(f.ranges, 1000)
		for i, got := range f.compiled(t)(xs, ys) {
			if got < bounds[0] || got > bounds[1] {
				t.Fatalf("%s(%v, %v) = %v, outside %v", name, xs[i], ys[i], got, bounds)
			}
		}
	}
}
