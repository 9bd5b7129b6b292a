package diff

import (
	"slices"

	"github.com/mote/mote/internal/ir"
)

// adjoint is the derivative of the outputs with respect to a value or an array.
type adjoint struct {
	term
	// An array has the weights of the reads of single elements, and a function of the
	// row for each loop that reads it. Summing these where a row is needed does
	// without a scatter.
	reads []read
	loops []func(row *ir.Node) term
}

// read is the weight on the element of an array at an integer index.
type read struct {
	index  *ir.Node
	weight term
}

func (r read) weightOn(row *ir.Node) term { return choose(r.index.Eq(row.Int()), r.weight, term{}) }

// at returns the adjoint of one element of an array.
func (a adjoint) at(row *ir.Node) (sum term) {
	for _, r := range a.reads {
		sum = sum.plus(r.weightOn(row))
	}
	for _, at := range a.loops {
		sum = sum.plus(at(row))
	}
	return sum
}

func (a adjoint) isZero() bool { return a.term.isZero() && len(a.reads)+len(a.loops) == 0 }

// reverse is a pass that pulls adjoints back along a flow.
type reverse struct {
	*flow
	adjoints map[*ir.Node]adjoint
	// results holds the adjoints of what each loop gives.
	results map[*loop]*loopAdjoints
	// order lists the active nodes outside loops, each after those that it reads.
	order  []*ir.Node
	listed set
}

// loopAdjoints holds the adjoints of a loop's last values and of its stacks.
type loopAdjoints struct {
	last   []term
	stacks []adjoint
}

// pullBack returns the adjoint of each input, given that of each output.
func (f *flow) pullBack(seeds []term) []adjoint {
	p := &reverse{flow: f, adjoints: map[*ir.Node]adjoint{}, results: map[*loop]*loopAdjoints{}, listed: set{}}
	for i, y := range f.outputs {
		p.list(y)
		p.add(y, adjoint{term: seeds[i]})
	}
	for _, n := range slices.Backward(p.order) {
		if n.Op == ir.OpLoop {
			p.pullLoop(p.loops[n.Aux.(*ir.Loop).Scope])
		} else if a := p.adjoints[n]; !a.isZero() {
			p.pull(n, a)
		}
	}
	return each(f.inputs, func(x *ir.Node) adjoint { return p.adjoints[x] })
}

func (p *reverse) list(n *ir.Node) {
	if p.listed[n] || p.isInput[n] || !p.active[n] {
		return
	}
	p.listed[n] = true
	if loopOf(n) != nil {
		p.listLoop(p.loop(n))
	} else {
		for _, source := range p.sources[n] {
			p.list(source)
		}
	}
	p.order = append(p.order, n)
}

func (p *reverse) listLoop(l *loop) {
	if p.results[l] != nil {
		return
	}
	p.results[l] = &loopAdjoints{make([]term, l.Vars), make([]adjoint, len(l.stacked))}
	vars, _ := l.carries(p.active)
	for _, source := range append(pick(l.first, vars), p.captured(l)...) {
		p.list(source)
	}
	p.order = append(p.order, l.node)
}

func (p *reverse) add(n *ir.Node, a adjoint) {
	if p.active[n] {
		p.adjoints[n] = p.adjoints[n].join(a)
	}
}

func (a adjoint) join(b adjoint) adjoint {
	return adjoint{a.plus(b.term), append(a.reads, b.reads...), append(a.loops, b.loops...)}
}

// pull hands the adjoint of n on to its sources.
func (p *reverse) pull(n *ir.Node, a adjoint) {
	switch from := p.sources[n]; {
	case n.Op == ir.OpStack:
		stack := &p.results[p.loop(n)].stacks[n.Imm]
		*stack = stack.join(a)
	case loopOf(n) != nil:
		last := &p.results[p.loop(n)].last[n.Imm]
		*last = last.plus(a.term)
	case branches(n) != nil:
		mask := takesFirst(n)
		p.add(from[0], adjoint{term: choose(mask, a.term, term{})})
		p.add(from[1], adjoint{term: choose(mask, term{}, a.term)})
	case isElement(n):
		p.add(from[0], adjoint{reads: []read{{bare(n.Args[1]), a.term}}})
	default:
		for i, operand := range from {
			if p.active[operand] {
				p.add(operand, adjoint{term: a.times(partial(n, i))})
			}
		}
	}
}

func (p *reverse) pullLoop(l *loop) {
	if l.implicit {
		p.solution(l, p.results[l].last)
		return
	}
	s := newSweep(l, p.flow, p.results[l])
	first, captured := s.adjoints()
	for i, k := range s.vars {
		p.add(l.first[k], adjoint{term: first[i]})
	}
	for i, n := range s.captured {
		p.add(n, captured[i])
	}
}
