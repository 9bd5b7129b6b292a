package mote

import (
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/trace"
	"github.com/mote/mote/vec"
)

// Model records what a model function does. Each method that takes a name makes a
// site, and no two sites may share a name. A mistake is not reported at once: it
// becomes the error of [Compile] or [Run].
//
// A Model and its Values are valid only until the function returns.
type Model struct {
	b *trace.Builder
	// predictive draws what the model would observe.
	predictive bool
	// pin replaces the draws of a site, or returns nil.
	pin func(name string, draws []vec.Value) []vec.Value
}

// Data returns a column of numbers that each run supplies with the [Data] option.
// Its length may differ from run to run.
func (m *Model) Data(name string) vec.Array { return vec.Array(m.b.Data(name)) }

// Datum is [Model.Data] for a single number.
func (m *Model) Datum(name string) vec.Value {
	data := m.Data(name)
	return vec.Require(vec.Equal(data.Len(), 1), data.At(vec.Of(0)), "the data \""+name+"\" must be one number")
}

// Rand returns the model's source of randomness, for noise that needs no name, as
// in [vec.Simulate].
func (m *Model) Rand() *vec.Rand { return (*vec.Rand)(&m.b.Rand) }

func node(v vec.Value) *ir.Node { return ir.Value(v).Node() }

func value(n *ir.Node) vec.Value { return vec.Value(ir.Wrap(n)) }

func values(nodes []*ir.Node) []vec.Value { return ir.Values[vec.Value](nodes) }
