//go:build amd64

package amd64

import "math/bits"

// register numbers a vector, mask or general register; the opcode says which.
type register int8

const noRegister register = -1

// The general registers, as enter loads them. RSP, RBP and R14 are Go's.
const (
	rPointer register = 0  // RAX: the address that the next steps use; the result
	rOffset  register = 1  // RCX: a temporary
	rPool    register = 2  // RDX
	rParams  register = 3  // RBX
	rLane    register = 6  // RSI: the group's first lane within the call
	rScratch register = 7  // RDI
	rIn      register = 8  // R8
	rOut     register = 9  // R9
	rArrays  register = 10 // R10
	rTotals  register = 11 // R11
	rFuel    register = 12 // R12
	rLanes   register = 13 // R13
	rFirst   register = 15 // R15
)

// k1 is the only mask register in use. It never lives beyond the next step.
const k1 register = 1

const wordSize = 8

// operand is the register reg or, if that is noRegister, the memory at
// base + wordSize*index + disp.
type operand struct {
	reg, base, index register
	// broadcast means that the memory holds one number for all lanes.
	broadcast bool
	disp      int32
}

func direct(r register) operand { return operand{reg: r} }

func at(base register, disp int) operand { return indexed(base, noRegister, disp) }

func indexed(base, index register, disp int) operand {
	return operand{reg: noRegister, base: base, index: index, disp: int32(disp)}
}

func (o operand) inMemory() bool { return o.reg == noRegister }

// registerSet has a bit for each vector register.
type registerSet uint32

func only(r register) registerSet { return 1 << uint8(r) }

// has is false for noRegister.
func (s registerSet) has(r register) bool { return s&only(r) != 0 }

func (s registerSet) lowest() register { return register(bits.TrailingZeros32(uint32(s))) }

func (set isa) allRegisters() registerSet { return 1<<set.registers - 1 }

func (set isa) vectorSize() int { return set.width * wordSize }
