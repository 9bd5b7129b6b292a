package diff

import (
	"math"
	"slices"

	"github.com/mote/mote/internal/ir"
)

// tapeRows is the most states that one level of checkpoints holds. Four levels reach
// the longest loop, and a level that has only one segment to cover costs nothing.
const tapeRows = 256

// searchDepth bounds the search for the form of a count or an index, which in a deep
// graph could take exponential time.
const searchDepth = 10

// replay visits the iterations of a loop backwards. Level 0 stores the state of every
// iteration in a segment; each level above stores that of every tapeRows-th below it,
// and runs the loop again from there.
type replay struct {
	of *loop
	// trips counts the iterations that ran in each lane, and bound is Fixed above it.
	trips, bound *ir.Node
	top          float64 // the stride of the highest level
	// whole reports that there is one level, with a row for each iteration in all lanes.
	whole bool
}

// visitor is given the state at the start of an iteration. It returns what to carry to
// the iteration before, and, on a whole tape, values to stack.
type visitor func(index *ir.Node, state, carried []*ir.Node) (earlier, stacked []*ir.Node)

func newReplay(l *loop, preferWhole bool) *replay {
	r := &replay{of: l, trips: bare(l.count), top: 1}
	most := min(upperBound(l.count, searchDepth), ir.MaxIterations)
	if r.bound = ir.Const(most); r.trips.Fixed() {
		r.bound = r.trips
	}
	if l.Masked {
		last, _ := ir.Run(true, r.trips, append(bareAll(l.first), zero), func(i *ir.Node, state []*ir.Node) (_, _ []*ir.Node) {
			return append(r.step(i, state[:l.Vars]), i.Add(one)), nil
		})
		r.trips = last[l.Vars]
	}
	r.whole = r.trips.Fixed() && (preferWhole || most <= tapeRows)
	for !r.whole && r.top*tapeRows < most {
		r.top *= tapeRows
	}
	return r
}

// upperBound returns a number that n plainly does not exceed, looking to a given depth.
// Each level that it saves is a copy of the body less.
func upperBound(n *ir.Node, depth int) float64 {
	if c, ok := n.Float(); ok && !math.IsNaN(c) {
		return c
	}
	switch from := branches(n); {
	case depth == 0:
	case n.Op == ir.OpGuard:
		return upperBound(n.Args[0], depth-1)
	case n.Op == ir.OpSelect || n.Op == ir.OpMax:
		return max(upperBound(from[0], depth-1), upperBound(from[1], depth-1))
	case from != nil: // a minimum, or a NaN, which as a count is 0
		return min(upperBound(from[0], depth-1), upperBound(from[1], depth-1))
	}
	return math.Inf(1)
}

func (r *replay) step(index *ir.Node, state []*ir.Node) []*ir.Node {
	_, next, _ := r.of.iteration(index, state)
	return next
}

// backwards returns what visit carries out of the first iteration.
func (r *replay) backwards(carried []*ir.Node, visit visitor) ([]*ir.Node, []ir.Array) {
	return r.level(r.top, zero, r.trips, bareAll(r.of.first), carried, visit)
}

// level visits n iterations from start, in segments of a stride each.
func (r *replay) level(stride float64, start, n *ir.Node, state, carried []*ir.Node, visit visitor) ([]*ir.Node, []ir.Array) {
	length := ir.Const(stride)
	segments := segmentsOf(n, stride)
	if !r.whole { // for the upperBound of a higher derivative
		segments = segments.Min(ir.Const(tapeRows))
	}
	tape := r.record(stride, start, segments, state)
	return ir.Repeat(segments, carried, func(i *ir.Node, carried []*ir.Node) (_, _ []*ir.Node) {
		segment := segments.Sub(one).Sub(i)
		state := each(tape, func(a ir.Array) *ir.Node { return ir.Element(a.Node(), segment.Int()) })
		before := segment.Mul(length)
		if stride == 1 {
			return visit(start.Add(before), state, carried)
		}
		earlier, _ := r.level(stride/tapeRows, start.Add(before), length.Min(n.Sub(before)), state, carried, visit)
		return earlier, nil
	})
}

func segmentsOf(n *ir.Node, stride float64) *ir.Node { return n.Mul(ir.Const(1 / stride)).Ceil() }

// record returns the state at the start of each segment.
func (r *replay) record(stride float64, start, segments *ir.Node, state []*ir.Node) []ir.Array {
	advance := func(segment *ir.Node, state []*ir.Node) []*ir.Node {
		from := start.Add(segment.Mul(ir.Const(stride)))
		if stride == 1 {
			return r.step(from, state)
		}
		count := ir.Select(segment.Add(one).Lt(segments), ir.Const(stride), zero) // nothing follows the last
		last, _ := ir.Repeat(count, state, func(i *ir.Node, state []*ir.Node) (_, _ []*ir.Node) {
			return r.step(from.Add(i), state), nil
		})
		return last
	}
	if segments.Fixed() {
		_, tape := ir.Repeat(segments, state, func(i *ir.Node, state []*ir.Node) (_, _ []*ir.Node) {
			return advance(i, state), state
		})
		return tape
	}
	rows := segmentsOf(r.bound, stride).Min(ir.Const(tapeRows))
	_, tape := ir.Run(true, rows, slices.Concat([]*ir.Node{zero.Lt(segments)}, state), func(i *ir.Node, vars []*ir.Node) (_, _ []*ir.Node) {
		return slices.Concat([]*ir.Node{i.Add(one).Lt(segments)}, advance(i, vars[1:])), vars[1:]
	})
	return tape
}
