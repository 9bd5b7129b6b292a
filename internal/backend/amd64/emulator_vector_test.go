//go:build amd64

package amd64

import (
	"math"

	"golang.org/x/arch/x86/x86asm"
)

type vector [8]uint64

func splat(x uint64) vector { return vector{x, x, x, x, x, x, x, x} }

// vectorRegister returns the number and the lanes of a vector register, or no
// lanes if arg is something else.
func vectorRegister(arg x86asm.Arg) (number, lanes int) {
	r, _ := arg.(x86asm.Reg)
	for i, first := range [...]x86asm.Reg{x86asm.X0, x86asm.Y0, x86asm.Z0} {
		if first <= r && r < first+32 {
			return int(r - first), 2 << i
		}
	}
	return 0, 0
}

func (m *emulator) mask(arg x86asm.Arg) *uint16 {
	if r, _ := arg.(x86asm.Reg); x86asm.K0 <= r && r <= x86asm.K7 {
		return &m.masks[r-x86asm.K0]
	}
	return nil
}

// read returns an operand. A mask register becomes lanes of ones and zeros.
func (m *emulator) read(in *x86asm.Inst, arg x86asm.Arg, lanes int) (v vector) {
	switch arg := arg.(type) {
	case x86asm.Imm:
		return splat(uint64(arg))
	case x86asm.Mem:
		if in.Broadcast || in.Op == x86asm.VBROADCASTSD {
			return splat(m.reach(m.locate(arg), 1, false)[0])
		}
		copy(v[:], m.reach(m.locate(arg), lanes, false))
	case x86asm.Reg:
		if number, n := vectorRegister(arg); n > 0 {
			return m.vectors[number]
		}
		k := m.mask(arg)
		if k == nil {
			return vector{*m.register(arg)}
		}
		for i := range v {
			v[i] = ones(*k>>i&1 != 0)
		}
	}
	return v
}

func (m *emulator) write(arg x86asm.Arg, v vector, lanes int) {
	clear(v[lanes:])
	if mem, ok := arg.(x86asm.Mem); ok {
		copy(m.reach(m.locate(mem), lanes, true), v[:])
	} else if number, n := vectorRegister(arg); n > 0 {
		m.vectors[number] = v
	} else if k := m.mask(arg); k != nil {
		*k = 0
		for i, lane := range v {
			*k |= uint16(lane&1) << i
		}
	} else {
		*m.register(arg.(x86asm.Reg)) = v[0]
	}
}

func (m *emulator) vectorStep(in *x86asm.Inst) {
	lanes := 0
	for _, arg := range in.Args {
		_, n := vectorRegister(arg)
		lanes = max(lanes, n)
	}
	switch in.Op {
	case x86asm.KXNORW:
		*m.mask(in.Args[0]) = ^(*m.mask(in.Args[1]) ^ *m.mask(in.Args[2]))
		return
	case x86asm.KORTESTW:
		m.zero = *m.mask(in.Args[0])|*m.mask(in.Args[1]) == 0
		return
	case x86asm.VGATHERQPD:
		m.gather(in, lanes)
		return
	case x86asm.VBLENDMPD, x86asm.VPMOVM2Q:
	default:
		if m.mask(in.Args[1]) != nil {
			faultf("unexpected write mask in %v", in)
		}
	}

	var v [4]vector
	for i := range v {
		v[i] = m.read(in, in.Args[i], lanes)
	}
	switch in.Op {
	case x86asm.VPTEST:
		m.zero = true
		for i := range lanes {
			m.zero = m.zero && v[0][i]&v[1][i] == 0
		}
	case x86asm.VMOVQ:
		m.write(in.Args[0], v[1], 1)
	case x86asm.VBROADCASTSD:
		m.write(in.Args[0], splat(v[1][0]), lanes)
	default:
		for i := range lanes {
			v[0][i] = integerLane(in.Op, v[0][i], v[1][i], v[2][i], v[3][i])
		}
		m.write(in.Args[0], v[0], lanes)
	}
}

func (m *emulator) gather(in *x86asm.Inst, lanes int) {
	from, mask := in.Args[1], in.Args[2]
	if in.Prefix[0].IsEVEX() {
		from, mask = mask, from
	}
	mem := from.(x86asm.Mem)
	if in.Args[0] == mem.Index || in.Args[0] == mask || mask == mem.Index {
		faultf("a register is repeated in %v", in)
	}
	v, offsets, active := m.read(in, in.Args[0], lanes), m.read(in, mem.Index, lanes), m.read(in, mask, lanes)
	mem.Index = 0
	for i := range lanes {
		if active[i]>>63 != 0 {
			v[i] = m.reach(m.locate(mem)+offsets[i]*uint64(mem.Scale), 1, false)[0]
		}
	}
	m.write(in.Args[0], v, lanes)
	m.write(mask, vector{}, lanes)
}

func ones(set bool) uint64 {
	if set {
		return math.MaxUint64
	}
	return 0
}

// integerLane computes one lane from its operands, in Intel's order.
func integerLane(op x86asm.Op, d, a, b, c uint64) uint64 {
	const low = math.MaxUint32
	switch op {
	case x86asm.VMOVUPD, x86asm.VMOVAPD, x86asm.VPMOVM2Q:
		return a
	case x86asm.VPAND, x86asm.VPANDQ:
		return a & b
	case x86asm.VPANDN, x86asm.VPANDNQ:
		return ^a & b
	case x86asm.VPOR, x86asm.VPORQ:
		return a | b
	case x86asm.VPXOR, x86asm.VPXORQ:
		return a ^ b
	case x86asm.VPADDQ:
		return a + b
	case x86asm.VPSUBQ:
		return a - b
	case x86asm.VPMULUDQ:
		return (a & low) * (b & low)
	case x86asm.VPSLLQ:
		return a << b
	case x86asm.VPSRLQ:
		return a >> b
	case x86asm.VPMINUQ:
		return min(a, b)
	case x86asm.VPMINUD:
		return min(a&^low, b&^low) | min(a&low, b&low)
	case x86asm.VPCMPEQD:
		return ones(a&^low == b&^low)&^low | ones(a&low == b&low)&low
	case x86asm.VPTESTMQ:
		return ones(a&b != 0)
	case x86asm.VBLENDVPD:
		return [2]uint64{a, b}[c>>63]
	case x86asm.VBLENDMPD:
		return [2]uint64{b, c}[a>>63]
	case x86asm.VPTERNLOGQ:
		var result uint64
		for row := range 8 {
			result |= ones(c>>row&1 != 0) & (d ^ ones(row&4 == 0)) & (a ^ ones(row&2 == 0)) & (b ^ ones(row&1 == 0))
		}
		return result
	case x86asm.VCMPPD:
		return ones(holds(c, math.Float64frombits(a), math.Float64frombits(b)))
	case x86asm.VROUNDPD, x86asm.VRNDSCALEPD:
		if b&^3 != 8 {
			faultf("unknown rounding %#x", b)
		}
		round := [4]func(float64) float64{math.RoundToEven, math.Floor, math.Ceil, math.Trunc}[b&3]
		return math.Float64bits(round(math.Float64frombits(a)))
	}
	return math.Float64bits(floatLane(op, math.Float64frombits(d), math.Float64frombits(a), math.Float64frombits(b)))
}

func holds(predicate uint64, a, b float64) bool {
	switch predicate {
	case 0x00: // EQ_OQ
		return a == b
	case 0x04: // NEQ_UQ
		return a != b
	case 0x11: // LT_OQ
		return a < b
	case 0x12: // LE_OQ
		return a <= b
	case 0x1d: // GE_OQ
		return a >= b
	case 0x1e: // GT_OQ
		return a > b
	}
	faultf("unknown predicate %#x", predicate)
	return false
}

func floatLane(op x86asm.Op, d, a, b float64) float64 {
	switch op {
	case x86asm.VADDPD:
		return a + b
	case x86asm.VSUBPD:
		return a - b
	case x86asm.VMULPD:
		return a * b
	case x86asm.VDIVPD:
		return a / b
	case x86asm.VSQRTPD:
		return math.Sqrt(a)
	case x86asm.VMINPD, x86asm.VMAXPD:
		if op == x86asm.VMINPD && a < b || op == x86asm.VMAXPD && a > b {
			return a
		}
		return b
	case x86asm.VFMADD132PD:
		return math.FMA(d, b, a)
	case x86asm.VFMADD213PD:
		return math.FMA(a, d, b)
	case x86asm.VFMADD231PD:
		return math.FMA(a, b, d)
	case x86asm.VFMSUB132PD:
		return math.FMA(d, b, -a)
	case x86asm.VFMSUB213PD:
		return math.FMA(a, d, -b)
	case x86asm.VFMSUB231PD:
		return math.FMA(a, b, -d)
	case x86asm.VFNMADD132PD:
		return math.FMA(-d, b, a)
	case x86asm.VFNMADD213PD:
		return math.FMA(-a, d, b)
	case x86asm.VFNMADD231PD:
		return math.FMA(-a, b, d)
	}
	faultf("unknown instruction %v", op)
	return 0
}
