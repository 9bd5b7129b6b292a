// Package diff differentiates graphs of [ir.Node], in forward and in reverse mode.
//
// A derivative is another graph, so it is compiled like any other and can be
// differentiated again. A loop is differentiated by a new loop around a copy of its
// body, and a pass of its own over that copy.
//
// Inputs are any nodes outside the loops that are differentiated, extern leaves among
// them. A pass stops at its inputs, so it takes each to be independent of the rest. To
// tell the uses of a node apart, or to differentiate at a constant, build on [ir.Mark].
package diff

import (
	"math"
	"slices"

	"github.com/mote/mote/internal/ir"
)

// Jacobian returns the derivative of each y with respect to each x, in forward mode.
func Jacobian(y, x []*ir.Node) [][]*ir.Node {
	f := newFlow(y, x)
	rows, hidden := make([][]*ir.Node, len(y)), f.hidden()
	for i, row := range f.pushForward(units(len(x), 0, len(x)), len(x)) {
		rows[i] = each(row, func(t term) *ir.Node { return finish(y[i], t, hidden) })
	}
	return rows
}

// Gradient returns the derivative of y with respect to each x, and to each element of
// the arrays, in reverse mode.
func Gradient(y *ir.Node, x []*ir.Node, arrays ...ir.Array) (dx []*ir.Node, dArrays []ir.Array) {
	f := newFlow([]*ir.Node{y}, slices.Concat(x, each(arrays, ir.Array.Node)))
	adjoints, hidden := f.pullBack([]term{termOf(one)}), f.hidden()
	for k, a := range arrays {
		_, stacks := ir.Repeat(a.Len(), nil, func(i *ir.Node, _ []*ir.Node) (_, _ []*ir.Node) {
			return nil, []*ir.Node{finish(y, adjoints[len(x)+k].at(i), hidden)}
		})
		dArrays = append(dArrays, stacks[0])
	}
	return each(adjoints[:len(x)], func(a adjoint) *ir.Node { return finish(y, a.term, hidden) }), dArrays
}

// finish gives a derivative of y its fault. A structural zero stays a plain constant,
// unless y is unsound in every lane.
func finish(y *ir.Node, t term, hidden set) *ir.Node {
	switch {
	case y.Depth > ir.MaxDepth:
		return invalid("a derivative is of too long a chain of operations: use vec.Loop for long repeats")
	case hidden[y]:
		return invalid("a derivative is needed through a Scan or a Plate: use vec.Loop or vec.Stack")
	case t.isZero() && (y.Fault == nil || y.Fault.Op != ir.OpExtern):
		return zero
	}
	return ir.WithFault(t.value(), ir.FaultOf(y, t.value()))
}

// Stop returns x with no derivative.
func Stop(x *ir.Node) *ir.Node {
	if x.Op == ir.OpConst {
		return x
	}
	return ir.RuleStop.Of(x, 0)
}

// Custom returns y with the given partial derivatives with respect to x, and no others.
func Custom(y *ir.Node, x, partials []*ir.Node) *ir.Node {
	var rest []*ir.Node
	for j, p := range partials {
		if !termOf(p).isZero() {
			rest = append(rest, x[j], p, faultValue(p))
		}
	}
	return ir.RuleCustom.Of(y, 0, rest...)
}

var zero, one, minusOne = ir.Const(0), ir.Const(1), ir.Const(-1)

func invalid(cause string) *ir.Node {
	return ir.Require(ir.Const(math.NaN()), ir.False, ir.Cause{Text: cause})
}

// bare returns n with no fault. Derivatives are built on bare values, so that a fault
// in a branch not taken cannot reach them; finish adds the one that matters.
func bare(n *ir.Node) *ir.Node { return ir.WithFault(n, nil) }

func bareAll(nodes []*ir.Node) []*ir.Node { return each(nodes, bare) }

// faultValue returns the fault of nodes as a value, which survives rewriting.
func faultValue(nodes ...*ir.Node) *ir.Node {
	if fault := ir.FaultOf(nodes...); fault != nil {
		return bare(fault)
	}
	return zero
}

// carrier undoes faultValue: it returns a constant that has the fault.
func carrier(fault *ir.Node) *ir.Node {
	if fault.Op == ir.OpConst && fault.Imm == 0 {
		return zero
	}
	return ir.WithFault(zero, fault)
}

// after returns x with the faults of others too.
func after(x *ir.Node, others ...*ir.Node) *ir.Node {
	return ir.WithFault(x, ir.FaultOf(append([]*ir.Node{x}, others...)...))
}

func each[A, B any](in []A, f func(A) B) []B {
	out := make([]B, len(in))
	for i, a := range in {
		out[i] = f(a)
	}
	return out
}
