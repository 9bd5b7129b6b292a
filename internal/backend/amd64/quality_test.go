//go:build amd64

package amd64

import (
	"testing"

	"golang.org/x/arch/x86/x86asm"

	"github.com/mote/mote/internal/ir"
)

// hotPath returns the instructions up to the first return.
func hotPath(t *testing.T, set isa, g ir.Graph, pl plan) (path []x86asm.Inst) {
	t.Helper()
	_, text := translate(analyse(set, lower(t, g)), pl)
	for {
		in, err := x86asm.Decode(text, 64)
		if err != nil {
			t.Fatal(err)
		}
		if in.Op == x86asm.RET {
			return path
		}
		path, text = append(path, in), text[in.Len:]
	}
}

func count(path []x86asm.Inst, op x86asm.Op) (n int) {
	for _, in := range path {
		n += int(bit(in.Op == op))
	}
	return n
}

// scratchAccesses counts spills and reloads.
func scratchAccesses(path []x86asm.Inst) (n int) {
	for _, in := range path {
		for _, arg := range in.Args {
			mem, _ := arg.(x86asm.Mem)
			n += int(bit(mem.Base == x86asm.RDI))
		}
	}
	return n
}

func TestLoopThatFitsHasNoMovesOrSpills(t *testing.T) {
	last, _ := ir.Repeat(ir.Const(9), nodes{ir.Load(0), ir.Load(1)}, func(_ *ir.Node, s nodes) (next, _ nodes) {
		v := ir.FNMA(s[0].Sqrt(), ir.Const(0.1), s[1])
		return nodes{ir.FMA(v, ir.Const(0.2), s[0]), v}, nil
	})
	eachISA(t, func(t *testing.T, set isa) {
		path := hotPath(t, set, ir.Graph{Stores: last}, plan{2, 2})
		var start, end int
		for i, in := range path {
			switch in.Op {
			case x86asm.JS:
				start = i
			case x86asm.JNE:
				end = i
			}
		}
		body := path[start:end]
		if count(body, x86asm.VSQRTPD) != 2 || count(body, x86asm.VMOVAPD)+count(body, x86asm.VMOVUPD)+scratchAccesses(body) != 0 {
			t.Errorf("the loop is %v", body)
		}
	})
}

func TestRareRegionCostsTheHotPathOnlyItsTest(t *testing.T) {
	x := ir.Load(0)
	y := ir.Rare(x.Lt(ir.Const(0)), nodes{x.Sqrt()}, func(v nodes) nodes {
		// The sum starts with the last term, so more are alive than there are registers.
		terms, sum := nodes{v[0]}, v[0]
		for i := range 40 {
			terms = append(terms, terms[i].Div(v[0]))
		}
		for i := range terms {
			sum = sum.Add(terms[len(terms)-1-i])
		}
		return nodes{sum}
	})[0]
	eachISA(t, func(t *testing.T, set isa) {
		path := hotPath(t, set, ir.Graph{Stores: nodes{x.Add(y)}}, plan{2, 2})
		if count(path, x86asm.VSQRTPD) != 2 || count(path, x86asm.VDIVPD)+count(path, x86asm.VMOVAPD)+scratchAccesses(path) != 0 {
			t.Errorf("the hot path is %v", path)
		}
	})
}

func TestUniformIndexNeedsNoGather(t *testing.T) {
	eachISA(t, func(t *testing.T, set isa) {
		for _, perLane := range []bool{false, true} {
			for want, index := range (nodes{ir.Param(0), ir.Load(0)}) {
				path := hotPath(t, set, ir.Graph{Stores: nodes{ir.Element(ir.ArraySlot(0, perLane), index)}}, plan{1, 1})
				if got := count(path, x86asm.VGATHERQPD); got != want {
					t.Errorf("got %d gathers, want %d: %v", got, want, path)
				}
			}
		}
	})
}

func TestAVX512MergesPairs(t *testing.T) {
	x, y, z := ir.Load(0), ir.Load(1), ir.Load(2)
	path := hotPath(t, avx512, ir.Graph{Stores: nodes{x.Xor(y).Xor(z), ir.Select(x.Lt(y), y, z)}}, plan{1, 1})
	for op, want := range map[x86asm.Op]int{x86asm.VPTERNLOGQ: 1, x86asm.VPXORQ: 0, x86asm.VBLENDMPD: 1, x86asm.VPMOVM2Q: 0} {
		if got := count(path, op); got != want {
			t.Errorf("got %d of %v, want %d", got, op, want)
		}
	}
}
