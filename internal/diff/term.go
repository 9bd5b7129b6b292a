package diff

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// term is a tangent or an adjoint. Its zero value is a structural zero.
type term struct {
	node *ir.Node
	// gated marks a term that may be zero in some lanes because nothing flows there,
	// as behind a branch not taken. That zero must survive a factor of NaN or Inf.
	gated bool
}

func termOf(n *ir.Node) term {
	if c, ok := n.Float(); ok && c == 0 && n.Fault == nil {
		return term{}
	}
	return term{node: n}
}

func gatedTerm(n *ir.Node) term { return termOf(n).gatedIf(true) }

func (t term) gatedIf(gated bool) term { return term{t.node, gated && !t.isZero()} }

func (t term) isZero() bool { return t.node == nil }

func (t term) value() *ir.Node {
	if t.isZero() {
		return zero
	}
	return t.node
}

// units returns n rows of the given width, with a one in column offset+i of row i.
func units(n, offset, width int) [][]term {
	rows := make([][]term, n)
	for i := range rows {
		rows[i] = make([]term, width)
		rows[i][offset+i] = termOf(one)
	}
	return rows
}

func (t term) plus(u term) term {
	switch {
	case t.isZero():
		return u
	case u.isZero():
		return t
	}
	return termOf(t.node.Add(u.node)).gatedIf(t.gated && u.gated)
}

// choose returns t where mask is set and u elsewhere.
func choose(mask *ir.Node, t, u term) term {
	if t.isZero() && u.isZero() {
		return term{}
	}
	return termOf(ir.Select(mask, t.value(), u.value())).gatedIf(t.gated || u.gated || t.isZero() || u.isZero())
}

// times returns t times a factor, which is a term since it may be gated too.
func (t term) times(factor term) term {
	if t.isZero() || factor.isZero() {
		return term{}
	}
	a, b := t.node, factor.node
	var product *ir.Node
	switch {
	case is(a, 1):
		product = b
	case is(b, 1):
		product = a
	case isFinite(a) || isFinite(b) || !t.gated && !factor.gated:
		product = a.Mul(b)
	case factor.gated:
		product = eitherGates.Of(a, b)
	default:
		product = firstGates.Of(a, b)
	}
	if t.gated && b.Fault != nil {
		product = after(bare(product), a, ir.Select(bare(a).Ne(zero), carrier(b.Fault), zero))
	}
	return termOf(product).gatedIf(t.gated || factor.gated)
}

func is(n *ir.Node, want float64) bool {
	c, ok := n.Float()
	return ok && c == want && n.Fault == nil
}

func isFinite(n *ir.Node) bool {
	c, ok := n.Float()
	return ok && math.Abs(c) <= math.MaxFloat64
}

// The products that are zero where their first factor is, or where either is. They
// are functions and not selects, since at such a zero they still have a slope.
var (
	firstGates = &ir.Function{Name: "gated product", Partial: otherFactor, Expand: func(args []*ir.Node) *ir.Node {
		return ir.Select(args[0].Ne(zero), args[0].Mul(args[1]), zero)
	}}
	eitherGates = &ir.Function{Name: "doubly gated product", Partial: otherFactor, Expand: func(args []*ir.Node) *ir.Node {
		return ir.Select(args[0].Ne(zero).And(args[1].Ne(zero)), args[0].Mul(args[1]), zero)
	}}
)

func otherFactor(_ *ir.Node, args []*ir.Node, i int) *ir.Node { return args[1-i] }
