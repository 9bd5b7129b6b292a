package ir

import "slices"

// Rule is the Aux of an OpRule node: it says how the node is differentiated.
type Rule uint8

// The rules, each with the arguments that follow the node's value.
const (
	// RuleStop has none, and no derivative.
	RuleStop Rule = iota
	// RuleCustom has three for each input: the input, the partial derivative with
	// respect to it, and the fault of that.
	RuleCustom
	// RuleImplicit has a loop that never runs, but binds the unknowns of a system of
	// equations. Its first values are the solution, of which the node is element
	// Imm; its next values are the residuals; and it stacks their fault.
	RuleImplicit
)

// Of returns x with the rule as its derivative. It keeps only the fault of x.
func (r Rule) Of(x *Node, imm int, rest ...*Node) *Node {
	n := newNode(OpRule, uint64(imm), r, slices.Concat([]*Node{x}, rest)...)
	n.Fault = x.Fault
	return n
}

// Operands returns the arguments that are needed for the value of n.
func (n *Node) Operands() []*Node {
	if n.Op == OpRule {
		return n.Args[:1]
	}
	return n.Args
}

// Mark returns a new node with the value and fault of x. It is never a constant, so
// what is built on it can be told from what is built on x.
func Mark(x *Node) *Node {
	n := newNode(OpGuard, 0, nil, x)
	n.Fault, n.lastMark = x.Fault, clock.Add(1)
	return n
}

// Predates reports that n cannot have m below it, because m holds a newer [Mark] or
// supplied column. It spares a pass the walk through what was traced before its inputs.
func (n *Node) Predates(m *Node) bool { return n.lastMark < m.lastMark }

// AffineIn reports whether n is, by the way it is built, a constant plus a multiple
// of each of x.
func (n *Node) AffineIn(x []*Node) bool {
	known := map[*Node]int{}
	for _, m := range x {
		known[m] = 1
	}
	return n.degree(x, known) <= 1
}

// degree returns 0 if n does not depend on x, 1 if it is affine in them, and else 2.
func (n *Node) degree(x []*Node, known map[*Node]int) int {
	d, ok := known[n]
	if ok || !slices.ContainsFunc(x, func(m *Node) bool { return !n.Predates(m) && n.Depth >= m.Depth }) {
		return d
	}
	for _, arg := range n.Args {
		d = max(d, arg.degree(x, known))
	}
	switch {
	case n.Op == OpAdd || n.Op == OpSub || n.Op == OpGuard:
	case n.Op == OpXor && n.Args[1].Op == OpConst && n.Args[1].Imm == 1<<63:
	case n.Op == OpMul:
		d = known[n.Args[0]] + known[n.Args[1]]
	case n.Op == OpDiv:
		d += known[n.Args[1]]
	case n.Op == OpSelect:
		d += known[n.Args[0]]
	default:
		d *= 2
	}
	known[n] = min(d, 2)
	return known[n]
}

// Iteration returns a copy of the body of the loop n, on the given index and
// variables. It makes the draws that n makes at that index. Faults are not kept.
func (n *Node) Iteration(index *Node, vars []*Node) (next, stacked []*Node) {
	l := n.Aux.(*Loop)
	bound := map[*Scope][]*Node{l.Scope: slices.Concat([]*Node{index}, vars)}
	var r *Rewriter
	r = NewRewriter(func(m *Node) *Node {
		switch {
		case !m.Within(l.Scope):
			return m
		case m.Op == OpVar && bound[m.Aux.(*Scope)] != nil:
			return bound[m.Aux.(*Scope)][m.Imm]
		case m.Op == OpLoop: // no two loops may share a scope
			old := m.Aux.(*Loop)
			fresh := *old
			index, vars := fresh.open(old.Vars)
			bound[old.Scope] = slices.Concat([]*Node{index}, vars)
			return fresh.node(r.All(m.Args))
		}
		return nil
	})
	_, _, next, stacked = l.Split(n.Args)
	return r.All(next), r.All(stacked)
}
