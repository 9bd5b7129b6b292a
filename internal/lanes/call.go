package lanes

import (
	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/ir"
)

// Call is a kernel with its arguments, a piece of host work, or one after the other.
type Call struct {
	Kernel  *backend.Kernel
	Params  []float64
	In, Out []*Column
	Noise   []Noise
	Arrays  []Array
	Funcs   []*ir.GoFunc
	// Then runs on each block after the kernel, concurrently with other blocks.
	Then func(*Block, *Call) error
	// Tags are for Then.
	Tags [3]int

	used bool
}

// Array is a Table, a wide Column, or else Rows of working memory for each lane.
type Array struct {
	Table  []float64
	Column *Column
	Rows   int
}

// queueLimit bounds the memory of a long run of calls with no flush.
const queueLimit = 256

// Queue returns a new call at the end of the queue, to be filled in before the
// runner is used again. The source may be nil.
func (r *Runner) Queue(source *backend.Source) *Call {
	if r.queued == queueLimit {
		r.Fail(r.Flush())
	}
	if r.queued == len(r.queue) {
		r.queue = append(r.queue, new(Call))
	}
	c := r.queue[r.queued]
	r.queued++
	*c = Call{Params: c.Params[:0], In: c.In[:0], Out: c.Out[:0], Noise: c.Noise[:0], Arrays: c.Arrays[:0], used: true}
	if source != nil {
		c.Kernel = r.Kernel(source)
	}
	return c
}

func (c *Call) cost() float64 {
	const hostWork = 20
	if c.Kernel == nil {
		return hostWork
	}
	cost := c.Kernel.Cost
	for _, noise := range c.Noise {
		cost += noise.Kernel.Cost / 2
	}
	return float64(cost)
}
