package mote

import (
	"github.com/mote/mote/dist"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/vec"
)

// Scan runs body for t from 0 to n-1, giving it the state that it last returned, and
// returns the final state. Unlike [vec.Loop], its body can sample and observe. All
// particles must have the same n.
//
// The Go function body is called once, to trace it. A site in it keeps the value of
// the last iteration; see [KeepMarginals] and [KeepPaths] for the others.
func (m *Model) Scan(n vec.Value, state []vec.Value, body func(t vec.Value, state []vec.Value) []vec.Value) []vec.Value {
	return values(m.b.Scan(node(n), ir.Nodes(state), func(t *ir.Node, state []*ir.Node) []*ir.Node {
		return ir.Nodes(body(value(t), values(state)))
	}))
}

// Plate runs body for each of n rows or groups, which do not depend on each other. A
// site in it is recorded as a vector, with the elements of each row in turn.
func (m *Model) Plate(n vec.Value, body func(i vec.Value)) {
	m.PlateArrays(n, func(i vec.Value) []vec.Value {
		body(i)
		return nil
	})
}

// PlateArrays is [Model.Plate] with results: it returns an array of n elements for
// each Value that body returns, which the rest of the model can index.
func (m *Model) PlateArrays(n vec.Value, body func(i vec.Value) []vec.Value) []vec.Array {
	var arrays []vec.Array
	for _, a := range m.b.Plate(node(n), func(i *ir.Node) []*ir.Node { return ir.Nodes(body(value(i))) }) {
		arrays = append(arrays, vec.Array(a))
	}
	return arrays
}

// SampleArray returns n unknowns, of which element i has the prior d(i).
func (m *Model) SampleArray(name string, n vec.Value, d func(i vec.Value) dist.Univariate) vec.Array {
	return m.PlateArrays(n, func(i vec.Value) []vec.Value { return []vec.Value{m.Sample(name, d(i))} })[0]
}
