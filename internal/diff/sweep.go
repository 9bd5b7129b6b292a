package diff

import (
	"math"
	"slices"

	"github.com/mote/mote/internal/ir"
)

// sweep pulls adjoints back through the iterations of one loop.
type sweep struct {
	*loop
	*replay
	vars, stacks []int // those that carry a derivative
	captured     []*ir.Node
	given        *loopAdjoints
}

func newSweep(l *loop, f *flow, given *loopAdjoints) *sweep {
	s := &sweep{loop: l, captured: f.captured(l), given: given}
	s.vars, s.stacks = l.carries(f.active)
	// Beside the arrays that the loop reads, a whole tape is no great cost.
	s.replay = newReplay(l, slices.ContainsFunc(s.captured, func(n *ir.Node) bool { return f.isArray[n] }))
	return s
}

// run returns the adjoints of the first values, and the sums over the iterations of
// what collect makes of the adjoints of the captured values. On a whole tape, collect
// may also stack values, from the last iteration to the first.
func (s *sweep) run(sums int, collect func(index *ir.Node, captured []adjoint) (addends []term, stacked []*ir.Node)) (first, totals []term, stacks []ir.Array) {
	n := len(s.vars)
	var idle []int // the sums of structural zeros
	carried := each(append(pick(s.given.last, s.vars), make([]term, sums)...), term.value)
	carried, stacks = s.backwards(carried, func(index *ir.Node, state, carried []*ir.Node) (_, _ []*ir.Node) {
		marks, next, outputs := s.iteration(index, state)
		seeds := each(carried[:n], gatedTerm)
		for _, k := range s.stacks {
			seeds = append(seeds, s.given.stacks[k].at(index))
		}
		body := newFlow(slices.Concat(pick(next, s.vars), pick(outputs, s.stacks)), slices.Concat(pick(marks, s.vars), s.captured))
		adjoints := body.pullBack(seeds)
		earlier := each(adjoints[:n], adjoint.value)
		addends, stacked := collect(index, adjoints[n:])
		for i, t := range addends {
			if t.isZero() {
				idle = append(idle, n+i)
			}
			earlier = append(earlier, termOf(carried[n+i]).plus(t).value())
		}
		return earlier, stacked
	})
	all := each(carried, gatedTerm)
	for _, i := range idle {
		all[i] = term{}
	}
	return all[:n], all[n:], stacks
}

// adjoints returns those of the first values that carry a derivative, and of the
// captured values.
func (s *sweep) adjoints() (first []term, captured []adjoint) {
	var tracks []track
	captured = make([]adjoint, len(s.captured))
	first, totals, stacks := s.run(len(s.captured), func(index *ir.Node, adjoints []adjoint) (addends []term, stacked []*ir.Node) {
		for i, a := range adjoints {
			addends = append(addends, a.term)
			if len(a.loops) > 0 || len(a.reads) > 0 && !s.whole {
				captured[i].loops = append(captured[i].loops, s.resweep(i))
				continue
			}
			for _, r := range a.reads {
				tracks = append(tracks, track{i, lineOf(index, r.index, searchDepth)})
				stacked = append(stacked, r.index, r.weight.value())
			}
		}
		return addends, stacked
	})
	for i, total := range totals {
		captured[i].term = total
	}
	for k, t := range tracks {
		captured[t.array].loops = append(captured[t.array].loops, func(row *ir.Node) term {
			return t.weightOn(row, stacks[2*k], stacks[2*k+1])
		})
	}
	return first, captured
}

// track is a read of a captured array whose indices and weights a sweep has stacked.
type track struct {
	array int
	index line
}

// weightOn returns the total weight on a row. That takes a search of the indices,
// unless they go up or down in step with the loop.
func (t track) weightOn(row *ir.Node, indices, weights ir.Array) term {
	n := weights.Len()
	if math.Abs(t.index.slope) == 1 {
		iteration := row.Int().Sub(t.index.offset).Mul(ir.Const(t.index.slope))
		weight := ir.Element(weights.Node(), n.Sub(one).Sub(iteration).Int())
		return choose(zero.Le(iteration).And(iteration.Lt(n)), termOf(weight), term{})
	}
	sum, _ := ir.Repeat(n, []*ir.Node{zero}, func(i *ir.Node, sum []*ir.Node) (_, _ []*ir.Node) {
		r := read{ir.Element(indices.Node(), i.Int()), termOf(ir.Element(weights.Node(), i.Int()))}
		return []*ir.Node{sum[0].Add(r.weightOn(row).value())}, nil
	})
	return gatedTerm(sum[0])
}

// resweep returns the adjoint of a captured array whose reads cannot be stacked. It
// costs a sweep for each row.
func (s *sweep) resweep(array int) func(row *ir.Node) term {
	return func(row *ir.Node) term {
		_, totals, _ := s.run(1, func(_ *ir.Node, adjoints []adjoint) ([]term, []*ir.Node) {
			return []term{adjoints[array].at(row)}, nil
		})
		return totals[0]
	}
}

// line is offset + slope·index, with a Fixed offset.
type line struct {
	offset *ir.Node
	slope  float64
}

// lineOf returns n as a line in index, looking to a given depth. The slope is NaN if n
// is not plainly one.
func lineOf(index, n *ir.Node, depth int) line {
	switch {
	case n == index:
		return line{zero, 1}
	case n.Fixed():
		return line{bare(n), 0}
	case depth == 0:
	case n.Op == ir.OpGuard, n.Op == ir.OpMul && is(n.Args[1], 1):
		return lineOf(index, n.Args[0], depth-1)
	case n.Op == ir.OpAdd:
		a, b := lineOf(index, n.Args[0], depth-1), lineOf(index, n.Args[1], depth-1)
		return line{a.offset.Add(b.offset), a.slope + b.slope}
	case n.Op == ir.OpSub:
		a, b := lineOf(index, n.Args[0], depth-1), lineOf(index, n.Args[1], depth-1)
		return line{a.offset.Sub(b.offset), a.slope - b.slope}
	}
	return line{zero, math.NaN()}
}
