package smc

import (
	"fmt"
	"math"
	"slices"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/resample"
	"github.com/mote/mote/internal/result"
	"github.com/mote/mote/internal/trace"
)

// A healthy run keeps only a snapshot of the start of its segment. When a segment
// collapses, the engine goes back and runs on in tracked mode, in which it keeps
// every site since an origin, so that a move can replay the model from there:
//
//   - A full rescue starts the model again, and moves all its sites.
//   - A window rescue starts the segment again, and moves only what that draws. It
//     is for the states of a filter, whose steps must not grow dearer.

const (
	// MaxMoved bounds the elements that one move changes.
	MaxMoved = 128
	// maxMovedStates bounds the states of a filter in a full rescue. A path that is
	// longer pins the parameters, and the moves would not mix.
	maxMovedStates = 16
	// particlesEach is how many particles a rescue needs for each element.
	particlesEach = 10
)

// rescuer is what the engine remembers across rewinds.
type rescuer struct {
	// Until the clock reaches horizon, observations are tempered. The last full
	// rescue went up to fullHorizon, twice as far as its collapse, so that restarts
	// cost little in all. The last collapse was at troubleAt.
	horizon, fullHorizon, troubleAt int
	window                          bool
	// entrants is the lineage since the start of a window.
	entrants resample.Lineage
	// collapse is why rescue was given up.
	collapse error
	// sweeps counts those of the present rescue.
	sweeps int
}

// snapshot is a state, and what to forget on going back to it.
type snapshot struct {
	state
	failures           []result.Failure
	history, marginals int
}

func (e *engine) floor() float64 { return result.Floor(e.Particles) }

// filtering reports that the present rescue is of one step of a filter.
func (e *engine) filtering() bool { return e.window && e.machine.drewState }

func (e *engine) tracking() bool {
	return e.machine.clock < e.horizon || e.machine.pc <= e.plan.LastMove
}

// static names a static site that the last op or the next holds, and reports
// whether the next does.
func (e *engine) static() (site string, lasts bool) {
	switch pc, ops := e.machine.pc, e.plan.Ops; {
	case pc < len(ops) && ops[pc].Static != "":
		return ops[pc].Static, true
	case pc > 0:
		return ops[pc-1].Static, false
	}
	return "", false
}

func (e *engine) save(s *snapshot) {
	m := &e.machine
	m.weight = e.weight
	e.assign(&s.state, &m.state)
	m.weight = nil
	s.failures = append(s.failures[:0], e.inspector.failures...)
	s.history, s.marginals = len(e.stats.History), len(e.marginals)
}

// restore undoes all since s was saved. There must have been no resampling.
func (e *engine) restore(s *snapshot) {
	m := &e.machine
	e.assign(&m.state, &s.state)
	e.runner.Replace(&e.weight, m.weight)
	m.weight = nil
	e.inspector.failures = append(e.inspector.failures[:0], s.failures...)
	clear(e.inspector.deaths)
	e.stats.History = e.stats.History[:s.history]
	e.dropMarginals(s.marginals)
}

func (e *engine) dropMarginals(keep int) {
	for _, marginal := range e.marginals[keep:] {
		for _, record := range marginal.records {
			e.runner.Release(record.column)
		}
		e.runner.Release(marginal.logWeights)
	}
	e.marginals = slices.Delete(e.marginals, keep, len(e.marginals))
}

// restart goes back to the beginning of the model.
func (e *engine) restart() {
	e.archive.clear(e.runner)
	e.dropMarginals(0)
	e.runner.Release(e.weight)
	e.course = course{weight: lanes.Flat, evidence: evidence{mantissa: 1}}
	if e.LogWeights != nil {
		e.weight = e.load([][]float64{e.LogWeights}, math.Inf(-1))
	}
	e.inspector.failures = nil
	clear(e.inspector.deaths)
	m := &e.machine
	m.start(e.given)
	m.mode, m.weight, e.window = plan.Plain, nil, false
	e.save(&e.origin)
	if e.tracking() {
		e.track()
	}
}

// track enters tracked mode. The machine must be at the origin.
func (e *engine) track() {
	m := &e.machine
	m.mode, m.prior = plan.Scored, lanes.Flat
	e.origin.prior = lanes.Flat
	e.runner.Replace(&e.origin.weight, lanes.Flat)
}

func (e *engine) untrack() {
	m := &e.machine
	for _, s := range m.sites {
		e.runner.Release(s.column)
	}
	e.runner.Replace(&m.prior, nil)
	m.mode, m.sites, e.window = plan.Plain, m.sites[:0], false
}

// judge looks at the measured weights, and reports whether it has gone back to
// rescue them.
func (e *engine) judge() (rewound bool, err error) {
	m, ess := &e.machine, e.meter.ess
	thinned, effective := e.thinned()
	if thinned != "" {
		e.stats.Thinned = thinned
	}
	// A window cannot move the states before it. If few of them fit, no error is due,
	// since the filter forgets them, but the verdict must say so.
	if e.window && m.clock == e.horizon && ess > 0 && e.meter.concentration(&e.entrants)*e.floor() > 1 {
		e.stats.Strained = append(e.stats.Strained, result.Place{Site: m.site, Iteration: m.iteration})
	}
	scarce := ess < e.floor()
	if m.drewState {
		scarce = ess < min(max(float64(e.Particles)/100, 2), e.floor())
	}
	drawn := m.parameters + m.states
	switch {
	case e.Sweeps == 0 || e.collapse != nil || thinned == "" && !scarce:
	case (thinned != "" || !m.drewState || e.origin.clock == 0) && e.movable() && m.clock > e.fullHorizon:
		e.horizon, e.fullHorizon, e.troubleAt, e.sweeps = 2*m.clock, 2*m.clock, m.clock, 0
		e.restart()
		return true, nil
	case thinned != "" && ess > 0:
		e.giveUp(thinned, "only %.0f of its values have effective descendants, and %d parameters with %d latent states are too many to move: "+
			"use more particles, or sum the states out", effective, m.parameters, m.states)
	case m.mode == plan.Plain && drawn-e.origin.parameters-e.origin.states <= e.capacity(m.drewState):
		e.horizon, e.troubleAt, e.window, e.sweeps = m.clock, m.clock, true, 0
		e.entrants.Reset()
		e.restore(&e.origin)
		e.track()
		return true, nil
	case ess > 0 && (!m.drewState || m.mode == plan.Plain):
		e.giveUp(m.site, "the ESS is %.1f, and a rescue cannot move a model of dimension %d (it moves at most %d, and needs %d particles for each, plus %[4]d): "+
			"use more particles, or a smaller model", ess, drawn, MaxMoved, particlesEach)
	}
	if ess == 0 {
		return false, e.inspector.impossible()
	}
	return false, nil
}

// capacity returns how many numbers a rescue can move. With too few particles for
// each, the cloud loses a dimension, and then seems to mix while it is wrong. A
// filter's state is drawn anew in the next step, so it comes to no lasting harm.
func (e *engine) capacity(state bool) int {
	if state {
		return MaxMoved
	}
	return min(MaxMoved, e.Particles/particlesEach-1)
}

// thinned names a static site whose values have too few effective descendants, and
// counts those. Between resamplings the count can fall only by half, so it is not taken.
func (e *engine) thinned() (site string, effective float64) {
	site, lasts := e.static()
	if site == "" || lasts && e.meter.ess >= float64(e.Particles)/2 {
		return "", 0
	}
	if e.meter.ess > 0 {
		effective = 1 / e.meter.concentration(&e.statics)
	}
	if effective >= e.floor() {
		return "", 0
	}
	return site, effective
}

// movable reports whether a move can cover all that has been drawn since the origin.
func (e *engine) movable() bool {
	m := &e.machine
	return m.parameters+m.states <= e.capacity(false) && (m.states <= maxMovedStates || e.origin.clock == 0 && e.stats.Resamplings == 0)
}

// giveUp ends all rescue, and lets the run finish as plain SMC.
func (e *engine) giveUp(site, format string, args ...any) {
	e.collapse, e.horizon = trace.SiteError(ErrCollapse, site, fmt.Errorf(format, args...)), 0
}
