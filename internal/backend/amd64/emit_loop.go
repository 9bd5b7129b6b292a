//go:build amd64

package amd64

// header is where values are at the top of a loop, and so also at its bottom.
// Everything else that is alive there is in its home.
type header struct {
	variables  []variable // as region.carried
	invariants []pinned
}

// variable is in reg or, if that is noRegister, in home. The loop owns the home.
type variable struct {
	reg  register
	home operand
}

type pinned struct {
	v   vreg
	reg register
}

func (v variable) place() operand {
	if v.reg != noRegister {
		return direct(v.reg)
	}
	return v.home
}

// loop emits a whole loop, or the loop over lanes. Vector moves leave the flags
// alone, so they may come between a test and its jump.
func (e *emitter) loop(g *region) {
	e.saveLive()
	h, outer, done := e.chooseHeader(g), e.wanted, e.newLabel()
	e.arrive(g, h, func(c carried) vreg { return c.first })
	if g.kind == regionLoop {
		e.jump(ifZero, done)
	}

	top := e.mark()
	e.burnFuel(g, h)
	e.wanted = 0
	for i, c := range g.carried {
		e.settle(c.current, h.variables[i], false)
		e.steer(g, c, h.variables[i])
		e.wanted |= only(h.variables[i].reg)
	}
	e.advance()
	e.emitUntil(g.end)

	e.arrive(g, h, func(c carried) vreg { return c.next })
	if g.kind == regionLoop {
		e.jump(ifNotZero, top)
	} else {
		e.scalarConstant(add, rLane, int32(e.group))
		e.scalar(cmp, rLane, direct(rLanes))
		e.jump(ifBelow, top)
	}
	e.bind(done)
	for i, c := range g.carried {
		e.settle(c.last, h.variables[i], true)
	}
	for _, v := range g.outliving {
		if e.values[v].last == g.end {
			e.release(v)
		}
	}
	e.wanted = outer
}

// chooseHeader gives registers first to the body's temporaries, then to the
// variables, and then to the invariants.
func (e *emitter) chooseHeader(g *region) header {
	for _, c := range g.carried {
		e.values[c.current].carried, e.values[c.next].carried = true, true
	}
	all, temporaries := e.pressure(g)
	room := e.registers
	if all > e.registers {
		room -= temporaries
	}

	free := e.allRegisters()
	claim := func(v vreg) register {
		r := e.values[v].reg
		if !free.has(r) {
			r = free.lowest()
		}
		free &^= only(r)
		return r
	}
	h := header{variables: make([]variable, len(g.carried))}
	for i, c := range g.carried {
		h.variables[i] = variable{noRegister, e.takeSlot()}
		if i < room {
			h.variables[i].reg = claim(c.first)
		}
	}
	// One register stays free for loading the invariants that get none.
	for _, v := range e.invariants(g, e.registers-max(all, len(g.carried))-1) {
		h.invariants = append(h.invariants, pinned{v, claim(v)})
	}
	return h
}

// arrive moves the variables' new values and the invariants to their places. It
// leaves only the invariants on record as being in registers.
func (e *emitter) arrive(g *region, h header, source func(carried) vreg) {
	moves := make([]move, 0, len(h.variables)+len(h.invariants))
	for i, c := range g.carried {
		to, val := h.variables[i].place(), &e.values[source(c)]
		if !val.saved || val.home != to {
			moves = append(moves, move{to, e.where(source(c))})
		}
	}
	for _, p := range h.invariants {
		moves = append(moves, move{direct(p.reg), e.where(p.v)})
	}
	e.moveAll(moves)
	e.vacateAll()
	for _, p := range h.invariants {
		e.assign(p.v, p.reg)
	}
	for _, c := range g.carried {
		e.consume(source(c))
	}
}

// settle records that v is where the header keeps a variable.
func (e *emitter) settle(v vreg, in variable, owner bool) {
	val := &e.values[v]
	val.home, val.housed, val.owner, val.saved = in.home, true, owner, in.reg == noRegister
	if in.reg != noRegister {
		e.assign(v, in.reg)
	}
	e.releaseIfUnused(v)
}

// steer has a variable's next value computed, and spilled, straight to the
// variable's place, so that the back edge has nothing to move.
func (e *emitter) steer(g *region, c carried, in variable) {
	next := &e.values[c.next]
	if next.def <= g.begin || e.steps[next.def].dst != c.next {
		return
	}
	if !next.housed && e.values[c.current].last <= next.def {
		next.home, next.housed = in.home, true
	}
	// A destructive step leaves its result where an argument was.
	for val := next; val != nil && val.hint == noRegister && in.reg != noRegister; {
		val.hint = in.reg
		val = e.overwritten(g, val.def)
	}
}

// overwritten returns a value of g's body that the step at pos may overwrite.
func (e *emitter) overwritten(g *region, pos int32) *value {
	s := &e.steps[pos]
	if s.kind != stepFused && s.kind != stepLogic {
		return nil
	}
	var found *value
	for _, v := range s.args {
		if val := &e.values[v]; val.last == pos {
			if val.def == g.begin {
				return nil // a variable, which is in place already
			}
			found = val
		}
	}
	return found
}

// burnFuel pays for one iteration, and yields if that leaves none.
func (e *emitter) burnFuel(g *region, h header) {
	empty := e.newLabel()
	e.scalarConstant(sub, rFuel, e.cost(g))
	e.jump(ifNegative, empty)
	resume := e.mark()

	e.colder()
	e.bind(empty)
	for _, v := range h.variables {
		e.copyVector(v.home, v.place())
	}
	e.yield(nil)
	for _, v := range h.variables {
		e.copyVector(v.place(), v.home)
	}
	for _, p := range h.invariants {
		e.copyVector(direct(p.reg), e.values[p.v].home)
	}
	e.jump(always, resume)
	e.warmer()
}

// cost returns the fuel for an iteration of g. Inner loops pay for themselves.
func (e *emitter) cost(g *region) int32 {
	const (
		leastCost = 32 // a short body waits on latency
		slowCost  = 24
	)
	cost := int32(leastCost)
	for i := g.begin + 1; i < g.end; i++ {
		s := &e.steps[i]
		if s.kind == stepBegin && e.regions[s.ref].kind == regionLoop {
			i = e.regions[s.ref].end
		}
		cost += 1 + slowCost*int32(bit(s.op.flags&slow != 0))
	}
	return cost
}
