package plan

import (
	"slices"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/trace"
)

// stepStatements bounds the statements of a step, and so the size of a kernel.
const stepStatements = 64

// builder cuts statements into draft steps. Until finish, a Slot is the number of
// a column, which has one definition and is never reused.
type builder struct {
	plan    *Plan
	drafts  []*draft // by op; nil for an op that is no step
	open    *draft   // the step that takes the next statement
	blocks  []*openBlock
	homes   ir.Notes[home]
	causes  map[*ir.Cause]int
	loops   map[*ir.Scope]uint64
	columns []column
	site    string // the statement being added
	canFail bool   // a cause that is a failure has been met
}

type openBlock struct {
	*Block
	before *draft // computes what the block's iterations have in common
	whole  bool   // the body is one step
}

// column is a value that crosses from one op to another.
type column struct {
	node      *ir.Node
	def, last int
	outlives  bool // it is read in every iteration of the block that op last ends
}

// New returns the plan for t.
func New(t *trace.Trace) *Plan {
	outline := *t
	outline.Body = nil
	b := &builder{plan: &Plan{Trace: &outline, LastMove: -1}, causes: map[*ir.Cause]int{}, loops: map[*ir.Scope]uint64{}}
	b.plan.Ops, b.drafts = make([]Op, 0, len(t.Body)), make([]*draft, 0, len(t.Body))
	for _, leaf := range t.Given {
		b.plan.Given = append(b.plan.Given, b.supplied(leaf, -1))
	}
	b.statements(t.Body)
	b.finish()
	return b.plan
}

func (b *builder) op(op Op, d *draft) int {
	b.plan.Ops, b.drafts, b.open = append(b.plan.Ops, op), append(b.drafts, d), d
	return len(b.plan.Ops) - 1
}

// step returns the open step, opening one if need be.
func (b *builder) step() *draft {
	if b.open == nil {
		d := &draft{Step: &Step{}, depth: len(b.blocks)}
		if n := len(b.drafts); n > 0 && b.drafts[n-1] != nil { // it is often like the last
			last := b.drafts[n-1]
			d.signature = make([]byte, 0, len(last.signature)+1)
			d.consts, d.Consts = make([]*ir.Node, 0, len(last.consts)), make([]float64, 0, len(last.consts))
		}
		d.op = b.op(Op{Kind: RunStep, Step: d.Step}, d)
	}
	return b.open
}

// cut ends the open step, unless it must be the whole body of a block.
func (b *builder) cut() {
	if n := len(b.blocks); n == 0 || !b.blocks[n-1].whole {
		b.open = nil
	}
}

func (b *builder) statements(body []*trace.Statement) {
	for _, s := range body {
		b.site = s.Name
		switch s.Kind {
		case trace.Repeat:
			b.block(s.Block)
		case trace.Move:
			b.move(s.Move)
		default:
			b.statement(s)
		}
	}
}

func (b *builder) statement(s *trace.Statement) {
	// A loop or a Go call starts a step, so that it skips the lanes that are dead by then.
	if b.open != nil && (len(b.open.checks) >= stepStatements || b.heavy(s)) {
		b.cut()
	}
	d := b.step()
	if !d.observes || s.Kind == trace.Weigh {
		d.Site = s.Name
	}
	if s.Kind == trace.Weigh {
		d.observes = true
		b.check(d, checkWeight, s.LogProb)
		b.cut()
		return
	}
	record := Record{Variable: s.Variable}
	for _, n := range s.Values {
		switch {
		case s.Kind == trace.Sample:
			b.check(d, checkDraw, n)
		case s.AllowNaN || n.Op == ir.OpStack:
			b.check(d, checkFault, n)
		default:
			b.check(d, checkValue, n)
		}
		record.Slots = append(record.Slots, b.use(b.columnOf(d, n), d.op))
	}
	if s.LogProb != nil {
		b.check(d, checkPrior, s.LogProb)
	}
	d.Records = append(d.Records, record)
}

func (b *builder) heavy(s *trace.Statement) bool {
	return s.LogProb != nil && s.LogProb.Heavy || slices.ContainsFunc(s.Values, func(n *ir.Node) bool {
		site, isSite := n.Aux.(*trace.Site)
		return n.Heavy || isSite && site.Draw.Heavy
	})
}

func (b *builder) move(spec *trace.MoveSpec) {
	move := &Move{MoveSpec: spec}
	if spec.Proposal != nil {
		move.Plan = New(spec.Proposal)
	}
	b.plan.LastMove = b.op(Op{Kind: RunMove, Move: move}, nil)
}

func (b *builder) block(spec *trace.Block) {
	block := &openBlock{Block: &Block{Block: spec}, before: b.step()}
	block.whole = !slices.ContainsFunc(spec.Body, func(s *trace.Statement) bool {
		return s.Kind != trace.Weigh && s.Kind != trace.Record
	})
	b.site, block.before.precedesBlock = spec.Name(), true
	for _, n := range spec.First {
		b.check(block.before, checkFault, n)
		block.FirstSlots = append(block.FirstSlots, b.columnOf(block.before, n))
	}
	block.Begin = b.op(Op{Kind: BeginBlock, Block: block.Block}, nil)
	for k, leaf := range spec.Carry {
		b.use(block.FirstSlots[k], block.Begin)
		block.CarrySlots = append(block.CarrySlots, b.supplied(leaf, block.Begin))
	}

	b.blocks = append(b.blocks, block)
	b.statements(spec.Body)
	b.site = spec.Name()
	last := b.step()
	for _, n := range spec.Next {
		b.check(last, checkFault, n)
		if block.whole {
			block.NextSlots = append(block.NextSlots, b.store(last, n))
		} else {
			block.NextSlots = append(block.NextSlots, b.columnOf(last, n))
		}
	}
	if block.whole && !last.heavy && !last.Draws && (!spec.Plate || len(spec.Next) == 0) {
		block.Rolled, last.rolled = true, block.Block
		last.note(tokenRolled, uint64(len(spec.Carry)))
		for _, leaf := range spec.Carry {
			last.note(tokenRolled, uint64(b.visit(last, leaf)))
		}
		last.note(tokenRolled, uint64(b.visit(last, spec.Index)))
	}

	block.End = b.op(Op{Kind: EndBlock, Block: block.Block}, nil)
	for _, next := range block.NextSlots {
		b.use(next, block.End)
	}
	b.blocks = b.blocks[:len(b.blocks)-1]
	for _, leaf := range spec.Last {
		block.LastSlots = append(block.LastSlots, b.supplied(leaf, block.End))
	}
	if b.plan.LastMove > block.Begin {
		b.plan.LastMove = block.End
	}
}

func (b *builder) newColumn(n *ir.Node, def int) Slot {
	b.columns = append(b.columns, column{node: n, def: def, last: def})
	return Slot(len(b.columns) - 1)
}

// supplied gives a column to a leaf that op def fills.
func (b *builder) supplied(leaf *ir.Node, def int) Slot {
	c := b.newColumn(leaf, def)
	*b.homes.Add(leaf) = home{column: c}
	return c
}

// use notes that op reads c.
func (b *builder) use(c Slot, op int) Slot {
	b.columns[c].last = max(b.columns[c].last, op)
	return c
}
