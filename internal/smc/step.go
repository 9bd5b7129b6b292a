package smc

import (
	"math"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/resample"
	"github.com/mote/mote/internal/trace"
)

// The Tags of a step's call.
const (
	tagOp = iota
	tagClock
	tagIteration // of the innermost open block, or -1
)

// step queues one step, which for a rolled block covers a range of iterations.
func (m *machine) step(s *plan.Step, limit int) {
	if s.Shape != nil {
		m.call(s, limit)
	}
	m.weighed = m.weighed || s.Weighs
	m.drewState = m.drewState || s.Transient
	if s.Weighs {
		m.site, m.iteration = s.Site, m.innermost()
	}
	for _, r := range s.Records {
		m.record(r, s.Transient)
	}
}

// innermost returns the iteration of the innermost open block, or -1.
func (m *machine) innermost() int {
	if len(m.frames) == 0 {
		return -1
	}
	return m.frames[len(m.frames)-1].t
}

func (m *machine) call(s *plan.Step, limit int) {
	r, mode := m.runner, m.mode
	if s.Weighs && s.Shape.Sites == 0 {
		mode = plan.Plain // it has no prior to score
	}
	c := r.Queue(nil)
	if r.Err() == nil {
		if c.Kernel = r.Kernel(s.Shape.Modes[mode]); c.Kernel == nil && s.Site != "" {
			r.Blame(s.Site)
		}
	}
	c.Funcs, c.Then, c.Tags = s.Funcs, m.inspect, [3]int{m.pc, m.clock, m.innermost()}
	iterations := 1
	if rolled(m.plan, m.pc) {
		iterations = m.span(s, limit)
		c.Params = append(c.Params, float64(iterations), float64(m.innermost()))
	}
	c.Params = append(c.Params, s.Consts...)
	for _, e := range s.Uniforms {
		c.Params = append(c.Params, m.uniform(e))
	}
	m.bindArrays(c, s)

	for _, slot := range s.In {
		c.In = append(c.In, m.slots[slot])
	}
	c.In = append(c.In, m.weight)
	if mode != plan.Plain {
		c.In = append(c.In, m.prior)
	}
	if mode == plan.Replay {
		c.In = append(c.In, m.given[len(m.sites):][:s.Shape.Sites]...)
	} else {
		for _, noise := range s.Shape.Noise {
			key := resample.Mix(math.Float64bits(m.uniform(s.Uniforms[noise.Key])), noise.Number)
			c.Noise = append(c.Noise, lanes.Noise{Kernel: r.Kernel(noise.Source), Key: key})
		}
	}

	// Every output is taken before any column is released, so none overlaps an input.
	for range s.Out {
		c.Out = append(c.Out, r.Column())
	}
	c.Out = append(c.Out, lanes.Local)
	weight, prior := m.weight.Retain(), m.prior.Retain()
	if s.Weighs || mode != plan.Plain {
		c.Out = append(c.Out, m.renew(&m.weight))
	}
	if mode != plan.Plain {
		c.Out = append(c.Out, m.renew(&m.prior))
	}
	r.Release(weight)
	r.Release(prior)
	for k, slot := range s.Out {
		m.set(slot, c.Out[k])
	}

	if iterations > 1 {
		m.frames[len(m.frames)-1].t += iterations - 1
		m.clock += 2 * (iterations - 1)
	}
}

// renew puts a new column in the place of *held, and returns it.
func (x *env) renew(held **lanes.Column) *lanes.Column {
	x.runner.Replace(held, x.runner.Column())
	return *held
}

// rolled reports whether the step at op is the body of a rolled block.
func rolled(p *plan.Plan, op int) bool {
	return op > 0 && p.Ops[op-1].Kind == plan.BeginBlock && p.Ops[op-1].Block.Rolled
}

// span returns how many iterations of a rolled block one call can cover. Each
// takes two ticks of the clock, and one that records anything runs alone.
func (m *machine) span(s *plan.Step, limit int) int {
	f := m.frames[len(m.frames)-1]
	n := min(f.n-f.t, 1+(limit-m.clock)/2)
	for _, r := range s.Records {
		if f.plate || m.keep[r.Variable.Index] != 0 {
			return 1
		}
		n = max(1, min(n, f.n-f.t-1))
	}
	return n
}

func (m *machine) bindArrays(c *lanes.Call, s *plan.Step) {
	for _, a := range s.Arrays {
		var bound lanes.Array
		switch {
		case a.Table != nil:
			bound.Table = m.table(a.Table)
		case a.Rows == nil:
			bound.Column = m.slots[a.Slot]
		case a.Slot == plan.NoSlot:
			bound.Rows = max(1, int(m.number(a.Rows)))
			m.runner.ReserveWorking(bound.Rows * len(s.Arrays))
		default:
			rows := int(m.number(a.Rows))
			bound.Column = m.runner.Wide(max(1, rows))
			bound.Column.Empty = rows == 0
			m.set(a.Slot, bound.Column)
		}
		c.Arrays = append(c.Arrays, bound)
	}
}

// record holds on to the columns of a variable, if the result or a move needs them.
// A scan's variable keeps only its last iteration by default, and a plate's all.
func (m *machine) record(r plan.Record, transient bool) {
	v, final := r.Variable, true
	for _, f := range m.frames {
		final = final && (f.plate || f.t == f.n-1)
	}
	movable := v.Sample != nil && v.Sample.Domain.Kind != trace.Opaque
	for k, slot := range r.Slots {
		c := m.slots[slot]
		if final || m.keep[v.Index]&KeepPath != 0 {
			m.records = append(m.records, record{v, c.Retain(), k == 0, final})
		}
		if m.keep[v.Index]&KeepMarginals != 0 {
			m.marks = append(m.marks, record{v, c.Retain(), k == 0, false})
		}
		if movable && m.mode != plan.Plain {
			m.sites = append(m.sites, site{v.Sample, c.Retain()})
		}
	}
	switch {
	case v.Sample != nil && transient:
		m.states += len(r.Slots)
	case v.Sample != nil:
		m.parameters += len(r.Slots)
	}
}
