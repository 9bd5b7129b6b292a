package mote

import (
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/vec"
)

// Deterministic records x in the result, and returns it. A Value needs no name to be
// used: it follows the particles through resampling and moves either way.
func (m *Model) Deterministic(name string, x vec.Value) vec.Value {
	m.b.Enter(name)
	m.b.Record([]*ir.Node{node(x)}, false)
	return x
}

// DeterministicVector is [Model.Deterministic] for a vector.
func (m *Model) DeterministicVector(name string, x []vec.Value) []vec.Value {
	m.b.Enter(name)
	m.b.Record(ir.Nodes(x), true)
	return x
}

// DeterministicArray is [Model.Deterministic] for an array, such as a simulated path.
func (m *Model) DeterministicArray(name string, x vec.Array) vec.Array {
	m.b.Enter(name)
	m.b.RecordArray(ir.Array(x))
	return x
}
