//go:build amd64

package amd64

// opcode describes a vector instruction. One entry serves VEX and EVEX, since
// every EVEX form in use has 64-bit elements and so has W set.
type opcode struct {
	space uint8 // the opcode map
	code  uint8
	flags opcodeFlags
}

// The opcode maps.
const (
	map0F = 1 + iota
	map0F38
	map0F3A
)

type opcodeFlags uint8

const (
	vexW      opcodeFlags = 1 << iota // W is set under VEX too
	narrow                            // 128 bits wide
	element                           // its memory operand is single numbers
	masked                            // k1 masks it under EVEX
	prefixF3                          // in place of 66
	immediate                         // a byte follows the operands
	commutes                          // its two sources may swap
	slow                              // it takes many cycles
)

var (
	vload        = opcode{map0F, 0x10, 0}
	vstore       = opcode{map0F, 0x11, 0}
	vmovapd      = opcode{map0F, 0x28, 0}
	vmovqIn      = opcode{map0F, 0x6e, vexW | narrow}
	vmovqOut     = opcode{map0F, 0x7e, vexW | narrow}
	vbroadcastsd = opcode{map0F38, 0x19, element}
	vgatherqpd   = opcode{map0F38, 0x93, vexW | element | masked | slow}

	vsqrtpd  = opcode{map0F, 0x51, slow}
	vaddpd   = opcode{map0F, 0x58, commutes}
	vmulpd   = opcode{map0F, 0x59, commutes}
	vsubpd   = opcode{map0F, 0x5c, 0}
	vminpd   = opcode{map0F, 0x5d, 0}
	vdivpd   = opcode{map0F, 0x5e, slow}
	vmaxpd   = opcode{map0F, 0x5f, 0}
	vcmppd   = opcode{map0F, 0xc2, immediate}
	vroundpd = opcode{map0F3A, 0x09, immediate} // vrndscalepd under EVEX

	// The 132 forms; see fusedForm.
	vfmadd  = opcode{map0F38, 0x98, vexW}
	vfmsub  = opcode{map0F38, 0x9a, vexW}
	vfnmadd = opcode{map0F38, 0x9c, vexW}

	vpand    = opcode{map0F, 0xdb, commutes}
	vpandn   = opcode{map0F, 0xdf, 0}
	vpor     = opcode{map0F, 0xeb, commutes}
	vpxor    = opcode{map0F, 0xef, commutes}
	vpaddq   = opcode{map0F, 0xd4, commutes}
	vpsubq   = opcode{map0F, 0xfb, 0}
	vpmuludq = opcode{map0F, 0xf4, commutes}
	vpshiftq = opcode{map0F, 0x73, immediate}
	vpminu   = opcode{map0F38, 0x3b, commutes} // on 32 bits under VEX, 64 under EVEX

	// VEX only.
	vblendvpd = opcode{map0F3A, 0x4b, immediate}
	vpcmpeqd  = opcode{map0F, 0x76, 0}
	vptest    = opcode{map0F38, 0x17, 0}

	// EVEX only.
	vblendmpd  = opcode{map0F38, 0x65, masked}
	vpmovm2q   = opcode{map0F38, 0x38, prefixF3}
	vptestmq   = opcode{map0F38, 0x27, 0}
	vpternlogq = opcode{map0F3A, 0x25, immediate}
)

// The reg field of vpshiftq.
const (
	shiftRight register = 2
	shiftLeft  register = 6
)

// The immediates of vroundpd, which suppress the inexact exception.
const (
	roundNearest = 8 + iota
	roundDown
	roundUp
	roundToZero
)

// The immediates of vcmppd. None signals, and only notEqual holds for NaN.
const (
	equal        = 0x00
	notEqual     = 0x04
	less         = 0x11
	lessEqual    = 0x12
	greaterEqual = 0x1d
	greater      = 0x1e
)

// mirror returns the comparison that gives the same answer on swapped operands.
func mirror(comparison uint8) uint8 {
	switch comparison {
	case less:
		return greater
	case lessEqual:
		return greaterEqual
	}
	return comparison
}

// fusedForm returns the form of a multiply-add whose addend is the given operand:
// 0 for the destination, 1 for the second register, 2 for register or memory.
func fusedForm(op opcode, addend int) opcode {
	op.code += [3]uint8{0x20, 0x00, 0x10}[addend] // 231, 132, 213
	return op
}

// The truth tables of the three operands of vpternlogq. A bitwise expression in
// them is the immediate that computes it.
const (
	tableA uint8 = 0xf0
	tableB uint8 = 0xcc
	tableC uint8 = 0xaa
)

// permuteTable returns the immediate of vpternlogq for operands in a new order,
// in which operand i is the one that was order[i].
func permuteTable(table uint8, order [3]int) (permuted uint8) {
	for row := range 8 {
		old := 0
		for i, was := range order {
			old |= row >> (2 - i) & 1 << (2 - was)
		}
		permuted |= table >> old & 1 << row
	}
	return permuted
}
