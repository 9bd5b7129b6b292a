package backendtest_test

import (
	"slices"
	"testing"

	"github.com/mote/mote/internal/backend/backendtest"
	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

func generate(seed uint64) *ir.Program {
	return backendtest.Generate(backendtest.Shape{Seed: seed, Size: 150, Reach: 10, Depth: 2, Vars: 4, Calls: true})
}

func TestEveryPrimitiveIsGenerated(t *testing.T) {
	seen := map[ir.Op]bool{}
	for seed := range uint64(20) {
		for _, in := range generate(seed).Values {
			seen[in.Op] = true
		}
	}
	for op := ir.OpAdd; op <= ir.OpVar; op++ {
		if !seen[op] {
			t.Errorf("no program has %v", op)
		}
	}
}

// A back end that mistakes one primitive for its nearest relative must be caught.
func TestWrongPrimitivesAreCaught(t *testing.T) {
	for right, wrong := range map[ir.Op]ir.Op{
		ir.OpFMS: ir.OpFNMA, ir.OpMin: ir.OpMax, ir.OpTrunc: ir.OpFloor, ir.OpLt: ir.OpLe,
		ir.OpOr: ir.OpXor, ir.OpShl: ir.OpShr, ir.OpSum: ir.OpPeak,
	} {
		caught := false
		for seed := uint64(0); seed < 20 && !caught; seed++ {
			p := generate(seed)
			broken := *p
			broken.Values = slices.Clone(p.Values)
			for i, in := range broken.Values {
				if in.Op == right && !in.Uniform {
					broken.Values[i].Op = wrong
				}
			}
			k, err := portable.Backend{}.Compile(&broken)
			if err != nil {
				t.Fatal(err)
			}
			caught = backendtest.Compare(p, k, kernel.Align, seed) != nil
		}
		if !caught {
			t.Errorf("%v in place of %v went unnoticed", wrong, right)
		}
	}
}
