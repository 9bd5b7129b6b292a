//go:build amd64

package amd64

import "slices"

type move struct{ to, from operand }

// moveAll makes moves as if all at once. Their destinations are distinct, and
// any register that they do not read is free.
func (e *emitter) moveAll(moves []move) {
	m := mover{emitter: e}
	var stores, copies, loads []move
	for _, mv := range moves {
		m.read |= only(mv.from.reg)
		m.written |= only(mv.to.reg)
		switch {
		case mv.to == mv.from:
		case mv.to.inMemory():
			stores = append(stores, mv)
		case mv.from.inMemory():
			loads = append(loads, mv)
		default:
			copies = append(copies, mv)
		}
	}
	for _, mv := range append(m.rescue(stores, loads), stores...) {
		m.store(mv)
	}
	for _, mv := range append(m.permute(copies), loads...) {
		e.copyVector(mv.to, mv.from)
	}
}

// mover is the state of one parallel move.
type mover struct {
	*emitter
	read, written registerSet
	slots         int // of spareSlots in use
}

func (m *mover) spareSlot() operand {
	if m.slots == len(m.spareSlots) {
		m.spareSlots = append(m.spareSlots, m.newSlot())
	}
	m.slots++
	return m.spareSlots[m.slots-1]
}

// rescue redirects the reads of memory that a store overwrites, and returns the
// copies that must come first.
func (m *mover) rescue(stores, loads []move) (copies []move) {
	overwritten := make(map[operand]bool, len(stores))
	for _, mv := range stores {
		overwritten[mv.to] = true
	}
	for _, moves := range [2][]move{stores, loads} {
		for i, mv := range moves {
			if overwritten[mv.from] {
				moves[i].from = m.spareSlot()
				copies = append(copies, move{moves[i].from, mv.from})
			}
		}
	}
	return copies
}

// store copies to memory. From memory, that takes a register, borrowed if need be.
func (m *mover) store(mv move) {
	through := func(r register) {
		m.copyVector(direct(r), mv.from)
		m.copyVector(mv.to, direct(r))
	}
	switch free := m.allRegisters() &^ m.read; {
	case !mv.from.inMemory():
		m.copyVector(mv.to, mv.from)
	case free != 0:
		through(free.lowest())
	default:
		kept := m.spareSlot()
		m.copyVector(kept, direct(0))
		through(0)
		m.copyVector(direct(0), kept)
		m.slots--
	}
}

// permute makes moves between registers. Where it has to break a cycle through
// memory, it returns the loads that finish the job.
func (m *mover) permute(moves []move) (loads []move) {
	ready := func(mv move) bool {
		return !slices.ContainsFunc(moves, func(other move) bool { return other.from == mv.to })
	}
	for len(moves) > 0 {
		if i := slices.IndexFunc(moves, ready); i >= 0 {
			m.copyVector(moves[i].to, moves[i].from)
			moves = slices.Delete(moves, i, i+1)
			continue
		}
		// Only cycles are left, so each source has just one reader.
		first := &moves[0]
		if free := m.allRegisters() &^ (m.read | m.written); free != 0 {
			m.copyVector(direct(free.lowest()), first.from)
			first.from = direct(free.lowest())
		} else {
			slot := m.spareSlot()
			m.copyVector(slot, first.from)
			loads, moves = append(loads, move{first.to, slot}), moves[1:]
		}
	}
	return loads
}
