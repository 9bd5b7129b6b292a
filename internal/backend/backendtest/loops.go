package backendtest

import "github.com/mote/mote/internal/ir"

// loop adds a counted, masked or rare loop of about size statements. Variable 0
// is the condition and variable 1 the index.
func (g *generator) loop(size int) {
	masked := !g.chance(3)
	l := &ir.LoopInfo{Rare: masked && g.chance(2)}
	count := g.number(float64(g.rng.IntN(4)))
	start := g.op(ir.OpLt, g.number(0), count)
	if masked {
		start = g.op(ir.OpAnd, start, g.entrants())
	}
	variable := func(first ir.Ref, uniform bool) ir.Ref {
		v := g.declare(ir.Instr{Op: ir.OpVar, Uniform: uniform})
		l.Vars, l.First = append(l.Vars, v), append(l.First, first)
		return v
	}
	running, index := variable(start, !masked), variable(g.number(0), true)
	own := make([]term, g.rng.IntN(g.Vars+1))
	for k := range own {
		first, loose := g.pick(), g.chance(2)
		if !loose {
			first.ref = g.exact(first)
		}
		own[k] = term{ref: variable(first.ref, !masked && g.uniform(first.ref) && g.chance(2)), loose: loose}
	}

	list, terms, wasMasked := g.list, len(g.terms), g.masked
	g.list, g.masked = &l.Body, g.masked || masked
	g.depth++
	g.terms = append(append(g.terms, term{ref: index}), own...)
	g.statements(size)

	nextIndex := g.op(ir.OpAdd, index, g.number(1))
	again := g.op(ir.OpLt, nextIndex, count)
	if l.Rare {
		again = g.bits(0)
	} else if masked {
		again = g.op(ir.OpAnd, g.op(ir.OpAnd, again, g.pickMask()), running)
	}
	l.Next = []ir.Ref{again, nextIndex}
	for _, v := range own {
		next := g.nextValue(v, own)
		if masked {
			next = g.op(ir.OpSelect, running, next, v.ref)
		}
		l.Next = append(l.Next, next)
	}

	g.depth--
	g.list, g.terms, g.masked = list, g.terms[:terms], wasMasked
	g.emit(ir.Instr{Op: ir.OpLoop, Loop: l})
	for _, v := range own {
		if g.uniform(v.ref) { // or what follows from it would go to Setup
			v.ref = g.emit(ir.Instr{Op: ir.OpOr, Args: []ir.Ref{v.ref, v.ref}})
		}
		g.push(v)
	}
}

// entrants returns a mask that is often clear in whole groups.
func (g *generator) entrants() ir.Ref {
	if g.chance(2) {
		return g.pickMask()
	}
	lane := g.op(ir.OpAnd, g.emit(ir.Instr{Op: ir.OpLane}), g.bits(127))
	return g.op(ir.OpEq, lane, g.bits(g.rng.Uint64N(128)))
}

// nextValue returns what v becomes: often another variable, so that they permute.
func (g *generator) nextValue(v term, own []term) ir.Ref {
	var next term
	switch g.rng.IntN(3) {
	case 0:
		next = own[g.rng.IntN(len(own))]
	case 1:
		next = term{ref: g.op(ir.OpFMA, g.pick().ref, g.pick().ref, v.ref), loose: true}
	default:
		next = g.pick()
	}
	if g.uniform(v.ref) && !g.uniform(next.ref) {
		next = g.pickUniform()
	}
	if v.loose {
		return next.ref
	}
	return g.exact(next)
}
