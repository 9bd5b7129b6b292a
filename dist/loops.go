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

// reject is rejection sampling with a squeeze: it returns the first proposal that is
// not doubtful, or else not refused. A loop lasts as long as the slowest particle
// nearby, so the dear test is made only in the loop, which a good squeeze avoids.
// A proposal with a NaN parameter must be accepted, or it would run to the limit.
func reject(propose func() (x []vec.Value, doubtful vec.Bool), refuse func(x []vec.Value) vec.Bool) []vec.Value {
	const limit = 200 // each sampler accepts over half its proposals
	x, doubtful := propose()
	return vec.While(limit, append([]vec.Value{doubtful.Indicator()}, x...), flagged, func(_ vec.Value, v []vec.Value) []vec.Value {
		refused := refuse(v[1:])
		x, doubtful := propose()
		next := []vec.Value{refused.And(doubtful).Indicator()}
		for i := range x {
			next = append(next, vec.Where(refused, x[i], v[i+1]))
		}
		return next
	})[1:]
}
