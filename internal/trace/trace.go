// Package trace records what a model does in the one run of its Go function: a
// tree of statements over IR nodes, which any engine can read.
package trace

import (
	"errors"

	"github.com/mote/mote/internal/ir"
)

// ErrModel reports a model that is written wrongly.
var ErrModel = errors.New("bad model")

// Trace is a whole model.
type Trace struct {
	Body []*Statement
	// Variables are the named values that a run records, in order of appearance.
	Variables []*Variable
	// Data holds the names of the columns that a run must bind.
	Data []string
	// Given holds the leaves for the per-particle columns that a run must supply.
	Given []*ir.Node
}

// Kind is the kind of a statement.
type Kind int

// The kinds of statement.
const (
	// Sample draws the Values, which are Site leaves, and records them.
	Sample Kind = iota
	// Weigh adds LogProb to the log weight.
	Weigh
	// Record records the Values, or the one array among them.
	Record
	// Repeat runs Block.
	Repeat
	// Move runs Move.
	Move
)

// Statement is one act of a model.
type Statement struct {
	Kind     Kind
	Name     string
	Variable *Variable
	Values   []*ir.Node
	// LogProb of a Sample is nil if its Domain is Opaque.
	LogProb *ir.Node
	Domain  Domain
	// AllowNaN lets a Record hold NaN in a live lane.
	AllowNaN bool
	Block    *Block
	Move     *MoveSpec
}

// Variable is a recorded name.
type Variable struct {
	Name string
	// Index is its place in Trace.Variables.
	Index int
	// Vector reports that one statement gives it several elements.
	Vector bool
	// Within lists the blocks around it, from the outermost.
	Within []*Block
	// Sample is the statement that draws it, if any.
	Sample *Statement
}

// Block is a scan or a plate: Body runs Count times.
type Block struct {
	Scope *ir.Scope
	Plate bool
	// Index is the leaf for the iteration, from 0 to Count.
	Count, Index *ir.Node
	Body         []*Statement
	// In a scan, the Carry leaves hold First and then each iteration's Next, and
	// the Last leaves hold them afterwards. In a plate, the Last leaves are arrays
	// of each iteration's Next.
	First, Carry, Next, Last []*ir.Node
}

// MoveSpec is an explicit Metropolis move.
type MoveSpec struct {
	Sites []*Variable
	// Proposal is nil for the adaptive proposal or a random walk. Otherwise it is
	// given the sites' elements, and records their proposed values followed by the
	// log of the reverse proposal density over the forward one.
	Proposal *Trace
	// Scale, if positive, is the step of a random walk in unconstrained space.
	Scale float64
}
