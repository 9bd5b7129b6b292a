package trace

import "github.com/mote/mote/internal/ir"

// The externs of a model, besides ir.Cause and ir.Table.
type (
	// Site is one element of a sampled variable.
	Site struct {
		ir.Owned
		Draw      *ir.Node
		Statement *Statement
	}
	// Column is a number for each particle that a block or the caller supplies.
	Column struct {
		ir.Owned
		// Array marks a whole array for each particle.
		Array bool
	}
	// Key seeds some draws. It differs in each iteration of the blocks around it.
	Key struct {
		ir.Owned
		// ID tells it from the model's other keys, and Depth counts those blocks.
		ID, Depth int
	}
	// Index is the iteration of the open block at the given depth.
	Index struct {
		ir.Owned
		Depth int
	}
	// Data is the table Trace.Data[Index].
	Data struct {
		ir.Owned
		Index int
	}
	// Length is the length of the table Trace.Data[Index].
	Length struct {
		ir.Owned
		Index int
	}
)
