package vec

import (
	"slices"

	"github.com/mote/mote/internal/diff"
	"github.com/mote/mote/internal/ir"
)

// Jacobian returns y = f(x) and its derivatives: dy[i][j] is that of y[i] with respect
// to x[j]. It calls f once, and works in forward mode, so its cost grows with len(x).
//
// Values that f closes over are constants of this derivative, even if they are also
// in x, but an enclosing derivative sees through them: derivatives nest. Draws are
// constants too. A derivative that is zero by the structure of f is the constant 0; see
// [Value.Constant]. Any other is invalid or has failed wherever its y is or has, and
// is invalid if it needs the derivative of a plain Go function; see [Custom].
func Jacobian(f func(x []Value) []Value, x []Value) (y []Value, dy [][]Value) {
	inputs := marks(x)
	y = f(values(inputs))
	for _, row := range diff.Jacobian(nodes(y), inputs) {
		dy = append(dy, values(row))
	}
	return y, dy
}

// Gradient is [Jacobian] for one output. It works in reverse mode, so it costs a few
// times as much as f however long x is. A long loop is run again from checkpoints, and
// keeps at most 1,024 copies of its state, unless it reads a stacked [Array].
func Gradient(f func(x []Value) Value, x []Value) (y Value, dy []Value) {
	inputs := marks(x)
	y = f(values(inputs))
	gradient, _ := diff.Gradient(y.node(), inputs)
	return y, values(gradient)
}

func marks(x []Value) []*ir.Node {
	marked := nodes(x)
	for i, n := range marked {
		marked[i] = ir.Mark(n)
	}
	return marked
}

// StopGradient returns x as a constant of every derivative.
func StopGradient(x Value) Value { return wrap(diff.Stop(x.node())) }

// AffineIn reports whether x is a constant plus a multiple of each of others. It looks
// at how x was built and not at numbers, so it proves what it reports but can miss a
// cancellation. Arithmetic on constants alone is done at once, and leaves nothing to find.
func (x Value) AffineIn(others ...Value) bool { return x.node().AffineIn(nodes(others)) }

// Custom returns the values of y, with jacobian[i][j] as the derivative of y[i] with
// respect to x[j], and no other. Higher derivatives are those of jacobian, which is not
// computed unless a derivative needs it.
func Custom(y []Value, x []Value, jacobian [][]Value) []Value {
	if !hasShape(jacobian, len(y), len(x)) {
		return invalidf(len(y), "Custom: the Jacobian is not %d by %d", len(y), len(x))
	}
	out, inputs := make([]Value, len(y)), nodes(x)
	for i, row := range jacobian {
		out[i] = wrap(diff.Custom(y[i].node(), inputs, nodes(row)))
	}
	return out
}

// Implicit returns the values of solution, at which residual must be zero, however they
// were found. Their derivatives, of any order, with respect to all that residual closes
// over follow from the implicit function rule, and fail where the Jacobian of residual
// is singular. It calls residual once, but only a derivative computes it.
func Implicit(solution []Value, residual func(x []Value) []Value) []Value {
	n, got := len(solution), len(solution)
	x := diff.Implicit(nodes(solution), func(x []*ir.Node) []*ir.Node {
		r := residual(values(x))
		if got = len(r); got != n {
			return x
		}
		return nodes(r)
	})
	if got != n {
		return invalidf(n, "Implicit: there are %d unknowns but %d residuals", n, got)
	}
	return values(x)
}

func hasShape[X Operand](a [][]X, rows, columns int) bool {
	return len(a) == rows && !slices.ContainsFunc(a, func(row []X) bool { return len(row) != columns })
}
