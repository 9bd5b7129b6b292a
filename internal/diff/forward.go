package diff

import (
	"slices"

	"github.com/mote/mote/internal/ir"
)

// forward is a pass that pushes tangents along a flow, in several directions at once
// so that they share each partial derivative and each loop. The tangent of an array
// is an array.
type forward struct {
	*flow
	width    int
	tangents map[*ir.Node][]term
	results  map[*loop]*loopTangents
	// reached holds the nodes that each direction flows to; only loops need it.
	reached []set
}

// loopTangents holds the tangents of a loop's last values and of its stacks.
type loopTangents struct{ last, stacks [][]term }

// pushForward returns width tangents for each output, given those of each input.
func (f *flow) pushForward(seeds [][]term, width int) [][]term {
	p := &forward{flow: f, width: width, tangents: map[*ir.Node][]term{}, results: map[*loop]*loopTangents{}}
	for i, x := range f.inputs {
		p.tangents[x] = seeds[i]
	}
	return each(f.outputs, p.of)
}

func (p *forward) of(n *ir.Node) []term {
	t, known := p.tangents[n]
	if !known {
		t = p.derive(n)
		p.tangents[n] = t
	}
	return t
}

func (p *forward) derive(n *ir.Node) []term {
	out := make([]term, p.width)
	switch from := p.sources[n]; {
	case !p.active[n]:
	case loopOf(n) != nil:
		return p.result(n)
	case branches(n) != nil:
		mask, a, b := takesFirst(n), p.of(from[0]), p.of(from[1])
		for d := range out {
			out[d] = choose(mask, a[d], b[d])
		}
	case isElement(n):
		for d, array := range p.of(from[0]) {
			if !array.isZero() {
				out[d] = gatedTerm(ir.Element(array.node, bare(n.Args[1])))
			}
		}
	default:
		for i, operand := range from {
			if !p.active[operand] {
				continue
			}
			factor := partial(n, i)
			for d, t := range p.of(operand) {
				out[d] = out[d].plus(t.times(factor))
			}
		}
	}
	return out
}

func (p *forward) result(n *ir.Node) []term {
	l := p.loop(n)
	if p.results[l] == nil {
		if l.implicit {
			p.results[l] = &loopTangents{last: p.solution(l)}
		} else {
			p.results[l] = p.repeat(l)
		}
	}
	if n.Op == ir.OpStack {
		return p.results[l].stacks[n.Imm]
	}
	return p.results[l].last[n.Imm]
}

// directions returns the nodes that each direction flows to.
func (p *forward) directions() []set {
	for d := len(p.reached); d < p.width; d++ {
		var seeded []*ir.Node
		for _, x := range p.inputs {
			if !p.tangents[x][d].isZero() {
				seeded = append(seeded, x)
			}
		}
		p.reached = append(p.reached, p.reach(seeded))
	}
	return p.reached
}

// cell names a tangent of a variable or a stack.
type cell struct{ k, direction int }

// repeat runs l again with a variable or a stack more for each tangent that is not
// structurally zero.
func (p *forward) repeat(l *loop) *loopTangents {
	var carried, stacked []cell
	for d, reached := range p.directions() {
		vars, stacks := l.carries(reached)
		carried = append(carried, each(vars, func(k int) cell { return cell{k, d} })...)
		stacked = append(stacked, each(stacks, func(k int) cell { return cell{k, d} })...)
	}
	spread := func(rows int, cells []cell, nodes []*ir.Node) [][]term {
		table := each(make([]int, rows), func(int) []term { return make([]term, p.width) })
		for i, c := range cells {
			table[c.k][c.direction] = gatedTerm(nodes[i])
		}
		return table
	}
	vars, stacks := l.carries(p.active)
	captured := p.captured(l)
	outer := each(captured, p.of)
	first := append(bareAll(l.first), each(carried, func(c cell) *ir.Node { return p.of(l.first[c.k])[c.direction].value() })...)

	last, arrays := ir.Run(l.Masked, bare(l.count), first, func(i *ir.Node, state []*ir.Node) (_, _ []*ir.Node) {
		marks, next, outputs := l.iteration(i, state[:l.Vars])
		seeds := pick(spread(l.Vars, carried, state[l.Vars:]), vars)
		body := newFlow(slices.Concat(pick(next, vars), pick(outputs, stacks)), slices.Concat(pick(marks, vars), captured))
		tangents := body.pushForward(slices.Concat(seeds, outer), p.width)
		gather := func(cells []cell, order []int, from [][]term) []*ir.Node {
			return each(cells, func(c cell) *ir.Node { return from[slices.Index(order, c.k)][c.direction].value() })
		}
		return append(next, gather(carried, vars, tangents)...), gather(stacked, stacks, tangents[len(vars):])
	})
	return &loopTangents{spread(l.Vars, carried, last[l.Vars:]), spread(len(l.stacked), stacked, each(arrays, ir.Array.Node))}
}
