package maths_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/maths"
)

// cost counts the arithmetic that every lane does.
func cost(p *ir.Program) (n int) {
	for _, r := range p.Body {
		if p.Values[r].Op.Elementwise() {
			n++
		}
	}
	return n
}

func TestHotFunctionsStayCheap(t *testing.T) {
	x := ir.Load(0)
	for name, c := range map[string]struct {
		stores []*ir.Node
		limit  int
	}{
		"Exp":         {[]*ir.Node{maths.Exp(x)}, 19},
		"Exp2":        {[]*ir.Node{maths.Exp2(x)}, 18},
		"Log":         {[]*ir.Node{maths.Log(x)}, 21},
		"Sin":         {[]*ir.Node{maths.Sin(x)}, 27},
		"Cos":         {[]*ir.Node{maths.Cos(x)}, 28},
		"Sin and Cos": {[]*ir.Node{maths.Sin(x), maths.Cos(x)}, 31},
	} {
		if got := cost(compile(t, c.stores...)); got > c.limit {
			t.Errorf("%s takes %d primitives, want at most %d", name, got, c.limit)
		}
	}
}

// Most weights of a filter underflow, and subnormal arithmetic is slow on some processors.
func TestUnderflowTakesNoSlowPath(t *testing.T) {
	for _, name := range []string{"Exp", "Exp2"} {
		p := compile(t, named(name).build(ir.Load(0), nil))
		for _, x := range []float64{-1077, -1500, -2100, -1e300, math.Inf(-1)} {
			values := make([]float64, len(p.Values))
			for _, r := range slices.Concat(p.Setup, p.Body) {
				switch in := p.Values[r]; {
				case in.Op == ir.OpConst:
					values[r] = math.Float64frombits(in.Imm)
				case in.Op == ir.OpLoad:
					values[r] = x
				case in.Op == ir.OpLoop && values[in.Loop.First[0]] != 0:
					t.Errorf("%s(%v) takes the branch", name, x)
				case in.Op.Elementwise():
					arg := func(i int) []float64 { return values[in.Args[min(i, len(in.Args)-1)]:] }
					ir.Apply(in.Op, in.Imm, values[r:r+1], arg(0), arg(1), arg(2))
					underflows := in.Op == ir.OpMul && values[r] == 0 && arg(0)[0] != 0 && arg(1)[0] != 0
					if underflows || values[r] != 0 && math.Abs(values[r]) < 0x1p-1022 {
						t.Errorf("%s(%v) underflows in %v", name, x, in.Op)
					}
				}
			}
		}
	}
}
