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

// DependsOn reports whether n is one of others or has one below it.
func (n *Node) DependsOn(others ...*Node) bool {
	seen := map[*Node]bool{n: true}
	for todo := []*Node{n}; len(todo) > 0; {
		top := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if slices.Contains(others, top) {
			return true
		}
		if !slices.ContainsFunc(others, func(m *Node) bool { return !top.Predates(m) && top.Depth >= m.Depth }) {
			continue
		}
		for _, arg := range top.Args {
			if !seen[arg] {
				seen[arg], todo = true, append(todo, arg)
			}
		}
	}
	return false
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
