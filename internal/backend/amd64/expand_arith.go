//go:build amd64

package amd64

import "github.com/mote/mote/internal/ir"

// templates holds the step for each element-wise primitive but OpSelect.
var templates = [...]step{
	ir.OpAdd:    {kind: stepBinary, op: vaddpd},
	ir.OpSub:    {kind: stepBinary, op: vsubpd},
	ir.OpMul:    {kind: stepBinary, op: vmulpd},
	ir.OpDiv:    {kind: stepBinary, op: vdivpd},
	ir.OpSqrt:   {kind: stepUnary, op: vsqrtpd},
	ir.OpFMA:    {kind: stepFused, op: vfmadd},
	ir.OpFMS:    {kind: stepFused, op: vfmsub},
	ir.OpFNMA:   {kind: stepFused, op: vfnmadd},
	ir.OpMin:    {kind: stepBinary, op: vminpd},
	ir.OpMax:    {kind: stepBinary, op: vmaxpd},
	ir.OpRound:  {kind: stepUnary, op: vroundpd, imm: roundNearest},
	ir.OpFloor:  {kind: stepUnary, op: vroundpd, imm: roundDown},
	ir.OpCeil:   {kind: stepUnary, op: vroundpd, imm: roundUp},
	ir.OpTrunc:  {kind: stepUnary, op: vroundpd, imm: roundToZero},
	ir.OpLt:     {kind: stepCompare, imm: less},
	ir.OpLe:     {kind: stepCompare, imm: lessEqual},
	ir.OpEq:     {kind: stepCompare, imm: equal},
	ir.OpNe:     {kind: stepCompare, imm: notEqual},
	ir.OpAnd:    {kind: stepBinary, op: vpand},
	ir.OpOr:     {kind: stepBinary, op: vpor},
	ir.OpXor:    {kind: stepBinary, op: vpxor},
	ir.OpAndNot: {kind: stepBinary, op: vpandn},
	ir.OpIAdd:   {kind: stepBinary, op: vpaddq},
	ir.OpISub:   {kind: stepBinary, op: vpsubq},
	ir.OpMul32:  {kind: stepBinary, op: vpmuludq},
	ir.OpShl:    {kind: stepShiftL},
	ir.OpShr:    {kind: stepShiftR},
}

// elementwise computes copy c of r.
func (x *expander) elementwise(r ir.Ref, c int) vreg {
	in, absorbs := &x.program.Values[r], x.facts[r].absorbs
	switch {
	case in.Op == ir.OpSelect:
		return x.choose(in, c)
	case absorbs != 0:
		return x.logic(in, int(absorbs-1), c)
	}
	return x.compute(x.instantiate(in, c))
}

func (x *expander) instantiate(in *ir.Instr, c int) step {
	s := templates[in.Op]
	for i, arg := range in.Args {
		s.args[i] = x.of(arg)[c]
	}
	switch in.Op {
	case ir.OpAndNot: // vpandn inverts its first source
		s.args[0], s.args[1] = s.args[1], s.args[0]
	case ir.OpShl, ir.OpShr:
		s.imm = uint8(in.Imm & 63)
	}
	return s
}

func (x *expander) choose(in *ir.Instr, c int) vreg {
	mask, yes, no := x.of(in.Args[0])[c], x.of(in.Args[1])[c], x.of(in.Args[2])[c]
	switch f := x.facts[in.Args[0]]; {
	case f.absorbed:
		x.do(x.instantiate(&x.program.Values[in.Args[0]], c))
		return x.binary(vblendmpd, no, yes)
	case x.evex:
		return x.compute(step{kind: stepLogic, imm: tableA&tableB | tableC&^tableA, args: [3]vreg{mask, yes, no}})
	case f.mask:
		return x.compute(step{kind: stepBlend, args: [3]vreg{no, yes, mask}})
	}
	// vblendvpd reads only the sign, whereas OpSelect is defined bit by bit.
	return x.binary(vpor, x.binary(vpand, mask, yes), x.binary(vpandn, mask, no))
}

// logic computes a bitwise operation together with that of its argument i.
func (x *expander) logic(outer *ir.Instr, i, c int) vreg {
	inner := &x.program.Values[outer.Args[i]]
	tables := [2]uint8{tableC, tableC}
	tables[i] = truthTable(inner.Op, tableA, tableB)
	return x.compute(step{
		kind: stepLogic,
		imm:  truthTable(outer.Op, tables[0], tables[1]),
		args: [3]vreg{x.of(inner.Args[0])[c], x.of(inner.Args[1])[c], x.of(outer.Args[1-i])[c]},
	})
}

func truthTable(op ir.Op, a, b uint8) uint8 {
	switch op {
	case ir.OpAnd:
		return a & b
	case ir.OpOr:
		return a | b
	case ir.OpXor:
		return a ^ b
	}
	return a &^ b
}
