package dist

import (
	"slices"

	"github.com/mote/mote/vec"
)

// apply returns f of each element.
func apply[X, Y any](xs []X, f func(X) Y) []Y {
	ys := make([]Y, len(xs))
	for i, x := range xs {
		ys[i] = f(x)
	}
	return ys
}

// tabulate returns the vector of n elements f(i).
func tabulate[X any](n int, f func(i int) X) []X {
	xs := make([]X, n)
	for i := range xs {
		xs[i] = f(i)
	}
	return xs
}

// matrix returns the n by n matrix of f(i, j).
func matrix(n int, f func(i, j int) vec.Value) [][]vec.Value {
	return tabulate(n, func(i int) []vec.Value { return tabulate(n, func(j int) vec.Value { return f(i, j) }) })
}

// allAfter is vec.Value.After for each element.
func allAfter(xs []vec.Value, valid vec.Value) []vec.Value {
	return apply(xs, func(x vec.Value) vec.Value { return x.After(valid) })
}

// alike returns the support of n elements that each lie in s.
func alike(n int, s Support, c Constraint) VectorSupport {
	return VectorSupport{slices.Repeat([]Support{s}, n), c}
}

// square returns a as an n by n matrix, which is invalid if a has another shape.
func square[X vec.Operand](family string, n int, a [][]X) [][]vec.Value {
	return matrix(n, func(i, j int) vec.Value {
		switch {
		case len(a) != n:
			return wrongLength(family, n, len(a))
		case len(a[i]) != n:
			return wrongLength(family, n, len(a[i]))
		}
		return vec.Of(a[i][j])
	})
}
