package smc

import (
	"math"
	"sync/atomic"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/maths"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/proposal"
	"github.com/mote/mote/internal/random"
	"github.com/mote/mote/internal/resample"
)

// target is the distribution that a move keeps: the model from the origin to the
// machine's clock, with the chunk since start at a temperature.
type target struct {
	start       int
	temperature float64
}

// mover makes Metropolis-Hastings moves. It scores a proposal by replaying the model
// on it, so every value that depends on a site follows the site. What the replay
// draws afresh (opaque sites, a simulator's noise) is proposed from its prior, whose
// density cancels.
type mover struct {
	*engine
	candidate machine
	space     proposal.Space
	// scale is the step of the adaptive proposal; see proposal.Mixture.Propose.
	scale      float64
	start, now proposal.Probe
	accepted   atomic.Int64
	sweep      int
}

func (e *engine) moves() *mover {
	if e.mover == nil {
		e.mover = &mover{engine: e, scale: 1}
		e.mover.candidate = machine{env: &e.env, plan: e.plan, mode: plan.Replay, data: e.Data, keep: e.Keep}
	}
	return e.mover
}

// keys returns a source of the keys for one sweep.
func (v *mover) keys() func() uint64 {
	v.sweep++
	key, n := v.key(moveStream, v.sweep), uint64(0)
	return func() uint64 {
		n++
		return resample.Mix(key, n)
	}
}

// acceptKernel reads the log proposal ratio, the two parts of the current target
// and of the proposed one, and the mask of who has moved before. It stores the mask
// of who moves now, and of who has moved by now.
var acceptKernel = backend.NewSource(func() ir.Graph {
	temperature := ir.Param(0)
	gain := ir.FMA(temperature, ir.Load(4).Sub(ir.Load(2)), ir.Load(3).Sub(ir.Load(1))).Add(ir.Load(0))
	accept := maths.Log(random.Uniform(ir.Param(1), 0)).Lt(gain)
	return ir.Graph{Stores: []*ir.Node{accept, accept.Or(ir.Load(5))}, Sums: []*ir.Node{accept.And(ir.Const(1))}}
})

// try proposes values for all the sites, with the log of the reverse proposal
// density over the forward one, and returns the number of particles that accept. It
// writes into the machine's columns, which must be its own. It sets the lanes that
// accept in moved.
func (v *mover) try(t target, values []*lanes.Column, logRatio *lanes.Column, moved **lanes.Column, key func() uint64) (int, error) {
	r, m, c := v.runner, &v.machine, &v.candidate
	v.assign(&c.state, &v.origin.state)
	c.given, c.seed = values, key()
	c.replay(t.start)
	c.closeChunk()
	current, proposed := lanes.Flat, lanes.Flat
	if t.temperature > 0 {
		c.weight = lanes.Flat
		c.replay(m.clock)
		current, proposed = m.weight, c.weight
	}
	if r.Err() != nil {
		return 0, r.Err()
	}

	call := r.Queue(acceptKernel)
	call.Params = append(call.Params, t.temperature, math.Float64frombits(key()))
	call.In = append(call.In, logRatio, m.prior, current, c.prior, proposed, *moved)
	call.Out, call.Then = append(call.Out, lanes.Local, r.Column()), v.adopt
	r.Replace(moved, call.Out[1])
	v.held = c.appendColumns(m.appendColumns(v.held[:0]))
	for i, held := range v.held[:len(v.held)/2] {
		if to, from := *held, *v.held[len(v.held)/2+i]; to != from && to.Moved == nil {
			to.Moved = from
			call.In, call.Out = append(call.In, from), append(call.Out, to)
		}
	}
	for _, to := range call.Out[acceptOutputs:] {
		to.Moved = nil
	}
	v.accepted.Store(0)
	err := r.Flush()
	v.drop(&c.state)
	return int(v.accepted.Load()), err
}

const acceptInputs, acceptOutputs = 6, 2

// adopt follows acceptKernel. In the lanes that accept, it copies each of the call's
// further inputs to the matching further output.
func (v *mover) adopt(b *lanes.Block, c *lanes.Call) error {
	v.accepted.Add(int64(b.Total(0).Sum()))
	accept := b.Of(lanes.Local)
	for i, to := range c.Out[acceptOutputs:] {
		for row := range to.Rows {
			out := b.Row(to, row)
			ir.Apply(ir.OpSelect, 0, out, accept, b.Row(c.In[acceptInputs+i], row), out)
		}
	}
	return nil
}

// tally adds a sweep over some particles to the statistics.
func (v *mover) tally(accepted, particles int) {
	v.stats.Sweeps++
	v.stats.Accepted += float64(accepted)
	v.stats.Proposed += float64(particles)
}

// chosen returns the machine's sites at the given places, for a proposal.
func (v *mover) chosen(places []int) (sites []proposal.Site) {
	for i := 0; i < len(places); {
		s := v.machine.sites[places[i]].statement
		site := proposal.Site{Domain: s.Domain}
		for _, place := range places[i:][:len(s.Values)] {
			site.Columns = append(site.Columns, v.machine.sites[place].column)
		}
		sites, i = append(sites, site), i+len(s.Values)
	}
	return sites
}

// step makes one move of the sites at the given places to proposed values, whose
// references it takes over.
func (v *mover) step(t target, places []int, proposed []*lanes.Column, logRatio *lanes.Column, moved **lanes.Column, key func() uint64) (int, error) {
	values := make([]*lanes.Column, len(v.machine.sites))
	for i, s := range v.machine.sites {
		values[i] = s.column
	}
	for k, place := range places {
		values[place] = proposed[k]
	}
	accepted, err := v.try(t, values, logRatio, moved, key)
	v.runner.ReleaseAll(proposed)
	v.runner.Release(logRatio)
	return accepted, err
}
