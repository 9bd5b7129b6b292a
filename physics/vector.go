package physics

import (
	"slices"

	"github.com/mote/mote/vec"
)

// each returns f(k) for k below n.
func each(n int, f func(k int) vec.Value) []vec.Value {
	out := make([]vec.Value, n)
	for k := range out {
		out[k] = f(k)
	}
	return out
}

func add(x, y []vec.Value) []vec.Value {
	return each(len(x), func(k int) vec.Value { return x[k].Add(y[k]) })
}

func subtract(x, y []vec.Value) []vec.Value {
	return each(len(x), func(k int) vec.Value { return x[k].Sub(y[k]) })
}

func addScaled(x []vec.Value, scale vec.Value, y []vec.Value) []vec.Value {
	return each(len(x), func(k int) vec.Value { return x[k].Add(scale.Mul(y[k])) })
}

// scaled keeps the zeros of x as constants, so that a sparse matrix stays sparse.
func scaled(scale vec.Value, x []vec.Value) []vec.Value {
	return each(len(x), func(k int) vec.Value {
		if isZero(scale) || isZero(x[k]) {
			return vec.Value{}
		}
		return scale.Mul(x[k])
	})
}

// combine returns Σ weights[j] vectors[j].
func combine(weights []float64, vectors [][]vec.Value) []vec.Value {
	return each(len(vectors[0]), func(k int) vec.Value {
		var terms []vec.Value
		for j, weight := range weights {
			if weight != 0 {
				terms = append(terms, vectors[j][k].Scale(weight))
			}
		}
		return vec.Sum(terms...)
	})
}

func isZero(x vec.Value) bool {
	c, known := x.Constant()
	return known && c == 0
}

// finite tests the sum, which costs less than a test of each element.
func finite(x []vec.Value) vec.Bool { return vec.IsFinite(vec.Sum(x...)) }

func failUnlessFinite(y []vec.Value) []vec.Value {
	return after(y, vec.FailUnless(finite(y), 0, notFinite))
}

// after returns x, made invalid or failed wherever any of the checks is.
func after(x []vec.Value, checks ...vec.Value) []vec.Value {
	return each(len(x), func(k int) vec.Value { return x[k].After(checks...) })
}

func invalid(n int, cause string) []vec.Value {
	return slices.Repeat([]vec.Value{vec.Invalid(cause)}, n)
}

// choose returns x where cond holds, and y elsewhere.
func choose(cond vec.Bool, x, y []vec.Value) []vec.Value {
	return each(len(x), func(k int) vec.Value { return vec.Where(cond, x[k], y[k]) })
}
