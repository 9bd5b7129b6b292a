package backendtest

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mote/mote/internal/ir"
)

// Shape says what kind of program to generate.
type Shape struct {
	Seed uint64
	// Size is about the number of statements.
	Size int
	// Reach is how far back a statement looks for its arguments, and so about how
	// many values are alive at once.
	Reach int
	// Depth bounds the nesting of loops, and Vars the variables of each.
	Depth, Vars int
	Calls       bool
}

// The slots of every generated program. Arrays below tables are tables.
const (
	params, inputs = 3, 4
	tables, arrays = 2, 4
)

// term is a value that later statements may use.
type term struct {
	ref  ir.Ref
	mask bool
	// loose means that it may be a NaN whose bits depend on the back end.
	loose bool
}

type generator struct {
	Shape
	rng     *rand.Rand
	program *ir.Program
	list    *[]ir.Ref
	terms   []term
	depth   int
	// masked is set where the number of iterations depends on the size of a group,
	// so that nothing may be written to memory.
	masked bool
}

// Generate returns a random program whose results, bit for bit, are the same on
// every correct back end. Only its totals may hold NaNs that differ.
func Generate(shape Shape) *ir.Program {
	p := &ir.Program{Params: params, Inputs: inputs, Arrays: arrays}
	g := &generator{Shape: shape, rng: rand.New(rand.NewPCG(shape.Seed, 1)), program: p, list: &p.Body}
	for slot := range inputs {
		g.push(term{ref: g.emit(ir.Instr{Op: ir.OpLoad, Slot: slot})})
	}
	g.statements(shape.Size)
	for _, t := range g.terms[max(0, len(g.terms)-shape.Reach):] {
		g.output(t)
	}
	return p
}

func (g *generator) chance(oneIn int) bool { return g.rng.IntN(oneIn) == 0 }

func (g *generator) uniform(r ir.Ref) bool { return g.program.Values[r].Uniform }

func (g *generator) declare(in ir.Instr) ir.Ref {
	g.program.Values = append(g.program.Values, in)
	return ir.Ref(len(g.program.Values) - 1)
}

func (g *generator) emit(in ir.Instr) ir.Ref {
	r, list := g.declare(in), g.list
	if in.Uniform && (g.depth == 0 || len(in.Args) == 0) {
		list = &g.program.Setup
	}
	*list = append(*list, r)
	return r
}

func (g *generator) pure(in ir.Instr) ir.Ref {
	in.Uniform = !slices.ContainsFunc(in.Args, func(r ir.Ref) bool { return !g.uniform(r) })
	return g.emit(in)
}

func (g *generator) op(op ir.Op, args ...ir.Ref) ir.Ref { return g.pure(ir.Instr{Op: op, Args: args}) }

func (g *generator) bits(bits uint64) ir.Ref { return g.pure(ir.Instr{Op: ir.OpConst, Imm: bits}) }

func (g *generator) number(x float64) ir.Ref { return g.bits(math.Float64bits(x)) }

func (g *generator) push(t term) { g.terms = append(g.terms, t) }

func (g *generator) pick() term {
	switch {
	case g.chance(8):
		return g.leaf()
	case g.chance(4):
		return g.terms[len(g.terms)-1]
	}
	return g.terms[len(g.terms)-1-g.rng.IntN(min(g.Reach, len(g.terms)))]
}

func (g *generator) leaf() term {
	if g.chance(3) {
		return term{ref: g.pure(ir.Instr{Op: ir.OpParam, Slot: g.rng.IntN(params)})}
	}
	return term{ref: g.number(randomNumber(g.rng))}
}

// pickWhere returns a term that suits, or else one from otherwise.
func (g *generator) pickWhere(suits func(term) bool, otherwise func() term) term {
	for range 4 {
		if t := g.pick(); suits(t) {
			return t
		}
	}
	return otherwise()
}

func (g *generator) pickUniform() term {
	return g.pickWhere(func(t term) bool { return g.uniform(t.ref) }, g.leaf)
}

func (g *generator) pickMask() ir.Ref {
	return g.pickWhere(func(t term) bool { return t.mask }, g.comparison).ref
}

func (g *generator) comparison() term {
	return term{ref: g.op(g.among(ir.OpLt, ir.OpNe), g.pick().ref, g.pick().ref), mask: true}
}

func (g *generator) among(first, last ir.Op) ir.Op {
	return first + ir.Op(g.rng.IntN(int(last-first)+1))
}

// exact returns t with any loose NaN replaced by a number.
func (g *generator) exact(t term) ir.Ref {
	if !t.loose {
		return t.ref
	}
	return g.op(ir.OpSelect, g.op(ir.OpNe, t.ref, t.ref), g.number(-1.25), t.ref)
}

func (g *generator) statements(n int) {
	for n > 0 {
		n--
		switch {
		case g.depth < g.Depth && g.chance(12):
			size := g.rng.IntN(min(n, 40) + 1)
			g.loop(size)
			n -= size
		case g.Calls && g.chance(25):
			g.call()
		case g.depth == 0 && g.chance(8):
			g.output(g.pick())
		case g.chance(8):
			g.access()
		default:
			g.push(g.elementwise())
		}
	}
}

func (g *generator) elementwise() term {
	floats := func(op ir.Op, n int) term {
		args := make([]ir.Ref, n)
		for i := range args {
			args[i] = g.pick().ref
		}
		return term{ref: g.op(op, args...), loose: true}
	}
	switch op := g.among(ir.OpAdd, ir.OpShr); op {
	case ir.OpSqrt, ir.OpRound, ir.OpFloor, ir.OpCeil, ir.OpTrunc:
		return floats(op, 1)
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMin, ir.OpMax:
		return floats(op, 2)
	case ir.OpFMA, ir.OpFMS, ir.OpFNMA:
		return floats(op, 3)
	case ir.OpLt, ir.OpLe, ir.OpEq, ir.OpNe:
		return g.comparison()
	case ir.OpSelect:
		a, b := g.pick(), g.pick()
		if g.chance(3) {
			return term{ref: g.op(op, g.exact(g.pick()), g.exact(a), g.exact(b))}
		}
		return term{g.op(op, g.pickMask(), a.ref, b.ref), a.mask && b.mask, a.loose || b.loose}
	case ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpAndNot:
		return g.logic(g.rng.IntN(3))
	case ir.OpShl, ir.OpShr:
		return term{ref: g.pure(ir.Instr{Op: op, Imm: g.rng.Uint64N(64), Args: []ir.Ref{g.exact(g.pick())}})}
	default:
		return term{ref: g.op(op, g.exact(g.pick()), g.exact(g.pick()))}
	}
}

// logic returns a tree of bitwise operations, which a back end may merge.
func (g *generator) logic(depth int) term {
	var sides [2]term
	for i := range sides {
		if depth > 0 && g.chance(2) {
			sides[i] = g.logic(depth - 1)
		} else {
			sides[i] = g.pick()
		}
	}
	ref := g.op(g.among(ir.OpAnd, ir.OpAndNot), g.exact(sides[0]), g.exact(sides[1]))
	return term{ref: ref, mask: sides[0].mask && sides[1].mask}
}

// index returns a row: a wild one, or one near the array's range.
func (g *generator) index(t term) ir.Ref {
	if g.chance(2) {
		return g.exact(t)
	}
	high := g.pure(ir.Instr{Op: ir.OpShr, Imm: 50, Args: []ir.Ref{g.exact(t)}})
	return g.op(ir.OpAnd, high, g.bits(7))
}

func (g *generator) access() {
	table, array, row := g.rng.IntN(tables), tables+g.rng.IntN(arrays-tables), g.pick
	if g.chance(3) {
		row = g.pickUniform
	}
	switch kind := g.rng.IntN(5); {
	case kind == 0:
		g.push(term{ref: g.emit(ir.Instr{Op: ir.OpLane})})
	case kind == 1:
		g.push(term{ref: g.emit(ir.Instr{Op: ir.OpLoad, Slot: g.rng.IntN(inputs)})})
	case kind == 2:
		g.push(term{ref: g.pure(ir.Instr{Op: ir.OpTableAt, Slot: table, Args: []ir.Ref{g.index(row())}})})
	case kind == 3 || g.masked:
		g.push(term{ref: g.emit(ir.Instr{Op: ir.OpArrayAt, Slot: array, Args: []ir.Ref{g.index(row())}})})
	default:
		g.emit(ir.Instr{Op: ir.OpArraySet, Slot: array, Args: []ir.Ref{g.index(g.pickUniform()), g.exact(g.pick())}})
	}
}

func (g *generator) call() {
	in := ir.Instr{Op: ir.OpCall, Slot: g.rng.IntN(3)}
	for range 1 + g.rng.IntN(3) {
		in.Args = append(in.Args, g.exact(g.pick()))
	}
	for range 1 + g.rng.IntN(3) {
		result := g.declare(ir.Instr{Op: ir.OpVar})
		in.Results = append(in.Results, result)
		g.push(term{ref: result})
	}
	g.emit(in)
}

func (g *generator) output(t term) {
	p, arg := g.program, g.exact(t)
	g.emit(ir.Instr{Op: ir.OpStore, Slot: p.Outputs, Args: []ir.Ref{arg}})
	p.Outputs++
	if g.chance(4) {
		g.emit(ir.Instr{Op: g.among(ir.OpSum, ir.OpPeak), Slot: p.Totals, Args: []ir.Ref{arg}})
		p.Totals++
	}
}
