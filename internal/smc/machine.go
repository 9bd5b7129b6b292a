package smc

import (
	"errors"
	"math"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/resample"
	"github.com/mote/mote/internal/trace"
)

// env is what the machines of one run share.
type env struct {
	runner  *lanes.Runner
	held    []**lanes.Column // scratch
	nothing state
}

// machine walks a plan, and queues each step on the runner.
type machine struct {
	*env
	state
	plan *plan.Plan
	mode plan.Mode
	seed uint64
	data [][]float64
	keep []Keep
	// given holds, under Replay, the values of the sites in order.
	given []*lanes.Column
	// inspect looks at the outcome of each step, unless it is nil.
	inspect func(*lanes.Block, *lanes.Call) error
	// site names the last observation, which was in that iteration of its block, or -1.
	site      string
	iteration int
}

// stop is why a machine has paused.
type stop int

const (
	atLimit   stop = iota // its clock has reached the limit
	atBarrier             // it is about to draw after an observation
	atMark                // an iteration with marks is over
	atMove
	atEnd
)

const noLimit, pollEvery = math.MaxInt, 1024

// start puts the machine at the beginning of its plan.
func (m *machine) start(given []*lanes.Column) {
	m.assign(&m.state, &state{slots: make([]*lanes.Column, m.plan.Slots), weight: lanes.Flat})
	for i, c := range given {
		m.set(m.plan.Given[i], c.Retain())
	}
}

// advance runs ops until there is a reason to stop.
func (m *machine) advance(limit int) stop {
	for m.runner.Err() == nil && m.pc < len(m.plan.Ops) {
		switch op := &m.plan.Ops[m.pc]; {
		case op.Kind == plan.RunStep && op.Step.Draws && m.weighed:
			return atBarrier
		case op.Kind == plan.EndBlock && len(m.dueMarks()) > 0:
			return atMark
		case op.Kind == plan.RunMove:
			return atMove
		case m.clock == limit:
			return atLimit
		}
		m.execute(limit)
	}
	return atEnd
}

// replay runs ops up to a time on the clock, past every other reason to stop.
func (m *machine) replay(limit int) {
	for m.runner.Err() == nil && m.clock < limit {
		m.execute(limit)
	}
}

func (m *machine) execute(limit int) {
	op := &m.plan.Ops[m.pc]
	m.clock++
	switch op.Kind {
	case plan.RunStep:
		m.step(op.Step, limit)
	case plan.BeginBlock:
		m.begin(op)
		return
	case plan.EndBlock:
		m.end(op)
		return
	}
	m.free(op.Free)
	m.pc++
}

func (m *machine) set(slot plan.Slot, c *lanes.Column) { m.runner.Replace(&m.slots[slot], c) }

func (m *machine) free(slots []plan.Slot) {
	for _, slot := range slots {
		m.set(slot, nil)
	}
}

// move fills the slots to from the slots from, all at once, and frees spent between.
// With nowhere to go, as in a plate, the columns stay in rows.
func (m *machine) move(to, from, spent []plan.Slot) {
	base := len(m.rows)
	for _, slot := range from {
		m.rows = append(m.rows, m.slots[slot].Retain())
	}
	m.free(spent)
	for k, slot := range to {
		m.set(slot, m.rows[base+k])
	}
	if len(to) > 0 {
		m.rows = m.rows[:base]
	}
}

func (m *machine) begin(op *plan.Op) {
	b := op.Block
	m.frames = append(m.frames, frame{n: m.count(b.Count, b.Name), firstRow: len(m.rows), plate: b.Plate})
	m.move(b.CarrySlots, b.FirstSlots, op.Free)
	m.pc++
	if m.frames[len(m.frames)-1].n == 0 {
		m.leave(b)
	}
}

func (m *machine) end(op *plan.Op) {
	b, f := op.Block, &m.frames[len(m.frames)-1]
	m.dropMarks()
	m.move(b.CarrySlots, b.NextSlots, b.Spent)
	if f.t++; f.t < f.n {
		m.pc = b.Begin + 1
		if f.t%pollEvery == 0 { // a body may queue no work at all
			m.runner.Poll()
		}
		return
	}
	m.leave(b)
}

// leave hands the results of a block to the ops after it.
func (m *machine) leave(b *plan.Block) {
	f := m.frames[len(m.frames)-1]
	m.frames = m.frames[:len(m.frames)-1]
	if b.Plate {
		m.stackRows(b, f)
	} else {
		m.move(b.LastSlots, b.CarrySlots, b.CarrySlots)
	}
	m.free(m.plan.Ops[b.End].Free)
	m.pc = b.End + 1
}

// stackRows turns the rows that a plate has returned into its arrays.
func (m *machine) stackRows(b *plan.Block, f frame) {
	r := m.runner
	for k, slot := range b.LastSlots {
		array := r.Wide(max(f.n, 1))
		array.Empty = f.n == 0
		call := r.Queue(nil)
		for t := range f.n {
			call.In = append(call.In, m.rows[f.firstRow+t*len(b.LastSlots)+k])
		}
		call.Out, call.Then = append(call.Out, array), func(b *lanes.Block, c *lanes.Call) error {
			clear(b.Of(c.Out[0]))
			for t, row := range c.In {
				copy(b.Row(c.Out[0], t), b.Of(row))
			}
			return nil
		}
		m.set(slot, array)
	}
	for _, row := range m.rows[f.firstRow:] {
		r.Release(row)
	}
	m.rows = m.rows[:f.firstRow]
}

// dueMarks returns the marks of the innermost open block.
func (m *machine) dueMarks() []record {
	i := len(m.marks)
	for i > 0 && len(m.marks[i-1].variable.Within) == len(m.frames) {
		i--
	}
	return m.marks[i:]
}

func (m *machine) dropMarks() {
	due := m.dueMarks()
	for _, mark := range due {
		m.runner.Release(mark.column)
	}
	m.marks = m.marks[:len(m.marks)-len(due)]
}

// uniform returns the present value of a leaf that all particles share.
func (m *machine) uniform(e ir.Extern) float64 {
	switch e := e.(type) {
	case *trace.Index:
		return float64(m.frames[e.Depth].t)
	case *trace.Length:
		return float64(len(m.data[e.Index]))
	case *trace.Key:
		key := resample.Mix(m.seed, uint64(e.ID))
		for _, f := range m.frames[:e.Depth] {
			key = resample.Mix(key, uint64(f.t))
		}
		return math.Float64frombits(key)
	}
	return 1 // a cause, whose code only has to be positive
}

func (m *machine) table(e ir.Extern) []float64 {
	if data, ok := e.(*trace.Data); ok {
		return m.data[data.Index]
	}
	return e.(*ir.Table).Data
}

// number evaluates, on the host, a node that all particles share.
func (m *machine) number(n *ir.Node) float64 {
	if x, ok := n.Float(); ok {
		return x
	}
	var r *ir.Rewriter
	r = ir.NewRewriter(func(n *ir.Node) *ir.Node {
		switch n.Op {
		case ir.OpExtern:
			return ir.Const(m.uniform(n.Aux.(ir.Extern)))
		case ir.OpTableAt:
			table, row := m.table(n.Args[0].Aux.(ir.Extern)), int(r.Node(n.Args[1]).Imm&math.MaxInt32)
			if row >= len(table) {
				return ir.Const(0)
			}
			return ir.Const(table[row])
		}
		return nil
	})
	x, _ := r.Node(n).Float()
	return x
}

// count evaluates the count of the block that name returns the name of.
func (m *machine) count(n *ir.Node, name func() string) int {
	x := m.number(n)
	if x < 0 || x > ir.MaxIterations || x != math.Floor(x) || n.Fault != nil && m.number(n.Fault) != 0 {
		m.runner.Fail(trace.SiteError(ErrInvalid, name(), errors.New("the count of its Scan or Plate is not a whole number from 0 to 2^31-1, or reads past the end of its data")))
		return 0
	}
	return int(x)
}
