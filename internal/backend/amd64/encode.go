//go:build amd64

package amd64

import "encoding/binary"

// assembler encodes instructions. Code that seldom runs goes to a colder section,
// so that the hot path stays straight and dense.
type assembler struct {
	isa
	code     []byte // the section being written
	section  int
	sections [][]byte
	labels   []place
	jumps    []jump
}

type place struct{ section, offset int32 }

// label is an index into assembler.labels.
type label = int32

// jump is a 32-bit displacement that ends at end.
type jump struct {
	end    place
	target label
}

// vector encodes op, with reg in the reg field, src in vvvv (0 if op has no such
// operand) and rm in r/m. It drops imm unless op takes an immediate.
func (a *assembler) vector(op opcode, reg, src register, rm operand, imm uint8) {
	// The prefixes hold the high bits of register numbers, inverted.
	r, v := uint8(reg), uint8(src)
	x, b := uint8(rm.reg)>>4&1, uint8(rm.reg)>>3&1
	if rm.inMemory() {
		index := uint8(max(rm.index, 0))
		x, b = index>>3&1, uint8(rm.base)>>3
		v |= index & 16 // a gather's index borrows the fifth bit of vvvv
	}
	rxb, vvvvpp := ^(r>>3&1<<2|x<<1|b)<<5, ^v&15<<3|1
	if op.flags&prefixF3 != 0 {
		vvvvpp++
	}
	wide, scale := bit(op.flags&narrow == 0), 1
	switch w := bit(op.flags&vexW != 0); {
	case a.evex:
		last := wide<<6 | bit(rm.broadcast && op.flags&element == 0)<<4 | ^v&16>>1 | bit(op.flags&masked != 0)*uint8(k1)
		a.code = append(a.code, 0x62, rxb|^r&16|op.space, 0x84|vvvvpp, last, op.code)
		if scale = a.vectorSize(); rm.broadcast || op.flags&element != 0 {
			scale = wordSize
		}
	case x|b|w == 0 && op.space == map0F:
		a.code = append(a.code, 0xc5, rxb&0x80|wide<<2|vvvvpp, op.code)
	default:
		a.code = append(a.code, 0xc4, rxb|op.space, w<<7|wide<<2|vvvvpp, op.code)
	}
	a.modRM(reg, rm, int32(scale))
	if op.flags&immediate != 0 {
		a.code = append(a.code, imm)
	}
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// modRM encodes two operands. A one-byte displacement counts units of scale, a
// power of two.
func (a *assembler) modRM(reg register, rm operand, scale int32) {
	const (
		disp8, disp32, registers = 0x40, 0x80, 0xc0
		hasSIB, timesEight       = 4, 0xc0
	)
	field := uint8(reg) & 7 << 3
	if !rm.inMemory() {
		a.code = append(a.code, registers|field|uint8(rm.reg)&7)
		return
	}
	// No base in use needs a SIB byte of its own, as RSP and R12 would.
	mode, base := uint8(disp32), uint8(rm.base)&7
	if rm.disp&(scale-1) == 0 && -128*scale <= rm.disp && rm.disp < 128*scale {
		mode = disp8
	}
	if rm.index == noRegister {
		a.code = append(a.code, mode|field|base)
	} else {
		a.code = append(a.code, mode|field|hasSIB, timesEight|uint8(rm.index)&7<<3|base)
	}
	if mode == disp8 {
		a.code = append(a.code, uint8(rm.disp/scale))
	} else {
		a.int32(rm.disp)
	}
}

func (a *assembler) int32(n int32) { a.code = binary.LittleEndian.AppendUint32(a.code, uint32(n)) }

// copyVector moves a vector between two places, at most one of them in memory.
func (a *assembler) copyVector(to, from operand) {
	switch {
	case to == from:
	case to.inMemory():
		a.vector(vstore, from.reg, 0, to, 0)
	case from.broadcast:
		a.vector(vbroadcastsd, to.reg, 0, from, 0)
	case from.inMemory():
		a.vector(vload, to.reg, 0, from, 0)
	default:
		a.vector(vmovapd, to.reg, 0, from, 0)
	}
}

// fillMask encodes kxnorw k1, k0, k0.
func (a *assembler) fillMask() { a.code = append(a.code, 0xc5, 0xfc, 0x46, 0xc8) }

// testMask encodes kortestw k1, k1.
func (a *assembler) testMask() { a.code = append(a.code, 0xc5, 0xf8, 0x98, 0xc9) }

// scalarOp is the opcode of a 64-bit instruction "op reg, r/m".
type scalarOp uint8

const (
	add scalarOp = 0x03
	and scalarOp = 0x23
	sub scalarOp = 0x2b
	cmp scalarOp = 0x3b
	mov scalarOp = 0x8b
	lea scalarOp = 0x8d
)

func (a *assembler) scalar(op scalarOp, reg register, rm operand) {
	x, b := register(0), rm.reg
	if rm.inMemory() {
		x, b = max(rm.index, 0), rm.base
	}
	a.code = append(a.code, 0x48|uint8(reg>>3<<2|x>>3<<1|b>>3), uint8(op))
	a.modRM(reg, rm, 1)
}

// scalarConstant encodes "op reg, n" for add, and, sub and cmp.
func (a *assembler) scalarConstant(op scalarOp, reg register, n int32) {
	a.scalar(0x81, register(op>>3), direct(reg))
	a.int32(n)
}

// leave returns result to Go.
func (a *assembler) leave(result int) {
	a.scalar(0xc7, 0, direct(rPointer))
	a.int32(int32(result))
	a.code = append(a.code, 0xc3)
}

// condition is the last opcode byte of a jump.
type condition uint8

const (
	ifBelow    condition = 0x82
	ifZero     condition = 0x84
	ifNotZero  condition = 0x85
	ifNegative condition = 0x88
	always     condition = 0xe9
)

func (a *assembler) jump(when condition, target label) {
	if when != always {
		a.code = append(a.code, 0x0f)
	}
	a.code = append(a.code, uint8(when), 0, 0, 0, 0)
	a.jumps = append(a.jumps, jump{a.here(), target})
}

func (a *assembler) here() place { return place{int32(a.section), int32(len(a.code))} }

func (a *assembler) newLabel() label {
	a.labels = append(a.labels, place{})
	return label(len(a.labels) - 1)
}

func (a *assembler) bind(l label) { a.labels[l] = a.here() }

// mark returns a label for the next instruction.
func (a *assembler) mark() label {
	l := a.newLabel()
	a.bind(l)
	return l
}

func (a *assembler) colder() { a.switchTo(a.section + 1) }

func (a *assembler) warmer() { a.switchTo(a.section - 1) }

func (a *assembler) switchTo(section int) {
	for len(a.sections) <= section {
		a.sections = append(a.sections, nil)
	}
	a.sections[a.section] = a.code
	a.section, a.code = section, a.sections[section]
}

// link joins the sections. Labels then hold offsets into the result.
func (a *assembler) link() []byte {
	a.switchTo(0)
	text, starts := a.code, make([]int32, len(a.sections))
	for i := 1; i < len(starts); i++ {
		starts[i] = int32(len(text))
		text = append(text, a.sections[i]...)
	}
	for i, l := range a.labels {
		a.labels[i] = place{offset: starts[l.section] + l.offset}
	}
	for _, j := range a.jumps {
		end := starts[j.end.section] + j.end.offset
		binary.LittleEndian.PutUint32(text[end-4:], uint32(a.labels[j.target].offset-end))
	}
	return text
}
