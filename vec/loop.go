package vec

import (
	"slices"

	"github.com/mote/mote/internal/ir"
)

// Loop runs body for i from 0 to n-1, giving it the state that it last returned,
// and returns the final state. Particles may differ in n, which is below 2^31.
//
// The Go function body is called once, to trace it. Each draw that it takes from a
// [Rand] is fresh in every iteration.
func Loop[N Operand](n N, state []Value, body func(i Value, state []Value) []Value) []Value {
	last, _ := ir.Repeat(count(Of(n)), nodes(state), func(i *ir.Node, vars []*ir.Node) (next, _ []*ir.Node) {
		return nodes(sameLength(vars, body(wrap(i), values(vars)))), nil
	})
	return values(last)
}

// Stack is [Loop] with outputs: it also returns an Array of n elements for each
// output of body. All particles must have the same n.
func Stack[N Operand](n N, state []Value, body func(i Value, state []Value) (next, outputs []Value)) ([]Value, []Array) {
	rows := count(Of(n))
	if !rows.Fixed() {
		rows = Require(Bool{}, 0, "Stack: the count differs between particles or iterations").node()
	}
	last, stacks := ir.Repeat(rows, nodes(state), func(i *ir.Node, vars []*ir.Node) (_, _ []*ir.Node) {
		next, outputs := body(wrap(i), values(vars))
		return nodes(sameLength(vars, next)), nodes(outputs)
	})
	arrays := make([]Array, len(stacks))
	for k, stack := range stacks {
		arrays[k] = Array(stack)
	}
	return values(last), arrays
}

// While is [Loop] for as long as cond holds of the state; each particle stops by
// itself. One that is still going after limit iterations fails; see [FailUnless].
func While[N Operand](limit N, state []Value, cond func(state []Value) Bool, body func(i Value, state []Value) []Value) []Value {
	first := slices.Insert(nodes(state), 0, cond(slices.Clone(state)).node())
	last := ir.While(count(Of(limit)), first, func(i *ir.Node, vars []*ir.Node) (_, _ []*ir.Node) {
		next := sameLength(vars[1:], body(wrap(i), values(vars[1:])))
		return slices.Insert(nodes(next), 0, cond(next).node()), nil
	})
	fault := FailUnless(mask(last[0]).Not(), 0, "a While loop reached its limit").node().Fault
	for k, n := range last {
		last[k] = ir.WithFault(n, fault)
	}
	return values(last[1:])
}

func count(n Value) *ir.Node { return ir.Count(n.node()) }

func sameLength(state []*ir.Node, next []Value) []Value {
	if len(next) != len(state) {
		return invalidf(len(state), "a loop starts with %d values but its body returns %d", len(state), len(next))
	}
	return next
}
