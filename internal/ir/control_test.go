package ir_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

type idleHost struct{ kernel.Host }

func (idleHost) Poll() error { return nil }

// check runs f on lanes that hold 0, 1, 2, ... and compares it with want.
func check(t *testing.T, f func(x *ir.Node) *ir.Node, want func(x float64) float64) *ir.Program {
	t.Helper()
	p, err := ir.Compile(ir.Graph{Stores: []*ir.Node{f(ir.Load(0))}})
	if err != nil {
		t.Fatal(err)
	}
	k, err := portable.Backend{}.Compile(p)
	if err != nil {
		t.Fatal(err)
	}
	const n, rows = 2 * kernel.Align, 5
	in, out := make([]float64, n), make([]float64, n)
	for i := range in {
		in[i] = float64(i)
	}
	frame := &kernel.Frame{
		Lanes: n, In: [][]float64{in}, Out: [][]float64{out}, Host: idleHost{},
		Arrays: []kernel.Array{{Data: make([]float64, rows*n), Rows: rows, Stride: n}},
	}
	if err := k.Run(frame); err != nil {
		t.Fatal(err)
	}
	for i, x := range in {
		if out[i] != want(x) {
			t.Fatalf("f(%v) = %v, want %v\n%v", x, out[i], want(x), p)
		}
	}
	return p
}

type nodes = []*ir.Node

func TestNestedLoopsWithCountsByLane(t *testing.T) {
	check(t, func(x *ir.Node) *ir.Node {
		last, _ := ir.Repeat(x, nodes{ir.Const(0)}, func(i *ir.Node, outer nodes) (nodes, nodes) {
			last, _ := ir.Repeat(ir.Const(3), outer, func(j *ir.Node, inner nodes) (nodes, nodes) {
				return nodes{inner[0].Add(i.Mul(j))}, nil
			})
			return last, nil
		})
		return last[0]
	}, func(x float64) float64 { return 3 * x * (x - 1) / 2 })
}

func TestVariablesSwapAtOnce(t *testing.T) {
	check(t, func(x *ir.Node) *ir.Node {
		last, _ := ir.Repeat(ir.Const(3), nodes{x, ir.Const(7)}, func(_ *ir.Node, v nodes) (nodes, nodes) {
			return nodes{v[1], v[0]}, nil
		})
		return last[0].Sub(last[1])
	}, func(x float64) float64 { return 7 - x })
}

func TestRareBranch(t *testing.T) {
	check(t, func(x *ir.Node) *ir.Node {
		return ir.Rare(x.Eq(ir.Const(70)), nodes{x}, func(v nodes) nodes { return nodes{v[0].Neg()} })[0]
	}, func(x float64) float64 {
		if x == 70 {
			return -70
		}
		return x
	})
}

func TestStackIsFilledBeforeItIsRead(t *testing.T) {
	check(t, func(x *ir.Node) *ir.Node {
		_, stacks := ir.Repeat(ir.Const(5), nil, func(i *ir.Node, _ nodes) (nodes, nodes) { return nil, nodes{x.Mul(i)} })
		return stacks[0].At(x)
	}, func(x float64) float64 { return x * math.Min(x, 4) })
}

func TestInvariantsLeaveLoopsAndDeadVariablesGo(t *testing.T) {
	p := check(t, func(x *ir.Node) *ir.Node {
		last, _ := ir.Repeat(ir.Const(2), nodes{x, x}, func(_ *ir.Node, v nodes) (nodes, nodes) {
			return nodes{v[0].Add(x.Mul(x).Sqrt()), v[1].Div(x)}, nil
		})
		return last[0]
	}, func(x float64) float64 { return 3 * x })
	before, inside, _ := strings.Cut(p.String(), "= loop")
	if !strings.Contains(before, "sqrt") || strings.Contains(inside, "div") {
		t.Errorf("want sqrt before the loop and no div:\n%v", p)
	}
}

func TestFusionKeepsEqualProductsEqual(t *testing.T) {
	p := check(t, func(x *ir.Node) *ir.Node {
		a, b := x.Mul(ir.Const(0.1)), x.Abs().Mul(ir.Const(0.1))
		shared := x.Mul(ir.Const(0.3))
		return a.Sub(b).Add(shared.Sub(shared.Max(ir.Const(0)))).Add(x.Mul(x))
	}, func(x float64) float64 { return x * x })
	if !strings.Contains(p.String(), "fma") {
		t.Errorf("x*x was not fused:\n%v", p)
	}
}

func TestLeakedVariableIsAnError(t *testing.T) {
	var leaked *ir.Node
	last, _ := ir.Repeat(ir.Const(2), nodes{ir.Load(0)}, func(_ *ir.Node, v nodes) (nodes, nodes) {
		leaked = v[0]
		return v, nil
	})
	for _, root := range (nodes{leaked, last[0].Add(leaked)}) {
		if _, err := ir.Compile(ir.Graph{Stores: nodes{root}}); !errors.Is(err, ir.ErrLeaked) {
			t.Errorf("got %v, want ErrLeaked", err)
		}
	}
}
