package maths_test

import (
	"math"
	"testing"

	"github.com/mote/mote/internal/ir"
)

// specialPairs returns every pair of special and nearly special values.
func specialPairs() (xs, ys []float64) {
	var values []float64
	for _, x := range []float64{
		0, 0x1p-1074, 0x1p-1022, 0.5, 1, 1 + 0x1p-52, 2, 2.5, 3, 1100, 0x1p53 - 1, 0x1p53, math.MaxFloat64, math.Inf(1),
		math.NaN(), math.Float64frombits(0x7ff0000000000001), math.Float64frombits(0x7ff80000000007ff), math.Float64frombits(math.MaxInt64),
	} {
		values = append(values, x, math.Copysign(x, -1))
	}
	for _, x := range values {
		for _, y := range values {
			xs, ys = append(xs, x), append(ys, y)
		}
	}
	return xs, ys
}

func ordinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

// check returns whether got is right for f(x, y), whatever the arguments: as in
// package math where that documents a special case, and accurate elsewhere.
func (f function) check(got, x, y float64) bool {
	std := f.std(x, y)
	special := !ordinary(x) || (f.name == "Pow" || f.name == "Hypot" || f.name == "Atan2") && !ordinary(y)
	if special || f.oracle == nil || math.IsNaN(std) || math.IsInf(std, 0) && x == math.Trunc(x) && x <= 1 {
		return same(got, std)
	}
	if !ordinary(y) {
		y = 0
	}
	return f.ulps(got, x, y) <= tolerance
}

func TestSpecialValues(t *testing.T) {
	xs, ys := specialPairs()
	for _, f := range everyFunction {
		for i, got := range f.compiled(t)(xs, ys) {
			if !f.check(got, xs[i], ys[i]) {
				t.Errorf("%s(%v, %v) = %v; package math has %v", f.name, xs[i], ys[i], got, f.std(xs[i], ys[i]))
				break
			}
		}
	}
}

func (f function) folded(t *testing.T, x, y float64) float64 {
	t.Helper()
	// Function.Of takes any expansion for a constant, so look at the expansion itself.
	node := f.build(ir.Load(0), ir.Load(1))
	args := []*ir.Node{ir.Const(x), ir.Const(y)}[:len(node.Args)]
	value, ok := node.Aux.(*ir.Function).Expand(args).Float()
	if !ok {
		t.Fatalf("%s(%v, %v) does not fold", f.name, x, y)
	}
	return value
}

func TestFoldingGivesTheBitsOfRunning(t *testing.T) {
	for _, f := range everyFunction {
		xs, ys := sample(append([]sampler{both(anySize, anySize)}, f.ranges...), 40)
		specialX, specialY := specialPairs()
		xs, ys = append(xs, specialX...), append(ys, specialY...)
		for i, got := range f.compiled(t)(xs, ys) {
			if folded := f.folded(t, xs[i], ys[i]); !same(folded, got) {
				t.Fatalf("%s(%v, %v) folds to %v but runs to %v", f.name, xs[i], ys[i], folded, got)
			}
		}
	}
}
