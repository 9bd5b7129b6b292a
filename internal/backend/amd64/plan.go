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
	// batch is how many of them are interleaved, instruction by instruction, before
	// the next batch repeats the stretch of code. It divides copies, or is zero to
	// let each stretch have what suits it.
	batch int
}

// These come from BenchmarkPlans.
const (
	// bestBatch fills the pipelines. More only causes spills.
	bestBatch = 4
	// loopCopies hides the latency of a division and a square root that each
	// iteration has to wait for.
	loopCopies = 8
	// shortLoop is the longest body that waits like this.
	shortLoop = 100
	// maxFarReads is where spills start to cost more than latency; see farReads. It
	// comes sooner in a short loop, where they delay the next iteration.
	maxFarReads, maxFarReadsInLoop = 0.4, 0.25
	// maxSteps bounds the cost of copies, in compile time and in size of code.
	maxSteps = 1 << 18
)

// bestPlan gives a program as many copies as its most demanding part can use.
func (a *analysis) bestPlan() plan {
	copies := a.copiesFor(a.program.Body)
	for copies > 1 && copies*len(a.program.Values) > maxSteps {
		copies /= 2
	}
	return plan{copies: copies}
}

func (a *analysis) copiesFor(refs []ir.Ref) int {
	copies := a.batchFor(refs, maxFarReads)
	for _, r := range refs {
		switch in := &a.program.Values[r]; {
		case in.Op == ir.OpCall:
			return kernel.Align / a.width // which makes the fewest returns to Go
		case in.Loop == nil || in.Loop.Rare:
		case a.program.Values[in.Loop.Vars[0]].Uniform && len(in.Loop.Body) <= shortLoop:
			copies = max(copies, loopCopies, a.copiesFor(in.Loop.Body))
		default: // a masked loop lasts as long as the slowest lane of its group
			copies = max(copies, bestBatch, a.copiesFor(in.Loop.Body))
		}
	}
	return copies
}

// batchOf returns the batch for a stretch of code.
func (a *analysis) batchOf(refs []ir.Ref, pl plan, inShortLoop bool) int {
	switch {
	case pl.batch != 0:
		return pl.batch
	case inShortLoop && pl.copies > 1:
		// In lock step, all the copies would wait at the same time.
		return min(pl.copies/2, a.batchFor(refs, maxFarReadsInLoop))
	}
	return min(pl.copies, a.batchFor(refs, maxFarReads))
}

// batchFor returns the largest batch that gains more than it loses by spilling.
func (a *analysis) batchFor(refs []ir.Ref, limit float64) int {
	batch := bestBatch
	for batch > 1 && a.farReads(refs, 2*a.registers/batch) > limit {
		batch /= 2
	}
	return batch
}

// farReads returns, for each varying value that refs compute, how many reads come
// more than near such values after the last touch of what they read. These are the
// reads that are likely to follow a spill.
func (a *analysis) farReads(refs []ir.Ref, near int) float64 {
	start, far := a.clock, 0
	for _, r := range refs {
		in := &a.program.Values[r]
		if in.Uniform {
			continue
		}
		a.clock++
		for _, arg := range in.Args {
			if f := &a.facts[arg]; f.seen > start {
				far += int(bit(int(a.clock-f.seen) > near))
				f.seen = a.clock
			}
		}
		a.facts[r].seen = a.clock
	}
	return float64(far) / float64(max(a.clock-start, 1))
}
