//go:build amd64

package amd64

import (
	"math"
	"slices"

	"github.com/mote/mote/internal/ir"
)

// expander turns a program into a listing.
type expander struct {
	*listing
	*analysis
	plan
	vregs       []vreg // for each value, one for each copy
	constants   map[uint64]vreg
	iotas       []vreg // by copy
	shapes      []shape
	cold        uint8
	inShortLoop bool
}

// expand fills l, and reuses its memory.
func expand(l *listing, a *analysis, pl plan) {
	p := a.program
	size := len(p.Values)*pl.copies + 16
	x := &expander{listing: l, analysis: a, plan: pl, vregs: make([]vreg, size), constants: map[uint64]vreg{}}
	*l = listing{steps: slices.Grow(l.steps[:0], size), values: slices.Grow(l.values[:0], size), group: pl.copies * a.width}
	x.fresh() // none
	x.describeFrame()
	x.list(p.Setup)
	lanes := x.begin(&region{kind: regionLanes})
	x.list(p.Body)
	x.end(lanes)
}

// of returns the vregs of r. Those of a uniform value are all the same.
func (x *expander) of(r ir.Ref) []vreg { return x.vregs[int(r)*x.copies:][:x.copies] }

// distinct returns the vregs of r, with just one for a uniform value.
func (x *expander) distinct(r ir.Ref) []vreg {
	if x.program.Values[r].Uniform {
		return x.of(r)[:1]
	}
	return x.of(r)
}

// name makes v the given copy of r.
func (x *expander) name(r ir.Ref, c int, v vreg) {
	vregs := x.of(r)
	vregs[c] = v
	if x.program.Values[r].Uniform {
		for c := range vregs {
			vregs[c] = v
		}
	}
}

// fresh returns a vreg that the next step defines.
func (x *expander) fresh() vreg {
	x.values = append(x.values, value{def: int32(len(x.steps)), reg: noRegister, hint: noRegister})
	return vreg(len(x.values) - 1)
}

// resident returns a vreg that is in memory from the start.
func (x *expander) resident(home operand) vreg {
	v := x.fresh()
	val := &x.values[v]
	val.def, val.home, val.housed, val.saved = -1, home, true, true
	return v
}

func (x *expander) constant(bits uint64) vreg {
	v, ok := x.constants[bits]
	if !ok {
		home, n := at(rPool, len(x.pool)*wordSize), x.width
		if x.evex {
			home.broadcast, n = true, 1
		}
		for range n {
			x.pool = append(x.pool, math.Float64frombits(bits))
		}
		v = x.resident(home)
		x.constants[bits] = v
	}
	return v
}

func (x *expander) do(s step) {
	s.cold = x.cold
	x.steps = append(x.steps, s)
}

func (x *expander) compute(s step) vreg {
	s.dst = x.fresh()
	x.do(s)
	return s.dst
}

func (x *expander) binary(op opcode, a, b vreg) vreg {
	return x.compute(step{kind: stepBinary, op: op, args: [3]vreg{a, b}})
}

// list expands refs, in stretches that end at loops and calls.
func (x *expander) list(refs []ir.Ref) {
	start := 0
	for i, r := range refs {
		in := &x.program.Values[r]
		if in.Op != ir.OpLoop && in.Op != ir.OpCall {
			continue
		}
		x.stretch(refs[start:i])
		start = i + 1
		switch {
		case in.Op == ir.OpCall:
			x.call(in)
		case in.Loop.Rare:
			x.rare(in.Loop)
		default:
			x.loop(in.Loop)
		}
	}
	x.stretch(refs[start:])
}

func (x *expander) stretch(refs []ir.Ref) {
	batch := x.batchOf(refs, x.plan, x.inShortLoop)
	for from := 0; from < x.copies; from += batch {
		for _, r := range refs {
			in, to := &x.program.Values[r], from+batch
			if in.Uniform && !hasEffect(in.Op) {
				to = 1
			}
			switch {
			case from >= to || x.facts[r].absorbed:
			case in.Op.Elementwise():
				for c := from; c < to; c++ {
					x.name(r, c, x.elementwise(r, c))
				}
			default:
				x.access(r, from, to)
			}
		}
	}
}

func hasEffect(op ir.Op) bool {
	return op == ir.OpStore || op == ir.OpSum || op == ir.OpPeak || op == ir.OpArraySet
}

func (x *expander) begin(g *region) int32 {
	ref := int32(len(x.regions))
	x.regions = append(x.regions, g)
	g.begin, g.firstLocal = int32(len(x.steps)), vreg(len(x.values))
	if g.kind == regionLoop {
		for i := range g.carried {
			g.carried[i].current = x.fresh()
		}
	}
	x.do(step{kind: stepBegin, ref: ref})
	return ref
}

func (x *expander) end(ref int32) {
	g := x.regions[ref]
	g.end, g.endLocal = int32(len(x.steps)), vreg(len(x.values))
	for i := range g.carried {
		g.carried[i].last = x.fresh()
	}
	x.do(step{kind: stepEnd, ref: ref})
}

// test finds whether any bit of r is set in any lane of the group.
func (x *expander) test(r ir.Ref) {
	vregs := x.distinct(r)
	union := vregs[0]
	for _, v := range vregs[1:] {
		union = x.binary(vpor, union, v)
	}
	x.do(step{kind: stepTest, args: [3]vreg{union}})
}

// eachCarried visits copy c of variable k, the region's i'th carried vector. It
// leaves out variables that nothing reads, such as the condition of a counted loop.
func (x *expander) eachCarried(l *ir.LoopInfo, visit func(i, k, c int)) {
	i := 0
	for k, variable := range l.Vars {
		if x.facts[variable].uses == 0 {
			continue
		}
		for c := range x.distinct(variable) {
			visit(i, k, c)
			i++
		}
	}
}

func (x *expander) open(kind regionKind, l *ir.LoopInfo) (*region, int32) {
	g := &region{kind: kind}
	x.eachCarried(l, func(_, k, c int) { g.carried = append(g.carried, carried{first: x.of(l.First[k])[c]}) })
	x.test(l.First[0])
	return g, x.begin(g)
}

func (x *expander) close(ref int32, l *ir.LoopInfo) {
	g := x.regions[ref]
	x.eachCarried(l, func(i, k, c int) { g.carried[i].next = x.of(l.Next[k])[c] })
	x.end(ref)
	x.eachCarried(l, func(i, k, c int) { x.name(l.Vars[k], c, g.carried[i].last) })
}

func (x *expander) loop(l *ir.LoopInfo) {
	g, ref := x.open(regionLoop, l)
	x.eachCarried(l, func(i, k, c int) { x.name(l.Vars[k], c, g.carried[i].current) })
	outer := x.inShortLoop
	x.inShortLoop = len(l.Body) <= shortLoop
	x.list(l.Body)
	x.inShortLoop = outer
	x.test(l.Next[0])
	x.close(ref, l)
}

func (x *expander) rare(l *ir.LoopInfo) {
	g, ref := x.open(regionRare, l)
	x.eachCarried(l, func(i, k, c int) { x.name(l.Vars[k], c, g.carried[i].first) })
	x.cold++
	x.list(l.Body)
	x.cold--
	x.close(ref, l)
}

func (x *expander) call(in *ir.Instr) {
	column := func(i, c int) operand { return at(rScratch, (i*x.copies+c)*x.vectorSize()) }
	for i, arg := range in.Args {
		for c, v := range x.of(arg) {
			x.do(step{kind: stepStore, args: [3]vreg{v}, mem: column(i, c)})
		}
	}
	x.do(step{kind: stepCall, ref: int32(len(x.calls))})
	x.calls = append(x.calls, call{in.Slot, len(in.Args), len(in.Results)})
	x.callArea = max(x.callArea, (len(in.Args)+len(in.Results))*x.group*wordSize)
	for i, result := range in.Results {
		for c := range x.distinct(result) {
			x.name(result, c, x.load(column(len(in.Args)+i, c)))
		}
	}
}
