package dist

import (
	"slices"

	"github.com/mote/mote/vec"
)

// constant reports whether every one of xs is known while tracing.
func constant(xs ...vec.Value) bool {
	return !slices.ContainsFunc(xs, func(x vec.Value) bool {
		_, known := x.Constant()
		return !known
	})
}

// is reports whether cond is known, while tracing, to have the given value.
func is(cond vec.Bool, want bool) bool {
	x, known := cond.Indicator().Constant()
	return known && (x == 1) == want
}

// flagged is the condition of a loop that goes on while its first variable is 1.
func flagged(state []vec.Value) vec.Bool { return vec.Equal(state[0], 1) }

// iterate is vec.While, run at once if it involves only constants. That keeps loops
// out of a density whose normaliser needs one.
func iterate(limit int, state []vec.Value, cond func([]vec.Value) vec.Bool, body func(i vec.Value, state []vec.Value) []vec.Value) []vec.Value {
	const patience = 1000 // compiling is quicker than more iterations here
	for i, s := 0, state; i <= min(limit, patience); i++ {
		if is(cond(s), false) {
			return s
		}
		if !constant(s...) {
			break
		}
		s = body(vec.Of(i), s)
	}
	return vec.While(limit, state, cond, body)
}

// when returns f(x) where cond holds and otherwise elsewhere. Unlike vec.Where, it
// skips the work that depends on x or on a draw unless a particle nearby needs it.
func when(cond vec.Bool, x vec.Value, f func(x vec.Value) vec.Value, otherwise vec.Value) vec.Value {
	switch {
	case is(cond, true):
		return f(x)
	case is(cond, false):
		return otherwise
	}
	return vec.While(1, []vec.Value{cond.Indicator(), vec.Where(cond, x, otherwise)}, flagged, func(_ vec.Value, v []vec.Value) []vec.Value {
		return []vec.Value{{}, f(v[1])}
	})[1]
}

// reject repeats attempt, which returns n values, until it is not rejected. An
// attempt with a NaN parameter must be accepted, or it would run to the limit.
func reject(n int, attempt func() (x []vec.Value, rejected vec.Bool)) []vec.Value {
	const limit = 200 // each sampler accepts over half its attempts
	first := append([]vec.Value{one}, make([]vec.Value, n)...)
	return vec.While(limit, first, flagged, func(vec.Value, []vec.Value) []vec.Value {
		// Two draws of a kind cost little more than one.
		x, rejected := attempt()
		y, again := attempt()
		next := []vec.Value{rejected.And(again).Indicator()}
		for i := range x {
			next = append(next, vec.Where(rejected, y[i], x[i]))
		}
		return next
	})[1:]
}
