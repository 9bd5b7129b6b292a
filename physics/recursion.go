package physics

import (
	"fmt"
	"math"
	"slices"

	"github.com/mote/mote/vec"
)

// Recursion is a sequence of states that is given implicitly. It returns a residual
// for each component, all of which are zero when next is the state that follows
// previous at step i, counting from 0.
//
// Each step is solved by Newton's method from previous, with the Jacobian derived and
// its zeros skipped, and is differentiated by the implicit function rule. A step that
// does not converge fails; see [vec.FailUnless]. If the residual is affine in next,
// one iteration is exact and there is no test of convergence.
type Recursion func(i vec.Value, previous, next []vec.Value) []vec.Value

// Next returns the state that follows previous at step i.
func (r Recursion) Next(i vec.Value, previous []vec.Value) []vec.Value {
	if r == nil {
		return invalid(len(previous), "Recursion: there is no residual")
	}
	return failUnlessFinite(newton(previous, func(next []vec.Value) []vec.Value {
		residual := r(i, slices.Clone(previous), slices.Clone(next))
		if len(residual) != len(next) {
			return invalid(len(next), fmt.Sprintf("Recursion: the state has %d components but the residual has %d", len(next), len(residual)))
		}
		return residual
	}))
}

// End returns the state some steps after first.
func (r Recursion) End(first []vec.Value, steps vec.Value) []vec.Value {
	return vec.Loop(steps, first, r.Next)
}

// Path returns an array for each component, with its value after each of the steps.
func (r Recursion) Path(first []vec.Value, steps vec.Value) []vec.Array {
	_, path := vec.Stack(steps, first, func(i vec.Value, previous []vec.Value) (next, outputs []vec.Value) {
		next = r.Next(i, previous)
		return next, next
	})
	return path
}

// newton returns a root of the residual near guess.
func newton(guess []vec.Value, residual func(x []vec.Value) []vec.Value) []vec.Value {
	const limit, tolerance, rounding = 50, 1e-9, 1e-13
	n := len(guess)
	affine := true
	// The state ends with the count of iterations, whether any component still moves,
	// and whether they all move by no more than the rounding of the largest.
	last := vec.While(limit, slices.Concat(failUnlessFinite(guess), vec.Vector(0, 1, 0)), func(s []vec.Value) vec.Bool {
		return vec.Less(s[n], limit).And(vec.Equal(s[n+1], 1))
	}, func(i vec.Value, s []vec.Value) []vec.Value {
		r, jacobian := vec.Jacobian(residual, s[:n])
		affine = !slices.ContainsFunc(r, func(r vec.Value) bool { return !r.AffineIn(s[:n]...) })
		change := vec.Solve(jacobian, r)
		x := subtract(s[:n], change)

		sizes := each(n, func(k int) vec.Value { return vec.Abs(x[k]).Add(vec.Abs(guess[k])) })
		noise := vec.Sum(sizes...).Scale(rounding)
		moving, settled := vec.Bool{}, finite(x)
		for k, size := range sizes {
			excess := vec.Abs(change[k]).Sub(size.Scale(tolerance))
			moving, settled = moving.Or(vec.Greater(excess, 0)), settled.And(vec.LessEqual(excess, noise))
		}
		return append(x, i.Shift(1), moving.Indicator(), settled.Indicator())
	})

	var root []vec.Value
	if affine { // the loop is dropped, having shown this on variables that nothing else reads
		r, jacobian := vec.Jacobian(residual, guess)
		root = subtract(guess, vec.Solve(jacobian, r))
	} else {
		// NaN ends the iterations of any later step at once.
		converged := vec.Equal(last[n+2], 1)
		root = choose(converged, last[:n], slices.Repeat(vec.Vector(math.NaN()), n))
		root = after(root, vec.FailUnless(converged, 0, "Newton's method did not converge"))
	}
	return vec.Implicit(root, residual)
}
