//go:build amd64

package amd64

import (
	"slices"

	"github.com/mote/mote/internal/kernel"
)

// emitter turns a listing into machine code, in one pass.
type emitter struct {
	allocator
	exits []exit
	// spareSlots serve parallel moves, and nothing else.
	spareSlots []operand
}

func newEmitter(set isa, l *listing) *emitter {
	e := &emitter{allocator: allocator{listing: l, uses: l.findUses()}}
	e.isa, e.code = set, make([]byte, 0, 10*len(l.steps))
	e.free, e.scratchEnd = set.allRegisters(), int32(l.callArea)
	return e
}

func (e *emitter) emit() {
	e.emitUntil(int32(len(e.steps)))
	e.leave(finished)
}

func (e *emitter) emitUntil(end int32) {
	for e.pos < end {
		s := &e.steps[e.pos]
		for _, v := range s.args {
			e.locked |= only(e.values[v].reg)
		}
		e.step(s)
		if s.dst != none {
			e.releaseIfUnused(s.dst)
		}
		e.advance()
	}
}

func (e *emitter) advance() {
	e.freeSlots = append(e.freeSlots, e.dyingSlots...)
	e.dyingSlots, e.locked = e.dyingSlots[:0], 0
	e.pos++
}

func (e *emitter) step(s *step) {
	switch s.kind {
	case stepUnary:
		rm := e.anywhere(s.args[0])
		e.vector(s.op, e.result(s), 0, rm, s.imm)
	case stepBinary:
		e.binary(s)
	case stepShiftL:
		e.shift(s, shiftLeft)
	case stepShiftR:
		e.shift(s, shiftRight)
	case stepCompare:
		e.compare(s)
	case stepFused, stepLogic:
		e.destructive(s)
	case stepBlend:
		no, mask := e.inRegister(s.args[0]), e.inRegister(s.args[2])
		yes := e.anywhere(s.args[1])
		e.vector(vblendvpd, e.result(s), no, yes, uint8(mask)<<4)
	case stepLoad:
		e.copyVector(direct(e.result(s)), s.mem)
	case stepStore:
		e.copyVector(s.mem, direct(e.inRegister(s.args[0])))
		e.consumeArgs(s)
	case stepGather:
		e.gather(s)
	case stepFirstLane:
		r := e.result(s)
		e.scalar(mov, rOffset, direct(rFirst))
		e.scalar(add, rOffset, direct(rLane))
		e.vector(vmovqIn, r, 0, direct(rOffset), 0)
		e.vector(vbroadcastsd, r, 0, direct(r), 0)
	case stepPointer:
		e.scalar(mov, rPointer, s.mem)
	case stepAdvance:
		e.advancePointer(s)
	case stepStripe:
		e.scalar(mov, rOffset, direct(rLane))
		e.scalarConstant(and, rOffset, kernel.Stripes-1)
		e.scalar(lea, rPointer, indexed(rTotals, rOffset, 0))
	case stepTest:
		e.test(s)
	case stepCall:
		e.saveLive()
		e.vacateAll()
		e.yield(&e.calls[s.ref])
	case stepBegin:
		if g := e.regions[s.ref]; g.kind == regionRare {
			e.rare(g)
		} else {
			e.loop(g)
		}
	}
}

func (e *emitter) consumeArgs(s *step) {
	for _, v := range s.args {
		if v != none {
			e.consume(v)
		}
	}
}

// result returns the register for the result of s, which may be an argument's.
func (e *emitter) result(s *step) register {
	e.consumeArgs(s)
	e.locked = 0
	return e.define(s.dst)
}

// betterSwapped reports whether a suits the memory operand better than b does.
func (e *emitter) betterSwapped(a, b vreg) bool {
	if e.values[a].reg != noRegister {
		return false
	}
	return e.values[b].reg != noRegister || e.upcoming(a, 1) > e.upcoming(b, 1)
}

func (e *emitter) binary(s *step) {
	a, b := s.args[0], s.args[1]
	if b != none && s.op.flags&commutes != 0 && e.betterSwapped(a, b) {
		a, b = b, a
	}
	src, rm := e.inRegister(a), s.mem
	if b != none {
		rm = e.anywhere(b)
	}
	e.vector(s.op, e.result(s), src, rm, 0)
}

func (e *emitter) shift(s *step, direction register) {
	if !e.evex {
		e.inRegister(s.args[0])
	}
	rm := e.anywhere(s.args[0])
	e.vector(vpshiftq, direction, e.result(s), rm, s.imm)
}

func (e *emitter) compare(s *step) {
	a, b, comparison := s.args[0], s.args[1], s.imm
	if e.betterSwapped(a, b) {
		a, b, comparison = b, a, mirror(comparison)
	}
	src := e.inRegister(a)
	rm := e.anywhere(b)
	if !e.evex {
		e.vector(vcmppd, e.result(s), src, rm, comparison)
		return
	}
	e.vector(vcmppd, k1, src, rm, comparison)
	if s.dst == none {
		e.consumeArgs(s)
	} else {
		e.vector(vpmovm2q, e.result(s), 0, direct(k1), 0)
	}
}

// destructive emits an instruction that overwrites the first of its three
// operands, and has a form for every order of them.
func (e *emitter) destructive(s *step) {
	first := e.expendable(s)
	order := [3]int{first, (first + 1) % 3, (first + 2) % 3}
	if e.betterSwapped(s.args[order[1]], s.args[order[2]]) {
		order[1], order[2] = order[2], order[1]
	}
	src := e.inRegister(s.args[order[1]])
	rm := e.anywhere(s.args[order[2]])

	val := &e.values[s.args[first]]
	dst := val.reg
	if dst == noRegister || val.last > e.pos {
		dst = e.take(e.values[s.dst].hint)
		e.copyVector(direct(dst), e.where(s.args[first]))
	}
	e.consumeArgs(s)
	e.assign(s.dst, dst)

	if s.kind == stepLogic {
		e.vector(vpternlogq, dst, src, rm, permuteTable(s.imm, order))
	} else {
		e.vector(fusedForm(s.op, slices.Index(order[:], 2)), dst, src, rm, 0)
	}
}

// expendable returns the argument that is best overwritten: one that dies in its
// register, or else one that has to be loaded anyway.
func (e *emitter) expendable(s *step) int {
	best, bestScore := 0, -1
	for i, v := range s.args {
		score := 0
		switch val := &e.values[v]; {
		case val.reg == noRegister:
			score = 1 + int(bit(val.last == e.pos))
		case val.last == e.pos:
			score = 3 + int(bit(val.reg == e.values[s.dst].hint))
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// gather keeps its registers distinct, as the instruction demands.
func (e *emitter) gather(s *step) {
	from := indexed(rPointer, e.inRegister(s.args[0]), 0)
	dst, mask := e.define(s.dst), register(0)
	if e.evex {
		e.fillMask()
	} else {
		mask = e.take(noRegister)
		e.vector(vpcmpeqd, mask, mask, direct(mask), 0)
	}
	e.vector(vpxor, dst, dst, direct(dst), 0) // or it would wait for dst's last value
	e.vector(s.op, dst, mask, from, 0)
	e.consumeArgs(s)
}

func (e *emitter) advancePointer(s *step) {
	by := rLane
	if s.args[0] != none {
		by = rOffset
		e.vector(vmovqOut, e.inRegister(s.args[0]), 0, direct(by), 0)
		e.consumeArgs(s)
	}
	e.scalar(lea, rPointer, indexed(rPointer, by, 0))
}

func (e *emitter) test(s *step) {
	r := e.inRegister(s.args[0])
	if e.evex {
		e.vector(vptestmq, k1, r, direct(r), 0)
		e.testMask()
	} else {
		e.vector(vptest, r, 0, direct(r), 0)
	}
	e.consumeArgs(s)
}

// yield returns to Go, which resumes at the next instruction with every vector
// register lost.
func (e *emitter) yield(fn *call) {
	e.leave(len(e.exits))
	e.exits = append(e.exits, exit{e.mark(), fn})
}
