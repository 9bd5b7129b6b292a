package vec_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote/vec"
)

// digits reads its arguments as a decimal number, so that their order shows.
func digits(xs ...float64) (number float64) {
	for _, x := range xs {
		number = 10*number + x
	}
	return number
}

func TestCallTakesEverySignature(t *testing.T) {
	onEachBackend(t, func(t *testing.T) {
		out := mapAll(t, func(x []val) []val {
			args := append(x, vec.Vector(1, 2, 3)...)
			return append(list(
				vec.Call(func(a float64) float64 { return digits(a, 1, 2, 3) }, args[0]),
				vec.Call(func(a, b float64) float64 { return digits(a, b, 2, 3) }, args[:2]...),
				vec.Call(func(a, b, c float64) float64 { return digits(a, b, c, 3) }, args[:3]...),
				vec.Call(func(a, b, c, d float64) float64 { return digits(a, b, c, d) }, args...),
				vec.Call(func(a float64, rest ...float64) float64 { return 1000*a + digits(rest...) }, args...),
				vec.Call(digits, args...),
				vec.Call(digits, args...).Add(vec.Call(digits)),
				vec.Call(func(x []float64) float64 { return digits(x...) }, args...),
				vec.Call(func(x mat.Vector) float64 { return digits(mat.Col(nil, 0, x)...) }, args...),
			), vec.CallVector(2, func(out, in []float64) error {
				out[0], out[1] = digits(in...), digits(in...)
				return nil
			}, args...)...)
		}, upTo(100))
		for k, column := range out {
			wantEach(t, fmt.Sprint("call ", k), column, func(i int) float64 { return float64(1000*i + 123) })
		}
	})
	wantFault(t, "cannot take 2", func([]val) val { return vec.Call(func(x float64) float64 { return x }, val{}, val{}) })
	wantFault(t, "cannot take 0", func([]val) val { return vec.Call(func(mat.Vector) float64 { return 0 }) })
	wantFault(t, "0 outputs", func([]val) val { return vec.CallVector(0, nil)[0] })
}

func TestCallSeesOnlyTheLanesThatMatter(t *testing.T) {
	const n = 70 // so that there is padding
	var calls atomic.Int64
	next := func(x val) val {
		return vec.Call(func(x float64) float64 { calls.Add(1); return x + 1 }, x)
	}
	step := func(_ val, s []val) []val { return list(next(s[0])) }
	ignoringFaults := func(x, y val) val { return vec.Where(vec.Less(x, 0), y, 0) }
	onEachBackend(t, func(t *testing.T) {
		for name, c := range map[string]struct {
			f     func(x val) val
			calls int64
		}{
			"once":          {next, n},
			"used twice":    {func(x val) val { y := next(x); return y.Add(y) }, n},
			"in a loop":     {func(x val) val { return vec.Loop(3, list(x), step)[0] }, 3 * n},
			"uneven counts": {func(x val) val { return vec.Loop(x, list(x), step)[0] }, n * (n - 1) / 2},
			"nested": {func(x val) val {
				return vec.Loop(x, list(x), func(_ val, s []val) []val { return vec.Loop(2, s, step) })[0]
			}, n * (n - 1)},
			"while": {func(x val) val {
				return vec.While(99, list(x), func(s []val) vec.Bool { return vec.Less(s[0], 10) }, step)[0]
			}, 55},
			"invalid argument": {func(x val) val { return ignoringFaults(x, next(vec.Require(vec.Less(x, 5), x, ""))) }, 5},
			"invalid start": {func(x val) val {
				return ignoringFaults(x, vec.Loop(2, list(vec.Require(vec.Less(x, 5), x, "")), step)[0])
			}, 10},
			"after a failure": {func(x val) val {
				return ignoringFaults(x, vec.Loop(3, list(x), func(_ val, s []val) []val {
					return list(vec.FailUnless(vec.Less(x, 5), vec.Loop(1, s, step)[0], ""))
				})[0])
			}, n + 2*5},
		} {
			calls.Store(0)
			mapOne(t, func(x []val) val { return c.f(x[0]) }, upTo(n))
			if calls.Load() != c.calls {
				t.Errorf("%s: %d calls, want %d", name, calls.Load(), c.calls)
			}
		}
	})
}

func TestCallsThatGoWrong(t *testing.T) {
	errBroken := errors.New("broken")
	at := func(bad float64, act func() error) func(x val) val {
		return func(x val) val {
			return vec.CallVector(1, func(_, in []float64) error {
				if in[0] == bad {
					return act()
				}
				return nil
			}, x)[0]
		}
	}
	onEachBackend(t, func(t *testing.T) {
		for cause, act := range map[string]func() error{
			"broken":      func() error { return errBroken },
			"panic: oops": func() error { panic("oops") },
			"gave up":     func() error { return fmt.Errorf("no root: %w", vec.ErrFailed) },
		} {
			f := at(77, act)
			wantFault(t, cause, func(x []val) val { return f(x[0]) }, upTo(200))
			wantFault(t, cause, func(x []val) val { return total(x[0], f) }, upTo(100))
			mapOne(t, func(x []val) val { return vec.Where(vec.Equal(x[0], 77), 0, f(x[0])) }, upTo(200))
		}
		f := at(0, func() error { return errBroken })
		if _, err := vec.Map(t.Context(), func(x []val) []val { return list(f(x[0])) }, upTo(1)); !errors.Is(err, errBroken) {
			t.Errorf("error %v does not wrap the function's own", err)
		}
	})
}

func TestSimulateFollowsTheSeed(t *testing.T) {
	simulations := func(r *vec.Rand) []val {
		pair := func() []val {
			return vec.Simulate(r, 2, func(rng *rand.Rand, out, in []float64) error {
				out[0], out[1] = rng.NormFloat64(), in[0]*rng.NormFloat64()
				return nil
			}, vec.Of(3))
		}
		return append(pair(), pair()[0], total(4, func(val) val { return pair()[0] }))
	}
	want := drawAll(t, 5000, 1, simulations)
	wantMoments(t, want, 1, 9, 1, 4)
	onEachBackend(t, func(t *testing.T) {
		for k, column := range drawAll(t, 300, 1, simulations) {
			wantEach(t, "the same seed", column, func(i int) float64 { return want[k][i] })
		}
	})
	if slices.Equal(drawAll(t, 300, 2, simulations)[0], want[0][:300]) {
		t.Error("another seed gives the same simulations")
	}
}
