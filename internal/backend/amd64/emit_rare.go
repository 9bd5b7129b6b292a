//go:build amd64

package amd64

// tenant is a value in a register at the start of a rare region.
type tenant struct {
	v     vreg
	reg   register
	saved bool
}

// arrival is where a value is at the end of a rare region.
type arrival struct {
	v     vreg
	from  operand
	saved bool
}

// rare emits a rare region out of line. The hot path allocates as if the region
// were not there, and the region puts everything back before it rejoins.
func (e *emitter) rare(g *region) {
	var tenants []tenant
	for r, v := range e.holder[:e.registers] {
		if v != none && e.values[v].last >= g.end {
			tenants = append(tenants, tenant{v, register(r), e.values[v].saved})
		}
	}
	body := e.newLabel()
	e.jump(ifNotZero, body)

	e.colder()
	e.bind(body)
	for r, v := range e.holder[:e.registers] {
		e.nextUse[r] = e.upcoming(v, 0)
	}
	e.advance()
	e.emitUntil(g.end)
	arrivals := make([]arrival, 0, len(tenants)+len(g.carried))
	for _, t := range tenants {
		arrivals = append(arrivals, arrival{t.v, e.where(t.v), e.values[t.v].saved})
	}
	for _, c := range g.carried {
		arrivals = append(arrivals, arrival{v: c.last, from: e.where(c.next)})
	}
	e.warmer()

	e.vacateAll()
	for _, t := range tenants {
		e.values[t.v].saved = t.saved
		e.assign(t.v, t.reg)
	}
	e.skip(g)
	join := e.mark()

	e.colder()
	e.rejoin(arrivals)
	e.jump(always, join)
	e.warmer()
}

// skip gives a rare region's results their first values. That takes no
// instruction for a value that is in a register and has no other use.
func (e *emitter) skip(g *region) {
	unread := func(c carried) bool { return e.values[c.last].last == e.pos }
	for _, c := range g.carried {
		e.consume(c.next)
		if unread(c) {
			e.consume(c.first)
		}
	}
	for _, c := range g.carried {
		if unread(c) {
			continue
		}
		from := e.where(c.first)
		e.consume(c.first)
		e.locked = 0
		r := e.take(from.reg)
		e.assign(c.last, r)
		e.copyVector(direct(r), from)
	}
}

// rejoin moves values to where the hot path has them.
func (e *emitter) rejoin(arrivals []arrival) {
	var moves []move
	for _, a := range arrivals {
		val := &e.values[a.v]
		if val.last <= e.pos {
			continue
		}
		if val.reg != noRegister {
			moves = append(moves, move{direct(val.reg), a.from})
		}
		if val.saved && !a.saved {
			moves = append(moves, move{val.home, a.from})
		}
	}
	e.moveAll(moves)
}
