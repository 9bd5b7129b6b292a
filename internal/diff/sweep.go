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
	s.replay = newReplay(l, slices.ContainsFunc(s.captured, isArray))
	return s
}

func isArray(n *ir.Node) bool { return n.Op == ir.OpStack }

// run returns the adjoints of the first values, and the sums over the iterations of
// what collect makes of the adjoints of the captured values. On a whole tape, collect
// may also stack values, from the last iteration to the first.
func (s *sweep) run(sums int, collect func(index *ir.Node, captured []adjoint) (addends []term, stacked []*ir.Node)) (first, totals []term, stacks []ir.Array) {
	n := len(s.vars)
	carried := each(append(pick(s.given.last, s.vars), make([]term, sums)...), term.value)
	carried, stacks = s.backwards(carried, func(index *ir.Node, state, carried []*ir.Node) (_, _ []*ir.Node) {
		marks, next, outputs := s.iteration(index, state)
		seeds := each(carried[:n], gatedTerm)
		for _, k := range s.stacks {
			seeds = append(seeds, s.given.stacks[k].at(index))
		}
		adjoints := pullBack(slices.Concat(pick(next, s.vars), pick(outputs, s.stacks)), seeds, slices.Concat(pick(marks, s.vars), s.captured))
		earlier := each(adjoints[:n], adjoint.value)
		addends, stacked := collect(index, adjoints[n:])
		for i, t := range addends {
			earlier = append(earlier, termOf(carried[n+i]).plus(t).value())
		}
		return earlier, stacked
	})
	all := each(carried, gatedTerm)
	return all[:n], all[n:], stacks
}

// adjoints returns those of the first values that carry a derivative, and of the
// captured values.
func (s *sweep) adjoints() (first []term, captured []adjoint) {
	// An array that is only read in step with the loop has the weights stacked.
	type track struct {
		array  int
		offset float64
	}
	var tracks []track
	captured = make([]adjoint, len(s.captured))
	first, totals, weights := s.run(len(s.captured), func(index *ir.Node, adjoints []adjoint) (addends []term, stacked []*ir.Node) {
		for i, a := range adjoints {
			addends = append(addends, a.term)
			offsets := each(a.reads, func(r read) float64 { return offsetFrom(index, r.index) })
			if len(a.loops) > 0 || len(offsets) > 0 && !s.whole || slices.ContainsFunc(offsets, math.IsNaN) {
				captured[i].loops = append(captured[i].loops, s.resweep(i))
				continue
			}
			for k, r := range a.reads {
				tracks, stacked = append(tracks, track{i, offsets[k]}), append(stacked, r.weight.value())
			}
		}
		return addends, stacked
	})
	for i, total := range totals {
		if !isArray(s.captured[i]) {
			captured[i].term = total
		}
	}
	for k, t := range tracks {
		captured[t.array].loops = append(captured[t.array].loops, func(row *ir.Node) term {
			iteration := row.Int().Sub(ir.Const(t.offset))
			weight := ir.Element(weights[k].Node(), s.trips.Sub(one).Sub(iteration).Int())
			return choose(zero.Le(iteration).And(iteration.Lt(s.trips)), termOf(weight), term{})
		})
	}
	return first, captured
}

// resweep returns the adjoint of a captured array that is read in any other way. It
// costs a sweep for each row.
func (s *sweep) resweep(array int) func(row *ir.Node) term {
	return func(row *ir.Node) term {
		_, totals, _ := s.run(1, func(_ *ir.Node, adjoints []adjoint) ([]term, []*ir.Node) {
			return []term{adjoints[array].at(row)}, nil
		})
		return totals[0]
	}
}

// offsetFrom returns the whole number c for which n is plainly index + c, or NaN.
func offsetFrom(index, n *ir.Node) float64 {
	switch {
	case n == index:
		return 0
	case n.Op == ir.OpGuard:
		return offsetFrom(index, n.Args[0])
	case n.Op == ir.OpAdd || n.Op == ir.OpSub:
		if c, ok := n.Args[1].Float(); ok && c == math.Floor(c) {
			if n.Op == ir.OpSub {
				c = -c
			}
			return offsetFrom(index, n.Args[0]) + c
		}
	}
	return math.NaN()
}
