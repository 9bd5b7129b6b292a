//go:build amd64

package amd64

import (
	"encoding/hex"
	"slices"
	"testing"

	"golang.org/x/arch/x86/x86asm"
)

func spread(base register, disp int) operand {
	mem := at(base, disp)
	mem.broadcast = true
	return mem
}

// The bytes are those of the GNU assembler.
func TestEncodingsMatchAnAssembler(t *testing.T) {
	for _, c := range []struct {
		text, bytes string
		set         isa
		op          opcode
		reg, src    register
		rm          operand
		imm         uint8
	}{
		{"vaddpd ymm1, ymm2, ymm3", "c5ed58cb", avx2, vaddpd, 1, 2, direct(3), 0},
		{"vsubpd ymm9, ymm15, ymm8", "c441055cc8", avx2, vsubpd, 9, 15, direct(8), 0},
		{"vmulpd ymm0, ymm1, [rdi+96]", "c5f5594760", avx2, vmulpd, 0, 1, at(rScratch, 96), 0},
		{"vdivpd ymm0, ymm1, [rdi+128]", "c5f55e8780000000", avx2, vdivpd, 0, 1, at(rScratch, 128), 0},
		{"vmovupd [rax+rsi*8+32], ymm12", "c57d1164f020", avx2, vstore, 12, 0, indexed(rPointer, rLane, 32), 0},
		{"vbroadcastsd ymm3, [r10+24]", "c4c27d195a18", avx2, vbroadcastsd, 3, 0, spread(rArrays, 24), 0},
		{"vfmadd231pd ymm1, ymm2, ymm3", "c4e2edb8cb", avx2, fusedForm(vfmadd, 0), 1, 2, direct(3), 0},
		{"vfmsub132pd ymm1, ymm2, ymm3", "c4e2ed9acb", avx2, fusedForm(vfmsub, 1), 1, 2, direct(3), 0},
		{"vfnmadd213pd ymm1, ymm2, ymm3", "c4e2edaccb", avx2, fusedForm(vfnmadd, 2), 1, 2, direct(3), 0},
		{"vblendvpd ymm1, ymm2, ymm3, ymm14", "c4e36d4bcbe0", avx2, vblendvpd, 1, 2, direct(3), 14 << 4},
		{"vpsrlq ymm10, ymm11, 32", "c4c12d73d320", avx2, vpshiftq, shiftRight, 10, direct(11), 32},
		{"vgatherqpd ymm1, [rax+ymm12*8], ymm3", "c4a2e5934ce000", avx2, vgatherqpd, 1, 3, indexed(rPointer, 12, 0), 0},
		{"vmovq rcx, xmm9", "c461f97ec9", avx2, vmovqOut, 9, 0, direct(rOffset), 0},
		{"vpminud ymm1, ymm2, ymm3", "c4e26d3bcb", avx2, vpminu, 1, 2, direct(3), 0},
		{"vaddpd zmm1, zmm2, zmm3", "62f1ed4858cb", avx512, vaddpd, 1, 2, direct(3), 0},
		{"vsubpd zmm17, zmm26, zmm31", "6281ad405ccf", avx512, vsubpd, 17, 26, direct(31), 0},
		{"vmulpd zmm8, zmm16, [rdi+8128]", "6271fd4059477f", avx512, vmulpd, 8, 16, at(rScratch, 8128), 0},
		{"vmulpd zmm8, zmm16, [rdi+8192]", "6271fd40598700200000", avx512, vmulpd, 8, 16, at(rScratch, 8192), 0},
		{"vdivpd zmm0, zmm1, [rdx+72]", "62f1f5485e8248000000", avx512, vdivpd, 0, 1, at(rPool, 72), 0},
		{"vpandq zmm0, zmm1, [rdx+1016]{1to8}", "62f1f558db427f", avx512, vpand, 0, 1, spread(rPool, 1016), 0},
		{"vpandq zmm0, zmm1, [rdx+1024]{1to8}", "62f1f558db8200040000", avx512, vpand, 0, 1, spread(rPool, 1024), 0},
		{"vbroadcastsd zmm19, [r10+24]", "62c2fd48195a03", avx512, vbroadcastsd, 19, 0, spread(rArrays, 24), 0},
		{"vcmppd k1, zmm20, [rbx+8]{1to8}, 0x1e", "62f1dd50c24b011e", avx512, vcmppd, k1, 20, spread(rParams, 8), greater},
		{"vpmovm2q zmm25, k1", "6262fe4838c9", avx512, vpmovm2q, 25, 0, direct(k1), 0},
		{"vblendmpd zmm1{k1}, zmm2, zmm19", "62b2ed4965cb", avx512, vblendmpd, 1, 2, direct(19), 0},
		{"vpternlogq zmm1, zmm2, zmm3, 0x96", "62f3ed4825cb96", avx512, vpternlogq, 1, 2, direct(3), tableA ^ tableB ^ tableC},
		{"vpsllq zmm30, [rdx+16]{1to8}, 52", "62f18d5073720234", avx512, vpshiftq, shiftLeft, 30, spread(rPool, 16), 52},
		{"vrndscalepd zmm1, zmm2, 9", "62f3fd4809ca09", avx512, vroundpd, 1, 0, direct(2), roundDown},
		{"vptestmq k1, zmm18, zmm18", "62b2ed4027ca", avx512, vptestmq, k1, 18, direct(18), 0},
		{"vgatherqpd zmm27{k1}, [rax+zmm26*8]", "6222fd41935cd000", avx512, vgatherqpd, 27, 0, indexed(rPointer, 26, 0), 0},
		{"vgatherqpd zmm1{k1}, [rax+zmm4*8]", "62f2fd49934ce000", avx512, vgatherqpd, 1, 0, indexed(rPointer, 4, 0), 0},
		{"vmovq xmm21, rcx", "62e1fd086ee9", avx512, vmovqIn, 21, 0, direct(rOffset), 0},
		{"vpminuq zmm1, zmm2, zmm3", "62f2ed483bcb", avx512, vpminu, 1, 2, direct(3), 0},
	} {
		a := assembler{isa: c.set}
		a.vector(c.op, c.reg, c.src, c.rm, c.imm)
		if got := hex.EncodeToString(a.code); got != c.bytes {
			t.Errorf("%s: got %s, want %s", c.text, got, c.bytes)
		}
	}
}

func decodes(t *testing.T, code []byte, op x86asm.Op, args ...x86asm.Arg) x86asm.Inst {
	t.Helper()
	in, err := x86asm.Decode(code, 64)
	if err != nil || in.Len != len(code) || in.Op != op || !slices.Equal(in.Args[:len(args)], args) {
		t.Fatalf("% x is %v (%v), want %v %v", code, in, err, op, args)
	}
	return in
}

func (set isa) decoded(r register) x86asm.Reg {
	if set.evex {
		return x86asm.Z0 + x86asm.Reg(r)
	}
	return x86asm.Y0 + x86asm.Reg(r)
}

func TestEveryRegisterDecodes(t *testing.T) {
	eachISA(t, func(t *testing.T, set isa) {
		n := set.registers
		for i := range n * n * n {
			dst, src, rm := register(i%n), register(i/n%n), register(i/n/n)
			a := assembler{isa: set}
			a.vector(vsubpd, dst, src, direct(rm), 0)
			decodes(t, a.code, x86asm.VSUBPD, set.decoded(dst), set.decoded(src), set.decoded(rm))
		}
	})
}

func TestEveryDisplacementDecodes(t *testing.T) {
	eachISA(t, func(t *testing.T, set isa) {
		for _, base := range []register{rPointer, rPool, rParams, rScratch, rArrays, rTotals} {
			for disp := 0; disp < 9000; disp += wordSize {
				for _, broadcast := range []bool{false, set.evex} {
					a, mem := assembler{isa: set}, indexed(base, rLane, disp)
					mem.broadcast = broadcast
					a.vector(vminpd, 9, 3, mem, 0)
					want := x86asm.Mem{Base: x86asm.RAX + x86asm.Reg(base), Index: x86asm.RSI, Scale: 8, Disp: int64(disp)}
					if in := decodes(t, a.code, x86asm.VMINPD, set.decoded(9), set.decoded(3), want); in.Broadcast != broadcast {
						t.Fatalf("% x: broadcast is %v", a.code, in.Broadcast)
					}
				}
			}
		}
	})
}
