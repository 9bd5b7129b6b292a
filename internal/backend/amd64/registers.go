//go:build amd64

package amd64

import "math"

// allocator gives vregs registers as the steps go by. When none is free, it
// spills the value whose next use is furthest away (Belady's rule).
type allocator struct {
	assembler
	*listing
	uses []int32
	pos  int32 // the present step

	holder  [32]vreg
	nextUse [32]int32
	free    registerSet
	locked  registerSet // operands of the present step
	wanted  registerSet // where the innermost loop keeps its variables

	freeSlots []int32
	// dyingSlots become free after the present step, which may still read them.
	dyingSlots []int32
	scratchEnd int32
}

const never = math.MaxInt32

// where returns the best place to read v from.
func (a *allocator) where(v vreg) operand {
	val := &a.values[v]
	if val.reg != noRegister {
		return direct(val.reg)
	}
	return val.home
}

// upcoming returns the position of v's next use, after the first skip of them.
// Uses in rare regions that have not begun earn it no register.
func (a *allocator) upcoming(v vreg, skip int32) int32 {
	const lookAhead = 16 // keeps compilation linear
	val, cold := &a.values[v], uint8(a.section)
	for i := val.next + skip; i < min(val.end, val.next+lookAhead); i++ {
		if pos := a.uses[i]; a.steps[pos].cold <= cold {
			return pos
		}
	}
	return never
}

// assign records that the free register r holds v.
func (a *allocator) assign(v vreg, r register) {
	a.values[v].reg, a.holder[r], a.nextUse[r] = r, v, a.upcoming(v, 0)
	a.free &^= only(r)
}

// vacate frees r, whatever it holds.
func (a *allocator) vacate(r register) {
	a.values[a.holder[r]].reg, a.holder[r] = noRegister, none
	a.free |= only(r)
}

func (a *allocator) vacateAll() {
	for r := range register(a.registers) {
		a.vacate(r)
	}
}

func (a *allocator) newSlot() operand {
	a.scratchEnd += int32(a.vectorSize())
	return at(rScratch, int(a.scratchEnd)-a.vectorSize())
}

func (a *allocator) takeSlot() operand {
	n := len(a.freeSlots) - 1
	if n < 0 {
		return a.newSlot()
	}
	disp := a.freeSlots[n]
	a.freeSlots = a.freeSlots[:n]
	return at(rScratch, int(disp))
}

// save makes sure that v is in its home.
func (a *allocator) save(v vreg) {
	val := &a.values[v]
	if val.saved {
		return
	}
	if !val.housed {
		val.home, val.housed, val.owner = a.takeSlot(), true, true
	}
	a.copyVector(val.home, direct(val.reg))
	val.saved = true
}

// saveLive saves every value in a register that is needed after this step.
func (a *allocator) saveLive() {
	for _, v := range a.holder[:a.registers] {
		if v != none && a.values[v].last > a.pos {
			a.save(v)
		}
	}
}

// victim returns the unlocked register that is cheapest to give up.
func (a *allocator) victim() register {
	best, furthest := noRegister, int64(-1)
	for r := range register(a.registers) {
		distance := int64(a.nextUse[r] - a.pos)
		if a.values[a.holder[r]].saved {
			distance *= 4 // it needs no store
		}
		if distance > furthest && !a.locked.has(r) {
			best, furthest = r, distance
		}
	}
	return best
}

// take returns a free register, and locks it.
func (a *allocator) take(hint register) register {
	r := hint
	switch free := a.free &^ a.locked; {
	case free.has(hint):
	case free&^a.wanted != 0:
		r = (free &^ a.wanted).lowest()
	case free != 0:
		r = free.lowest()
	default:
		r = a.victim()
		a.save(a.holder[r])
		a.vacate(r)
	}
	a.locked |= only(r)
	return r
}

// define returns a register for the new value v.
func (a *allocator) define(v vreg) register {
	r := a.take(a.values[v].hint)
	a.assign(v, r)
	return r
}

// inRegister loads v if need be.
func (a *allocator) inRegister(v vreg) register {
	val := &a.values[v]
	if val.reg == noRegister {
		a.copyVector(direct(a.define(v)), val.home)
	}
	return val.reg
}

// anywhere returns v as a register or memory operand. It loads a value that is
// about to be read again, as a constant is by each copy, if that spills nothing.
func (a *allocator) anywhere(v vreg) operand {
	const soon = 4
	if a.values[v].reg == noRegister && a.upcoming(v, 1)-a.pos <= soon && a.free&^a.locked != 0 {
		a.inRegister(v)
	}
	return a.where(v)
}

// consume passes one use of v.
func (a *allocator) consume(v vreg) {
	val := &a.values[v]
	val.next++
	if val.next == val.end && val.last <= a.pos {
		a.release(v)
	} else if val.reg != noRegister {
		a.nextUse[val.reg] = a.upcoming(v, 0)
	}
}

// release frees what the dead value v holds, if anything.
func (a *allocator) release(v vreg) {
	val := &a.values[v]
	if val.reg != noRegister {
		a.vacate(val.reg)
	}
	if val.owner {
		a.dyingSlots, val.owner = append(a.dyingSlots, val.home.disp), false
	}
}

func (a *allocator) releaseIfUnused(v vreg) {
	if val := &a.values[v]; val.next == val.end {
		a.release(v)
	}
}
