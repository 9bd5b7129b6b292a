//go:build amd64

package amd64

import (
	"fmt"
	"testing"
	"unsafe"

	"golang.org/x/arch/x86/x86asm"
	"pgregory.net/rapid"

	"github.com/mote/mote/internal/backend/backendtest"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

// The emulator lets any processor test the AVX-512 code. It knows instructions
// only as x86asm decodes them, and AVX2, which also runs natively, keeps it honest.
// It is stricter than hardware: it checks the bounds of every access, and forbids
// the stack and Go's registers.
func TestRandomProgramsEmulated(t *testing.T) {
	eachISA(t, func(t *testing.T, set isa) {
		backendtest.Check(t, 1000, func(t *rapid.T, p *ir.Program) (kernel.Kernel, error) {
			return emulate(translateAnyhow(t, set, p)), nil
		})
	})
}

type emulator struct {
	*compiled
	text    []byte
	decoded []*x86asm.Inst // by offset
	memory  []span

	general           [16]uint64
	vectors           [32]vector
	masks             [8]uint16
	zero, sign, carry bool
}

// span is memory that the code may reach.
type span struct {
	words    []uint64
	writable bool
}

type fault struct{ error }

func faultf(format string, args ...any) { panic(fault{fmt.Errorf(format, args...)}) }

func emulate(k *compiled, text []byte) kernel.Kernel {
	return &emulator{compiled: k, text: text, decoded: make([]*x86asm.Inst, len(text))}
}

func (m *emulator) Run(f *kernel.Frame) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case fault:
			err = r.error
		default:
			panic(r)
		}
	}()
	var c context
	if err := m.prepare(&c, f); err != nil {
		return err
	}
	m.mapFrame(f, unsafe.Slice(c.scratch, m.scratch))
	for offset := 0; ; {
		i := m.enter(offset, &c)
		if i == finished {
			return nil
		}
		if err := m.serve(&c, f, m.exits[i].call); err != nil {
			return err
		}
		offset = int(m.exits[i].resume)
	}
}

func words[T any](s []T) []uint64 {
	var element T
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element))/8)
}

func address[T any](p *T) uint64 { return uint64(uintptr(unsafe.Pointer(p))) }

func (m *emulator) mapFrame(f *kernel.Frame, scratch []float64) {
	m.memory = []span{
		{words(scratch), true}, {words(m.pool), false}, {words(f.Params), false}, {words(f.Totals), true},
		{words(f.In), false}, {words(f.Out), false}, {words(f.Arrays), false},
	}
	for _, a := range f.Arrays {
		m.memory = append(m.memory, span{words(a.Data), true})
	}
	for _, column := range f.In {
		m.memory = append(m.memory, span{words(column[:f.Lanes]), false})
	}
	for _, column := range f.Out {
		m.memory = append(m.memory, span{words(column[:f.Lanes]), true})
	}
}

// reach returns the n words at an address.
func (m *emulator) reach(at uint64, n int, write bool) []uint64 {
	for _, s := range m.memory {
		i := (at - address(unsafe.SliceData(s.words))) / 8
		if at%8 == 0 && i < uint64(len(s.words)) && int(i)+n <= len(s.words) && (s.writable || !write) {
			return s.words[i:][:n]
		}
	}
	faultf("bad access of %d words at %#x (write: %v)", n, at, write)
	return nil
}

// enter mirrors the trampoline. Every register that it does not load is garbage.
func (m *emulator) enter(pc int, c *context) int {
	const garbage = 0x4bad4bad4bad4bad
	m.general = [16]uint64{
		garbage, garbage, address(c.pool), address(c.params), 0, 0, uint64(c.lane), address(c.scratch),
		address(c.in), address(c.out), address(c.arrays), address(c.totals),
		uint64(c.fuel), uint64(c.lanes), 0, uint64(c.first),
	}
	for i := range m.vectors {
		m.vectors[i] = splat(garbage)
	}
	m.masks[1] = 0x5a
	for {
		in := m.fetch(pc)
		pc += in.Len
		switch target, isJump := in.Args[0].(x86asm.Rel); {
		case in.Op == x86asm.RET:
			c.lane, c.fuel = int(*m.register(x86asm.RSI)), int(*m.register(x86asm.R12))
			return int(*m.register(x86asm.RAX))
		case isJump:
			if m.jumps(in.Op) {
				pc += int(target)
			}
		case in.Prefix[0].IsVEX() || in.Prefix[0].IsEVEX():
			m.vectorStep(in)
		default:
			m.scalarStep(in)
		}
	}
}

func (m *emulator) fetch(pc int) *x86asm.Inst {
	if m.decoded[pc] == nil {
		in, err := x86asm.Decode(m.text[pc:], 64)
		if err != nil || in.Zeroing || in.SAE {
			faultf("cannot run % x: %v", m.text[pc:min(pc+12, len(m.text))], err)
		}
		m.decoded[pc] = &in
	}
	return m.decoded[pc]
}

func (m *emulator) jumps(op x86asm.Op) bool {
	switch op {
	case x86asm.JE:
		return m.zero
	case x86asm.JNE:
		return !m.zero
	case x86asm.JS:
		return m.sign
	case x86asm.JB:
		return m.carry
	case x86asm.JMP:
	default:
		faultf("unknown jump %v", op)
	}
	return true
}

func (m *emulator) register(r x86asm.Reg) *uint64 {
	if r < x86asm.RAX || r > x86asm.R15 || r == x86asm.RSP || r == x86asm.RBP || r == x86asm.R14 {
		faultf("forbidden register %v", r)
	}
	return &m.general[r-x86asm.RAX]
}

func (m *emulator) locate(mem x86asm.Mem) uint64 {
	at := *m.register(mem.Base) + uint64(int32(mem.Disp))
	if mem.Index != 0 {
		at += *m.register(mem.Index) * uint64(mem.Scale)
	}
	return at
}

func (m *emulator) scalarStep(in *x86asm.Inst) {
	dst := m.register(in.Args[0].(x86asm.Reg))
	var src uint64
	switch arg := in.Args[1].(type) {
	case x86asm.Reg:
		src = *m.register(arg)
	case x86asm.Imm:
		src = uint64(arg)
	case x86asm.Mem:
		if src = m.locate(arg); in.Op != x86asm.LEA {
			src = m.reach(src, 1, false)[0]
		}
	}
	var result uint64
	switch in.Op {
	case x86asm.MOV, x86asm.LEA:
		*dst = src
		return
	case x86asm.ADD:
		result, m.carry = *dst+src, *dst+src < src
	case x86asm.AND:
		result, m.carry = *dst&src, false
	case x86asm.SUB, x86asm.CMP:
		result, m.carry = *dst-src, *dst < src
	default:
		faultf("unknown instruction %v", in)
	}
	m.zero, m.sign = result == 0, int64(result) < 0
	if in.Op != x86asm.CMP {
		*dst = result
	}
}
