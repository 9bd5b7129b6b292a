package diff

import (
	"maps"
	"slices"

	"github.com/mote/mote/internal/ir"
)

// flow is the graph of what can carry a derivative to some outputs. Unlike the
// graph of values it has cycles, through the variables of loops.
type flow struct {
	outputs, inputs  []*ir.Node
	isInput, isArray set
	oldest           *ir.Node   // among the inputs
	late             []*ir.Node // the columns that were made after it
	sources          map[*ir.Node][]*ir.Node
	users            map[*ir.Node][]*ir.Node
	loops            map[*ir.Scope]*loop
	// active holds the nodes that a derivative can also reach from an input.
	active set
}

type set map[*ir.Node]bool

func newFlow(outputs, inputs []*ir.Node) *flow {
	f := &flow{
		outputs: outputs, inputs: inputs, isInput: set{}, isArray: set{},
		sources: map[*ir.Node][]*ir.Node{}, users: map[*ir.Node][]*ir.Node{},
		loops: map[*ir.Scope]*loop{}, oldest: zero,
	}
	for i, x := range inputs {
		if f.isInput[x] = true; i == 0 || x.Predates(f.oldest) {
			f.oldest = x
		}
	}
	for _, y := range outputs {
		if y.Depth <= ir.MaxDepth {
			f.visit(y)
		}
	}
	f.active = f.reach(inputs)
	return f
}

func (f *flow) visit(n *ir.Node) {
	if _, seen := f.sources[n]; seen || f.isInput[n] || n.Predates(f.oldest) && f.loops[n.Scope()] == nil {
		return
	}
	from := f.sourcesOf(n)
	f.sources[n] = from
	switch {
	case isElement(n):
		f.isArray[from[0]] = true
	case n.Op == ir.OpExtern && f.oldest.Op == ir.OpGuard && f.oldest.Predates(n):
		f.late = append(f.late, n)
	}
	for _, source := range from {
		f.users[source] = append(f.users[source], n)
		f.visit(source)
	}
}

func (f *flow) sourcesOf(n *ir.Node) []*ir.Node {
	if n.Op == ir.OpVar {
		if l := f.loops[n.Scope()]; l != nil && !l.implicit && n.Imm > 0 {
			return l.needVariable(int(n.Imm - 1))
		}
		return nil
	}
	if loopOf(n) == nil {
		return operands(n)
	}
	switch l := f.loop(n); {
	case l.implicit:
		return l.next
	case n.Op == ir.OpStack:
		l.neededStacks[int(n.Imm)] = true
		return l.stacked[n.Imm:][:1]
	default:
		return l.needVariable(int(n.Imm))
	}
}

// reach returns the nodes that a derivative flows to from some inputs.
func (f *flow) reach(from []*ir.Node) set {
	reached := set{}
	for pending := slices.Clone(from); len(pending) > 0; {
		n := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !reached[n] {
			reached[n], pending = true, append(pending, f.users[n]...)
		}
	}
	return reached
}

// hidden returns the nodes that read a column which the graph's owner made after the
// inputs were marked. The graph does not show how such a column depends on them.
func (f *flow) hidden() set { return f.reach(f.late) }

// loop is a loop node in parts, with those that the outputs of a flow need.
type loop struct {
	*ir.Loop
	node, count              *ir.Node
	first, next, stacked     []*ir.Node
	implicit                 bool
	neededVars, neededStacks map[int]bool
}

// loop returns the loop behind n; see loopOf.
func (f *flow) loop(n *ir.Node) *loop {
	node := loopOf(n)
	spec := node.Aux.(*ir.Loop)
	l := f.loops[spec.Scope]
	if l == nil {
		l = &loop{Loop: spec, node: node, implicit: isImplicit(n), neededVars: map[int]bool{}, neededStacks: map[int]bool{}}
		l.count, l.first, l.next, l.stacked = spec.Split(node.Args)
		f.loops[spec.Scope] = l
	}
	return l
}

func (l *loop) needVariable(k int) []*ir.Node {
	l.neededVars[k] = true
	return []*ir.Node{l.first[k], l.next[k]}
}

// carries returns the needed variables and stacks of l that are among reached.
func (l *loop) carries(reached set) (vars, stacks []int) {
	vars = slices.DeleteFunc(slices.Sorted(maps.Keys(l.neededVars)), func(k int) bool {
		return !reached[l.first[k]] && !reached[l.next[k]]
	})
	stacks = slices.DeleteFunc(slices.Sorted(maps.Keys(l.neededStacks)), func(k int) bool { return !reached[l.stacked[k]] })
	return vars, stacks
}

// captured returns the active values from outside l that its body reads.
func (f *flow) captured(l *loop) (outside []*ir.Node) {
	seen := set{}
	var visit func(nodes []*ir.Node)
	visit = func(nodes []*ir.Node) {
		for _, n := range nodes {
			if seen[n] || !f.active[n] || n.Op == ir.OpVar && n.Scope() == l.Scope {
				continue
			}
			if seen[n] = true; n.Within(l.Scope) {
				visit(f.sources[n])
			} else {
				outside = append(outside, n)
			}
		}
	}
	if l.implicit {
		visit(l.next)
	} else {
		vars, stacks := l.carries(f.active)
		visit(slices.Concat(pick(l.next, vars), pick(l.stacked, stacks)))
	}
	return outside
}

// iteration returns a bare copy of the body of l, and the marks on state that it reads.
func (l *loop) iteration(index *ir.Node, state []*ir.Node) (marks, next, stacked []*ir.Node) {
	marks = each(bareAll(state), ir.Mark)
	next, stacked = l.node.Iteration(index, marks)
	return marks, bareAll(next), bareAll(stacked)
}

func pick[T any](from []T, indices []int) []T {
	return each(indices, func(k int) T { return from[k] })
}
