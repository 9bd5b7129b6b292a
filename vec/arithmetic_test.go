package vec_test

import (
	"math"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/mote/mote/vec"
)

type val = vec.Value

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func choose(first bool, x, y float64) float64 {
	if first {
		return x
	}
	return y
}

// exactOperations must give the bits that plain Go does.
var exactOperations = []struct {
	name  string
	f     func(x, y val) val
	plain func(x, y float64) float64
}{
	{"Add", vec.Add[val, val], func(x, y float64) float64 { return x + y }},
	{"Sub", vec.Sub[val, val], func(x, y float64) float64 { return x - y }},
	{"Mul", vec.Mul[val, val], func(x, y float64) float64 { return x * y }},
	{"Div", vec.Div[val, val], func(x, y float64) float64 { return x / y }},
	{"Min", vec.Min[val, val], func(x, y float64) float64 { return min(x, y) }},
	{"Max", vec.Max[val, val], func(x, y float64) float64 { return max(x, y) }},
	{"Mod", vec.Mod[val, val], math.Mod},
	{"Clamp", func(x, y val) val { return vec.Clamp(x, -1, y) }, func(x, y float64) float64 { return min(max(x, -1), y) }},
	{"Shift", func(x, _ val) val { return x.Shift(0) }, func(x, _ float64) float64 { return choose(x == 0, 0, x) }},
	{"Scale", func(x, _ val) val { return x.Scale(3) }, func(x, _ float64) float64 { return 3 * x }},
	{"Neg", func(x, _ val) val { return x.Neg() }, func(x, _ float64) float64 { return -x }},
	{"Square", func(x, _ val) val { return x.Square() }, func(x, _ float64) float64 { return x * x }},
	{"Sqrt", func(x, _ val) val { return vec.Sqrt(x) }, func(x, _ float64) float64 { return math.Sqrt(x) }},
	{"Abs", func(x, _ val) val { return vec.Abs(x) }, func(x, _ float64) float64 { return math.Abs(x) }},
	{"Sign", func(x, _ val) val { return vec.Sign(x) }, func(x, _ float64) float64 { return choose(x < 0 || x > 0, math.Copysign(1, x), x) }},
	{"Floor", func(x, _ val) val { return vec.Floor(x) }, func(x, _ float64) float64 { return math.Floor(x) }},
	{"Ceil", func(x, _ val) val { return vec.Ceil(x) }, func(x, _ float64) float64 { return math.Ceil(x) }},
	{"Trunc", func(x, _ val) val { return vec.Trunc(x) }, func(x, _ float64) float64 { return math.Trunc(x) }},
	{"Round", func(x, _ val) val { return vec.Round(x) }, func(x, _ float64) float64 { return math.Round(x) }},
	{"Round of a product", func(x, y val) val { return vec.Round(x.Mul(y)) }, func(x, y float64) float64 { return math.Round(x * y) }},
	{"Where", func(x, y val) val { return vec.Where(vec.Less(x, 1), x, y) }, func(x, y float64) float64 { return choose(x < 1, x, y) }},
}

var predicates = []struct {
	name  string
	f     func(x, y val) vec.Bool
	plain func(x, y float64) bool
}{
	{"Less", vec.Less[val, val], func(x, y float64) bool { return x < y }},
	{"LessEqual", vec.LessEqual[val, val], func(x, y float64) bool { return x <= y }},
	{"Greater", vec.Greater[val, val], func(x, y float64) bool { return x > y }},
	{"GreaterEqual", vec.GreaterEqual[val, val], func(x, y float64) bool { return x >= y }},
	{"Equal", vec.Equal[val, val], func(x, y float64) bool { return x == y }},
	{"NotEqual", vec.NotEqual[val, val], func(x, y float64) bool { return x != y }},
	{"Between", func(x, y val) vec.Bool { return vec.Between(x, -1, y) }, func(x, y float64) bool { return -1 <= x && x <= y }},
	{"IsNaN", func(x, _ val) vec.Bool { return vec.IsNaN(x) }, func(x, _ float64) bool { return math.IsNaN(x) }},
	{"IsFinite", func(x, _ val) vec.Bool { return vec.IsFinite(x) }, func(x, _ float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }},
	{"IsInteger", func(x, _ val) vec.Bool { return vec.IsInteger(x) }, func(x, _ float64) bool { return math.Mod(x, 1) == 0 }},
	{"And", func(x, y val) vec.Bool { return vec.Less(x, 0).And(vec.Less(y, 0)) }, func(x, y float64) bool { return x < 0 && y < 0 }},
	{"Or", func(x, y val) vec.Bool { return vec.Less(x, 0).Or(vec.Less(y, 0)) }, func(x, y float64) bool { return x < 0 || y < 0 }},
	{"Not", func(x, y val) vec.Bool { return vec.Less(x, y).Not() }, func(x, y float64) bool { return !(x < y) }},
	{"True", func(x, y val) vec.Bool { return vec.True().And(vec.Bool{}.Or(vec.Less(x, y))) }, func(x, y float64) bool { return x < y }},
}

// eachOperation calls check on the exact operations, and on the predicates as indicators.
func eachOperation(check func(name string, f func(x, y val) val, plain func(x, y float64) float64)) {
	for _, op := range exactOperations {
		check(op.name, op.f, op.plain)
	}
	for _, p := range predicates {
		check(p.name, func(x, y val) val { return p.f(x, y).Indicator() }, func(x, y float64) float64 { return indicator(p.plain(x, y)) })
	}
}

func TestOperationsMatchGo(t *testing.T) {
	xs, ys := pairs(awkward)
	onEachBackend(t, func(t *testing.T) {
		eachOperation(func(name string, f func(x, y val) val, plain func(x, y float64) float64) {
			got := mapOne(t, func(x []val) val { return f(x[0], x[1]) }, xs, ys)
			wantEach(t, name, got, func(i int) float64 { return plain(xs[i], ys[i]) })
		})
	})
}

func TestConstantsFoldAsGoComputes(t *testing.T) {
	xs, ys := pairs(awkward)
	eachOperation(func(name string, f func(x, y val) val, plain func(x, y float64) float64) {
		for i, x := range xs {
			if got, known := f(vec.Of(x), vec.Of(ys[i])).Constant(); !known || !same(got, plain(x, ys[i])) {
				t.Fatalf("%s(%v, %v) = %v (constant: %v), want %v", name, x, ys[i], got, known, plain(x, ys[i]))
			}
		}
	})
}

// One constant operand lets the compiler simplify, which must change nothing.
func TestOperationsWithOneConstant(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom(awkward), rapid.Map(rapid.Uint64(), math.Float64frombits))
	rapid.Check(t, func(r *rapid.T) {
		xs, c := rapid.SliceOfN(number, 1, 100).Draw(r, "xs"), number.Draw(r, "c")
		var wants []func(x float64) float64
		out := mapAll(t, func(x []val) (out []val) {
			eachOperation(func(_ string, f func(x, y val) val, plain func(x, y float64) float64) {
				out = append(out, f(x[0], vec.Of(c)), f(vec.Of(c), x[0]))
				wants = append(wants, func(x float64) float64 { return plain(x, c) }, func(x float64) float64 { return plain(c, x) })
			})
			return out
		}, xs)
		for k, want := range wants {
			for i, x := range xs {
				if !same(out[k][i], want(x)) {
					r.Fatalf("operation %d gives %v on %v, want %v", k/2, out[k][i], x, want(x))
				}
			}
		}
	})
}

func TestOperandsOfEveryType(t *testing.T) {
	row := vec.Rows(mat.NewDense(2, 3, []float64{0, 0, 0, 5, 6, 7}))[1]
	for want, x := range append(list(val{}, vec.Of(uint8(1)), vec.Of(float32(2)), vec.Of(time.March), vec.Vector(int64(4))[0]), row...) {
		if got, known := x.Constant(); !known || got != float64(want) {
			t.Errorf("got %v (constant: %v), want %v", got, known, want)
		}
	}
	if _, known := vec.Invalid("wrong").Constant(); known {
		t.Error("an invalid Value is a constant")
	}
}

func TestPick(t *testing.T) {
	onEachBackend(t, func(t *testing.T) {
		pick := func(x []val) val {
			return vec.Pick(x[0], vec.Of(10), x[0].Shift(10), vec.Require(vec.Equal(x[0], 2), 12, "not picked"))
		}
		wantEach(t, "Pick", mapOne(t, pick, upTo(3)), func(i int) float64 { return float64(10 + i) })
		for _, i := range []float64{-1, 3, 0.5, nan} {
			wantFault(t, "Pick", pick, []float64{0, i})
		}
	})
}

func TestFaultsFollowWhatIsUsed(t *testing.T) {
	xs := []float64{1, -1}
	positive := func(x val) val { return vec.Require(vec.Greater(x, 0), x, "not positive") }
	onEachBackend(t, func(t *testing.T) {
		mapAll(t, func(x []val) []val {
			ok, large := vec.Greater(x[0], 0), vec.Greater(positive(x[0]), 5)
			return list(vec.Where(ok, positive(x[0]), 0), vec.Where(ok.Not(), 0, vec.FailUnless(ok, 1, "gave up")),
				ok.And(large).Indicator(), ok.Not().Or(large).Indicator(), vec.Where(vec.Bool{}, vec.Invalid("never"), 1))
		}, xs)
		wantFault(t, "not positive", func(x []val) val { return positive(x[0]).Scale(0) }, xs)
		wantFault(t, "not positive", func(x []val) val { return vec.Less(positive(x[0]), 0).Indicator() }, xs)
		wantFault(t, "not positive", func(x []val) val { return vec.Of(1).After(x[0], positive(x[0])) }, xs)
		wantFault(t, "not positive", func(x []val) val { return vec.Require(vec.Greater(x[0], 0), positive(x[0]), "second") }, xs)
		wantFault(t, "gave up", func(x []val) val { return vec.FailUnless(vec.Greater(x[0], 0), 1, "gave up") }, xs)
		wantFault(t, "always", func([]val) val { return vec.Less(vec.Invalid("always"), 1).Indicator() })
	})
}

func TestArrays(t *testing.T) {
	onEachBackend(t, func(t *testing.T) {
		data := []float64{4, nan, -2}
		a := vec.NewArray(data)
		data[0] = 0 // the array has a copy
		out := mapAll(t, func(x []val) []val { return list(a.At(x[0]), a.Len(), vec.Array{}.Len()) }, upTo(3))
		wantEach(t, "At", out[0], func(i int) float64 { return []float64{4, nan, -2}[i] })
		wantEach(t, "Len", out[1], func(int) float64 { return 3 })
		wantEach(t, "Len of the zero Array", out[2], func(int) float64 { return 0 })
		for _, i := range []float64{-1, 3, 0.5, 1 << 32, 1e300, inf, nan} {
			wantFault(t, "index", func(x []val) val { return a.At(x[0]) }, []float64{0, i})
			wantFault(t, "index", func([]val) val { return a.At(vec.Of(i)) })
		}
		wantFault(t, "index", func(x []val) val { return vec.Array{}.At(x[0]) }, upTo(1))
	})
}

func TestMapChecksItsArguments(t *testing.T) {
	first := func(x []val) val { return x[0] }
	wantFault(t, "column 1", first, upTo(2), upTo(3))
	wantFault(t, "panic", first)
	var leaked val
	mapOne(t, func(x []val) val { leaked = x[0]; return x[0] }, upTo(1))
	wantFault(t, "another model", func([]val) val { return leaked })
	if out := mapOne(t, first, nil); len(out) != 0 {
		t.Errorf("an empty column gives %v", out)
	}
}
