package plan

import (
	"math"
	"slices"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/trace"
)

var (
	zero     = ir.Const(0)
	infinity = ir.Const(math.Inf(1))
	never    = ir.Const(math.Inf(-1))
)

// ledger is what a lane has run up so far. A lane is dead once its log weight is
// -Inf, and then raises nothing. A fault kills it, so its status is set only once.
type ledger struct{ status, weight, prior *ir.Node }

func (s *Shape) graph(mode Mode) ir.Graph {
	d, leaves := s.model, s.leaves(mode)
	l := ledger{zero, ir.Load(len(d.inputs)), ir.Load(len(d.inputs) + 1)}
	g := ir.Graph{Live: l.weight.Ne(never)}
	if d.rolled != nil {
		g.Stores = s.roll(leaves, &l)
	} else {
		r := s.rewriter(leaves)
		s.settle(r, mode, &l)
		g.Stores = r.All(d.outputs)
		for i, n := range d.arrays {
			if d.Arrays[i].kept() {
				g.Stacks = append(g.Stacks, r.Node(n))
			}
		}
	}
	g.Stores, g.Peaks = append(g.Stores, l.status), []*ir.Node{l.status}
	if d.Weighs || mode != Plain {
		g.Stores = append(g.Stores, l.weight)
	}
	if mode != Plain {
		g.Stores = append(g.Stores, l.prior)
	}
	return g
}

// roll runs the step in a loop over a range of its block's iterations, and returns
// the outputs of the last. The block's next state is the first of them.
func (s *Shape) roll(leaves map[*ir.Node]*ir.Node, l *ledger) []*ir.Node {
	d, block := s.model, s.model.rolled
	first := slices.Repeat([]*ir.Node{zero}, len(d.outputs))
	carried := make([]int, len(block.Carry))
	for k, leaf := range block.Carry {
		carried[k] = slices.Index(d.Out, block.NextSlots[k])
		first[carried[k]] = leaves[leaf]
	}
	last, _ := ir.Repeat(ir.Param(0), append(first, l.status, l.weight), func(i *ir.Node, vars []*ir.Node) (next, _ []*ir.Node) {
		leaves[block.Index] = ir.Param(1).Add(i)
		for k, leaf := range block.Carry {
			leaves[leaf] = vars[carried[k]]
		}
		r, inner := s.rewriter(leaves), ledger{status: vars[len(d.outputs)], weight: vars[len(d.outputs)+1]}
		s.settle(r, Plain, &inner)
		return append(r.All(d.outputs), inner.status, inner.weight), nil
	})
	l.status, l.weight = last[len(d.outputs)], last[len(d.outputs)+1]
	return last[:len(d.outputs)]
}

// settle runs the step's checks, in order, against the ledger.
func (s *Shape) settle(r *ir.Rewriter, mode Mode, l *ledger) {
	d := s.model
	alive := l.weight.Ne(never)
	for i, check := range d.checks {
		n, faultNode := d.checked[2*i], d.checked[2*i+1]
		given := mode == Replay && check.kind == checkDraw && n.Aux.(*trace.Site).Statement.Domain.Kind != trace.Opaque
		if given || check.kind == checkPrior && mode == Plain {
			continue
		}
		sound, x := ir.True, zero
		switch check.kind {
		case checkValue, checkDraw:
			x = r.Node(n)
			sound = x.Eq(x)
		case checkWeight, checkPrior:
			x = r.Node(n)
			sound = x.Lt(infinity)
		}
		code := ir.Const(float64(i + 1)).AndNot(sound)
		if faultNode != nil {
			fault := r.Node(faultNode)
			sound, code = sound.And(fault.Eq(zero)), code.Max(fault)
		}

		if check.kind == checkPrior {
			l.prior = ir.Select(sound, l.prior.Add(x), never)
			if mode == Replay {
				alive = alive.And(l.prior.Ne(never))
			}
			continue
		}
		l.status, alive = l.status.Or(code.And(alive)), alive.And(sound)
		if check.kind == checkWeight {
			l.weight = l.weight.Add(x)
			if i < len(d.checks)-1 {
				alive = alive.And(l.weight.Ne(never))
			}
		}
	}
	l.weight = ir.Select(alive, l.weight, never)
}
