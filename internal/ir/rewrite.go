package ir

import "slices"

// Rewriter rebuilds graphs with some nodes replaced, folding constants as it
// goes. It does not follow or keep faults: a fault that matters is a root.
type Rewriter struct {
	replace func(*Node) *Node
	done    map[*Node]*Node
}

// NewRewriter returns a Rewriter that asks replace about each node before its
// arguments. A nil answer means that the node is rebuilt on rewritten arguments.
func NewRewriter(replace func(*Node) *Node) *Rewriter {
	return &Rewriter{replace: replace, done: map[*Node]*Node{}}
}

// Node returns n rewritten.
func (r *Rewriter) Node(n *Node) *Node {
	out, ok := r.done[n]
	if ok {
		return out
	}
	if out = r.replace(n); out == nil {
		out = n.With(r.All(n.Args))
	}
	r.done[n] = out
	return out
}

// All returns each of nodes rewritten.
func (r *Rewriter) All(nodes []*Node) []*Node {
	out := make([]*Node, len(nodes))
	for i, n := range nodes {
		out[i] = r.Node(n)
	}
	return out
}

// With returns the operation of n on other arguments.
func (n *Node) With(args []*Node) *Node {
	switch {
	case len(args) == 0:
		return n
	case n.Op == OpGuard, n.Op == OpRule && !slices.ContainsFunc(args, isVariable):
		return args[0]
	case n.Op == OpSelect:
		return pick(args[0], args[1], args[2])
	case n.Op.Elementwise():
		return primitive(n.Op, n.Imm, args...)
	case n.Op == OpLoop:
		return n.Aux.(*Loop).node(args)
	case n.Op == OpFunc && !n.Aux.(*Function).Draw:
		return n.Aux.(*Function).node(args)
	}
	out := newNode(n.Op, n.Imm, n.Aux, args...)
	out.Slot = n.Slot
	out.Varying = out.Varying || n.Op == OpCall || n.Op == OpFunc
	out.Heavy = out.Heavy || n.Op == OpCall
	out.lastDraw = max(out.lastDraw, n.lastDraw)
	return out
}

// InSlot returns a call or a stack on other arguments, bound to a kernel's slot.
func (n *Node) InSlot(slot int, args []*Node) *Node {
	out := n.With(args)
	out.Slot = int32(slot)
	return out
}
