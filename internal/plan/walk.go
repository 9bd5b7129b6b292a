package plan

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/trace"
)

// draft is a step while the graph is walked. Each node that it meets gets the
// next local number and adds its operation and arguments to the signature.
type draft struct {
	*Step
	op, depth int
	signature []byte
	nodes     int32
	loops     uint64

	// The nodes behind the kernel's slots, in order.
	consts, uniforms, inputs, outputs, arrays, calls, sites []*ir.Node
	draws, checked                                          []*ir.Node

	rolled          *Block
	heavy, observes bool
	canFail         bool
	// Hoisting walks a step that precedes a block in turns with the block's own, so
	// they keep here the local numbers of the nodes that another has met since.
	precedesBlock bool
	displaced     map[*ir.Node]int32
}

// home says where a node has been met.
type home struct {
	// owner computes the node. It is nil for a supplied column, and for a cheap
	// uniform node, which each step computes for itself.
	owner *draft
	// column holds the node, or is NoSlot.
	column Slot
	// local is its number in the step that met it last, and owned that in its owner.
	met          *draft
	local, owned int32
}

// Tokens of a signature besides the operations.
const (
	tokenInput = 128 + iota
	tokenOutput
	tokenCheck
	tokenRolled
	tokenUniform
	tokenTable
	tokenSite
)

// cheapDepth bounds the uniform work that a step repeats. A longer chain is kept
// in a column, or a Go loop that extends it would take quadratic time.
const cheapDepth = 32

func (d *draft) note(token byte, values ...uint64) {
	d.signature = append(d.signature, token)
	for _, v := range values {
		d.signature = binary.AppendUvarint(d.signature, v)
	}
}

func (b *builder) check(d *draft, kind checkKind, n *ir.Node) {
	fault := n.Fault
	if kind == checkDraw {
		fault = n.Aux.(*trace.Site).Draw.Fault
	}
	if kind == checkFault && fault == nil {
		return
	}
	var value, status int32
	if kind != checkFault {
		value = b.visit(d, n)
	}
	if fault != nil {
		status = 1 + b.visit(d, fault)
		d.canFail = d.canFail || b.canFail
	}
	d.note(tokenCheck, uint64(kind), uint64(value), uint64(status))
	d.checks, d.checked = append(d.checks, checkInfo{kind, b.site}), append(d.checked, n, fault)
}

// columnOf returns a column that holds n once d has run.
func (b *builder) columnOf(d *draft, n *ir.Node) Slot {
	h := b.home(d, n)
	if h.column == NoSlot && h.owner == nil {
		return b.store(d, n)
	}
	return b.export(n, h)
}

// export returns the column of a node that has an owner or is supplied.
func (b *builder) export(n *ir.Node, h *home) Slot {
	if h.column == NoSlot {
		h.column = b.output(h.owner, n, h.owned)
	}
	return h.column
}

// store returns a new column that d fills with n.
func (b *builder) store(d *draft, n *ir.Node) Slot { return b.output(d, n, b.visit(d, n)) }

func (b *builder) output(d *draft, n *ir.Node, local int32) Slot {
	c := b.newColumn(n, d.op)
	d.note(tokenOutput, uint64(local))
	if n.Op != ir.OpStack {
		d.outputs, d.Out = append(d.outputs, n), append(d.Out, c)
		return c
	}
	for i, array := range d.arrays {
		if array == n {
			d.Arrays[i].Slot = c
		}
	}
	return c
}

// visit makes n available in d, and returns its local number.
func (b *builder) visit(d *draft, n *ir.Node) int32 {
	h := b.home(d, n)
	switch {
	case h.met == d:
		return h.local
	case h.owner == d:
		return h.owned
	}
	if local, ok := d.displaced[n]; ok {
		return local
	}
	if other := h.met; other != nil && (other.op > d.op || other.precedesBlock) {
		if other.displaced == nil {
			other.displaced = map[*ir.Node]int32{}
		}
		other.displaced[n] = h.local
	}
	if h.owner == nil && h.column == NoSlot {
		b.compute(d, n)
	} else {
		d.input(n, b.use(b.export(n, h), d.op))
	}
	h.met, h.local = d, d.nodes
	d.nodes++
	return h.local
}

// input has the step read n from column c.
func (d *draft) input(n *ir.Node, c Slot) {
	if isArray(n) {
		d.arrays, d.Arrays = append(d.arrays, n), append(d.Arrays, Array{Slot: c})
		d.note(tokenInput, 1)
	} else {
		d.inputs, d.In = append(d.inputs, n), append(d.In, c)
		d.note(tokenInput, 0)
	}
}

func isArray(n *ir.Node) bool {
	c, ok := n.Aux.(*trace.Column)
	return n.Op == ir.OpStack || ok && c.Array
}

// home returns the home of n, and computes n first if d is the first to need it.
func (b *builder) home(d *draft, n *ir.Node) *home {
	h := b.homes.Find(n)
	if h == nil {
		owner := b.ownerOf(d, n)
		d = cmp.Or(owner, d)
		b.compute(d, n)
		h = b.homes.Add(n)
		*h = home{owner: owner, column: NoSlot, met: d, local: d.nodes, owned: d.nodes}
		d.nodes++
	}
	return h
}

// ownerOf returns the owner of a node that d is the first to need. That may be an
// earlier step: the one that runs its loop or call, or the one before the blocks
// that it does not depend on.
func (b *builder) ownerOf(d *draft, n *ir.Node) *draft {
	scope := n.Scope()
	inLoop := scope != nil && scope.IsLoop()
	if !n.Varying && (n.Depth <= cheapDepth || inLoop) {
		return nil
	}
	if n.Op == ir.OpResult || n.Op == ir.OpStack {
		if h := b.homes.Find(n.Args[0]); h != nil {
			return h.owner
		}
	}
	for !inLoop && d.depth > 0 && b.blocks[d.depth-1].Scope != scope {
		d = b.blocks[d.depth-1].before
	}
	return d
}

// compute adds the operation of n to d.
func (b *builder) compute(d *draft, n *ir.Node) {
	switch n.Op {
	case ir.OpConst:
		b.constant(d, n, n.Imm)
	case ir.OpExtern:
		b.extern(d, n)
	default:
		b.operation(d, n)
	}
}

func (b *builder) constant(d *draft, n *ir.Node, bits uint64) {
	d.consts, d.Consts = append(d.consts, n), append(d.Consts, math.Float64frombits(bits))
	d.note(byte(ir.OpConst))
}

func (b *builder) extern(d *draft, n *ir.Node) {
	switch e := n.Aux.(type) {
	case *ir.Cause:
		b.constant(d, n, math.Float64bits(b.cause(e)))
	case *trace.Site:
		draw := b.visit(d, e.Draw)
		d.note(tokenSite, uint64(draw), uint64(e.Statement.Domain.Kind))
		d.Draws = true
		if e.Statement.Domain.Kind != trace.Opaque {
			d.sites = append(d.sites, n)
		}
	case *ir.Table, *trace.Data:
		d.arrays, d.Arrays = append(d.arrays, n), append(d.Arrays, Array{Table: e.(ir.Extern), Slot: NoSlot})
		d.note(tokenTable)
	case ir.Extern:
		d.uniforms, d.Uniforms = append(d.uniforms, n), append(d.Uniforms, e)
		d.note(tokenUniform)
	}
}

func (b *builder) cause(c *ir.Cause) float64 {
	i, known := b.causes[c]
	if !known {
		i = len(b.plan.causes)
		b.plan.causes, b.causes[c] = append(b.plan.causes, Cause{*c, b.site}), i
		b.canFail = b.canFail || c.Failure
	}
	return firstCause - float64(i)
}

func (b *builder) operation(d *draft, n *ir.Node) {
	var few [4]uint64
	args := few[:0]
	for _, arg := range n.Operands() {
		args = append(args, uint64(b.visit(d, arg)))
	}
	imm := n.Imm
	switch aux := n.Aux.(type) {
	case *ir.Function:
		d.signature = append(d.signature, aux.Name...)
		if imm = 0; aux.Draw {
			d.Draws, imm = true, n.Args[1].Imm // the draw's number picks its expansion
			d.draws = append(d.draws, n)
		}
	case *ir.Scope:
		imm = imm<<20 | b.loopNumber(d, aux)
	case *ir.Loop:
		d.heavy, imm = true, uint64(aux.Vars)<<21|b.loopNumber(d, aux.Scope)<<1
		if aux.Masked {
			imm |= 1
		}
	case *ir.GoFunc:
		d.heavy, d.calls, d.Funcs = true, append(d.calls, n), append(d.Funcs, aux)
	}
	if n.Op == ir.OpStack {
		b.plan.Stacks = true
		d.arrays, d.Arrays = append(d.arrays, n), append(d.Arrays, Array{Rows: n.Rows(), Slot: NoSlot})
	}
	d.note(byte(n.Op), imm, uint64(len(args)))
	d.note(0, args...)
}

// loopNumber tells the loops of a step apart, in a way that like steps share.
func (b *builder) loopNumber(d *draft, s *ir.Scope) uint64 {
	number, known := b.loops[s]
	if !known {
		number = d.loops
		b.loops[s] = number
		d.loops++
	}
	return number
}
