//go:build amd64

package amd64

import (
	"math"
	"testing"

	"github.com/mote/mote/internal/backend/backendtest"
	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
	"github.com/mote/mote/internal/maths"
	"github.com/mote/mote/internal/random"
)

type nodes = []*ir.Node

// workloads are kernels of the kinds that engines make.
var workloads = []struct {
	name  string
	graph func() ir.Graph
}{
	{"slingshot", slingshot},
	{"volatility", volatility},
	{"lorenz", lorenz},
	{"newton", newton},
	{"philox", func() ir.Graph { return ir.Graph{Stores: nodes{random.Uniform(ir.Param(0), 0)}} }},
	{"exp", func() ir.Graph { return ir.Graph{Sums: nodes{maths.Exp(ir.Load(0).Sub(ir.Param(0)))}} }},
	{"lgamma", func() ir.Graph { return ir.Graph{Stores: nodes{maths.Lgamma(ir.Load(0))}} }},
	{"erf", func() ir.Graph { return ir.Graph{Stores: nodes{maths.Erf(ir.Load(0))}} }},
	{"pow", func() ir.Graph { return ir.Graph{Stores: nodes{maths.Pow(ir.Load(0), ir.Load(1))}} }},
	{"quantile", func() ir.Graph { return ir.Graph{Stores: nodes{maths.NormalQuantile(random.Uniform(ir.Param(0), 0))}} }},
	{"decay", func() ir.Graph {
		return overRows(func(x, row *ir.Node) *ir.Node { return maths.Exp(x.Mul(row).Neg()) })
	}},
	{"squares", func() ir.Graph { return overRows(func(x, row *ir.Node) *ir.Node { z := x.Sub(row); return z.Mul(z) }) }},
	{"logistic", func() ir.Graph {
		return overRows(func(x, row *ir.Node) *ir.Node { return maths.Log1p(maths.Exp(x.Mul(row))) })
	}},
	{"small", small},
	{"wide", func() ir.Graph { return wide(24, 8) }},
}

func slingshot() ir.Graph {
	angle, speed := random.Uniform(ir.Param(0), 0), random.Normal(ir.Param(0), 1)
	first := nodes{ir.Const(-5), ir.Const(1), speed.Mul(maths.Cos(angle)), speed.Mul(maths.Sin(angle))}
	last, _ := ir.Repeat(ir.Const(299), first, func(_ *ir.Node, s nodes) (next, _ nodes) {
		x, y, dt := s[0], s[1], ir.Const(0.01)
		r2 := ir.FMA(x, x, ir.FMA(y, y, ir.Const(0.01)))
		pull := ir.Param(1).Div(r2.Mul(r2.Sqrt()))
		vx, vy := s[2].Sub(pull.Mul(x)), s[3].Sub(pull.Mul(y))
		return nodes{x.Add(dt.Mul(vx)), y.Add(dt.Mul(vy)), vx, vy}, nil
	})
	return ir.Graph{Stores: last[:2]}
}

// volatility is one step of a particle filter.
func volatility() ir.Graph {
	x := ir.Param(1).Mul(ir.Load(0)).Add(ir.Param(2).Mul(random.Normal(ir.Param(0), 0)))
	weight := ir.Load(1).Sub(ir.Const(0.5).Mul(x.Add(ir.Param(3).Mul(maths.Exp(x.Neg())))))
	return ir.Graph{Stores: nodes{x, weight}, Peaks: nodes{weight}}
}

// lorenz integrates by Runge-Kutta, which keeps many values alive.
func lorenz() ir.Graph {
	slope := func(s nodes) nodes {
		x, y, z := s[0], s[1], s[2]
		return nodes{ir.Const(10).Mul(y.Sub(x)), x.Mul(ir.Const(28).Sub(z)).Sub(y), x.Mul(y).Sub(ir.Param(0).Mul(z))}
	}
	along := func(s, k nodes, h float64) (out nodes) {
		for i := range s {
			out = append(out, s[i].Add(ir.Const(h*0.01).Mul(k[i])))
		}
		return out
	}
	last, _ := ir.Repeat(ir.Const(20), nodes{ir.Load(0), ir.Load(1), ir.Load(2)}, func(_ *ir.Node, s nodes) (next, _ nodes) {
		k1 := slope(s)
		k2 := slope(along(s, k1, 0.5))
		k3 := slope(along(s, k2, 0.5))
		k4 := slope(along(s, k3, 1))
		return along(along(along(along(s, k1, 1./6), k2, 1./3), k3, 1./3), k4, 1./6), nil
	})
	return ir.Graph{Stores: last}
}

// newton iterates until each lane has converged on a cube root.
func newton() ir.Graph {
	last := ir.While(ir.Const(30), nodes{ir.True, ir.Const(1)}, func(_ *ir.Node, s nodes) (next, _ nodes) {
		square := s[1].Mul(s[1])
		step := ir.FMS(square, s[1], ir.Load(0)).Div(ir.Const(3).Mul(square))
		return nodes{ir.Const(1e-9).Lt(step.Abs()), s[1].Sub(step)}, nil
	})
	return ir.Graph{Stores: last[1:]}
}

// overRows adds up a term for each row of a table, as a likelihood does.
func overRows(term func(x, row *ir.Node) *ir.Node) ir.Graph {
	table := ir.ArraySlot(0, false)
	last, _ := ir.Repeat(ir.Const(20), nodes{ir.Const(0)}, func(i *ir.Node, s nodes) (next, _ nodes) {
		return nodes{s[0].Add(term(ir.Load(0), ir.Element(table, i.Int())))}, nil
	})
	return ir.Graph{Stores: last}
}

func small() ir.Graph {
	z := ir.Load(0).Sub(ir.Param(0)).Mul(ir.Param(1))
	weight := ir.FNMA(z, z, ir.Load(1))
	return ir.Graph{Stores: nodes{weight}, Sums: nodes{weight}, Peaks: nodes{weight}}
}

// wide keeps n values alive through some rounds of mixing.
func wide(n, rounds int) ir.Graph {
	s := make(nodes, n)
	for i := range s {
		s[i] = ir.Load(i % 4).Add(ir.Const(float64(i)))
	}
	for range rounds {
		next := make(nodes, n)
		for i := range s {
			next[i] = ir.FMA(s[(i+1)%n].Sub(s[(7*i+3)%n]), ir.Param(0), s[i])
		}
		s = next
	}
	return ir.Graph{Sums: s}
}

func lower(tb testing.TB, g ir.Graph) *ir.Program {
	tb.Helper()
	p, err := ir.Compile(g)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func compile(tb testing.TB, backend kernel.Backend, p *ir.Program) kernel.Kernel {
	tb.Helper()
	k, err := backend.Compile(p)
	if err != nil {
		tb.Fatal(err)
	}
	return k
}

// tameFrame returns a frame of ordinary positive numbers.
func tameFrame(p *ir.Program, lanes int) *kernel.Frame {
	f := backendtest.NewFrame(p, lanes, 1)
	columns := append([][]float64{f.Params}, f.In...)
	for _, a := range f.Arrays {
		columns = append(columns, a.Data)
	}
	for slot, column := range columns {
		for i := range column {
			column[i] = 1.25 + math.Sin(float64(7*i+slot))
		}
	}
	clear(f.Totals)
	return f
}

func TestWorkloads(t *testing.T) {
	eachISA(t, func(t *testing.T, set isa) {
		for _, w := range workloads {
			p := lower(t, w.graph())
			want := tameFrame(p, 2*kernel.Align)
			run(t, compile(t, portable.Backend{}, p), want)
			for _, k := range everyWay(t, set, p) {
				got := tameFrame(p, want.Lanes)
				run(t, k, got)
				if err := backendtest.Diff(got, want); err != nil {
					t.Errorf("%s, %T: %v", w.name, k, err)
				}
			}
		}
	})
}

// everyWay returns an emulated kernel for p, and a native one if it can run.
func everyWay(t *testing.T, set isa, p *ir.Program) []kernel.Kernel {
	t.Helper()
	a := analyse(set, p)
	kernels := []kernel.Kernel{emulate(translate(a, a.bestPlan()))}
	if set.supported() {
		kernels = append(kernels, compile(t, set, p))
	}
	return kernels
}

func run(tb testing.TB, k kernel.Kernel, f *kernel.Frame) {
	tb.Helper()
	if err := k.Run(f); err != nil {
		tb.Fatal(err)
	}
}
