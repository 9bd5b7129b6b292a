package diff

import (
	"slices"

	"github.com/mote/mote/internal/ir"
)

// Implicit returns the values of solution, with the derivatives that follow from
// residual(solution) = 0. Residual must return as many values as it is given.
func Implicit(solution []*ir.Node, residual func(x []*ir.Node) []*ir.Node) []*ir.Node {
	if len(solution) == 0 {
		return nil
	}
	last, _ := ir.Repeat(one, solution, func(_ *ir.Node, x []*ir.Node) (next, stacked []*ir.Node) {
		r := residual(x)
		return bareAll(r), []*ir.Node{faultValue(r...)}
	})
	return solutionOf(last[0].Args[0], solution)
}

func solutionOf(equations *ir.Node, values []*ir.Node) []*ir.Node {
	x := make([]*ir.Node, len(values))
	for k, value := range values {
		x[k] = ir.RuleImplicit.Of(value, k, equations)
	}
	return x
}

// system is a set of equations at their solution. The unknowns there have the implicit
// rule again, which makes derivatives of every order right.
type system struct {
	unknowns, residuals []*ir.Node
	unsound             *ir.Node // has the fault of the residuals
}

func (l *loop) system() system {
	unknowns, residuals, stacked := l.iteration(zero, solutionOf(l.node, l.first))
	return system{unknowns, residuals, carrier(stacked[0])}
}

// solution returns the tangents dx = -(∂r/∂x)⁻¹·dr, where dr is at a fixed x.
func (p *forward) solution(l *loop) [][]term {
	s, captured := l.system(), p.captured(l)
	n := len(s.unknowns)
	seeds := units(n, p.width, p.width+n)
	for _, c := range captured {
		seeds = append(seeds, slices.Concat(p.of(c), make([]term, n)))
	}
	rows := newFlow(s.residuals, slices.Concat(s.unknowns, captured)).pushForward(seeds, p.width+n)
	lu := Factor(each(rows, func(row []term) []*ir.Node { return each(row[p.width:], term.value) }))
	out := make([][]term, n)
	for d := range p.width {
		for k, t := range s.cancel(lu, each(rows, func(row []term) term { return row[d] })) {
			out[k] = append(out[k], t)
		}
	}
	return out
}

// solution solves (∂r/∂x)ᵀ·λ = -adjoints, and pulls λ back through the residuals.
func (p *reverse) solution(l *loop, adjoints []term) {
	s, captured := l.system(), p.captured(l)
	n := len(s.unknowns)
	transpose := make([][]*ir.Node, n)
	for _, row := range newFlow(s.residuals, s.unknowns).pushForward(units(n, 0, n), n) {
		for j, t := range row {
			transpose[j] = append(transpose[j], t.value())
		}
	}
	weights := s.cancel(Factor(transpose), adjoints)
	for i, a := range newFlow(s.residuals, slices.Concat(s.unknowns, captured)).pullBack(weights)[n:] {
		p.add(captured[i], a)
	}
}

// cancel returns the x for which a·x + b = 0, given the factors of a. Where a gated
// b is zero, so is x, however unsound a is.
func (s system) cancel(a *LU, b []term) []term {
	gated, idle := true, ir.True
	for _, t := range b {
		if !t.isZero() {
			gated, idle = gated && t.gated, idle.And(t.node.Eq(zero))
		}
	}
	x := a.solve(each(b, func(t term) term { return termOf(bare(t.value())).times(termOf(minusOne)) }))
	unsound := after(after(s.unsound, a.unsound), each(b, term.value)...)
	return each(x, func(t term) term {
		if t.isZero() {
			return t
		}
		value := after(t.node, unsound)
		if gated { // a sound zero is kept, since it may have a slope
			broken := t.node.IsNaN().Or(faultValue(unsound).Ne(zero))
			value = ir.Select(idle.And(broken), zero, value)
		}
		return gatedTerm(value)
	})
}
