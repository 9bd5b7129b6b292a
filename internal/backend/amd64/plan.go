//go:build amd64

package amd64

import (
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

// plan says how much independent work the code keeps in flight.
type plan struct {
	// copies is the number of vectors in a group.
	copies int
	// batch divides copies. It is how many of them are interleaved at a time in
	// straight-line code, and loopBatch how many in the body of a loop.
	batch, loopBatch int
}

func (set isa) plan(p *ir.Program) plan {
	pl := plan{4, 4, 4}
	for i := range p.Values {
		if p.Values[i].Op == ir.OpCall {
			pl.copies = kernel.Align / set.width
		}
	}
	return pl
}
