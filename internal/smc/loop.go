package smc

import (
	"slices"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/result"
)

func (e *engine) run() error {
	for {
		stop, err := e.segment()
		if err != nil {
			return err
		}
		if rewound, err := e.judge(); err != nil {
			return err
		} else if rewound {
			continue
		}
		e.report(1)
		if stop == atEnd {
			return nil
		}
		if err := e.pass(stop); err != nil {
			return err
		}
	}
}

// segment runs the model to its next stop, and measures the weights.
func (e *engine) segment() (stop, error) {
	m := &e.machine
	if m.mode != plan.Plain {
		return e.trackedSegment()
	}
	m.weight, e.weight = e.weight, nil
	stop := m.advance(noLimit)
	m.weight, e.weight = nil, m.weight
	if stop == atEnd && e.stats.Resamplings == 0 {
		return stop, e.meter.sums(e.weight)
	}
	return stop, e.measure()
}

func (e *engine) measure() error { return e.meter.measure(e.weight) }

// pass does what a stop calls for, and moves the machine past it.
func (e *engine) pass(stop stop) error {
	m := &e.machine
	if stop == atMark {
		e.takeMarginals()
		return nil
	}
	if m.mode != plan.Plain && !e.tracking() {
		e.untrack()
	}
	if m.mode == plan.Plain {
		e.archive.add(m.records)
		m.records = m.records[:0]
		e.drop(&e.origin.state)
	}
	low := e.meter.ess < e.Threshold*float64(e.Particles) || e.Threshold == 1
	if m.weighed {
		e.log(low)
	}
	if m.weighed && low {
		if err := e.resample(); err != nil {
			return err
		}
	}
	m.weighed, m.drewState = false, false
	if stop == atMove {
		if err := e.explicitMove(e.plan.Ops[m.pc].Move); err != nil {
			return err
		}
		m.execute(noLimit)
	}
	if m.mode == plan.Plain {
		e.save(&e.origin)
	}
	return nil
}

// log adds the weights that were last measured to the history.
func (e *engine) log(resampled bool) {
	e.stats.History = append(e.stats.History, result.Step{Site: e.machine.site, ESS: e.meter.ess, Resampled: resampled})
}

func (e *engine) takeMarginals() {
	due := e.machine.dueMarks()
	for _, mark := range due {
		mark.column.Retain()
	}
	e.marginals = append(e.marginals, marginal{slices.Clone(due), e.weight.Retain(), e.meter.keep(e.weight, e.Config.Config)})
	e.machine.dropMarks()
}

// resample replaces the measured weights with equal ones.
func (e *engine) resample() error {
	s := &e.resampler
	if err := s.Draw(e.runner, e.Scheme, e.meter.weights, e.Particles, e.key(resampleStream, e.stats.Resamplings)); err != nil {
		return err
	}
	e.stats.Resamplings++
	e.evidence = e.evidence.times(e.meter)
	e.runner.Replace(&e.weight, lanes.Flat)
	e.genealogy.renew(e.meter)
	e.descend(s.Ends, s.Independent)
	return e.gather(s.Ancestors)
}

// descend extends every lineage by one generation.
func (e *engine) descend(offspring []int32, independent int) {
	e.genealogy.advance(offspring, independent)
	e.archive.advance(offspring)
	if e.window {
		e.entrants.Advance(offspring)
	}
	if site, _ := e.static(); site == "" {
		e.statics.Reset()
	} else {
		e.statics.Advance(offspring)
	}
}

// gather replaces each live column with that of the given ancestors.
func (e *engine) gather(ancestors []int32) error {
	e.held = e.origin.appendColumns(e.machine.appendColumns(e.held[:0]))
	return e.gatherer.gather(e.runner, e.held, ancestors)
}

func (e *engine) report(temperature float64) {
	if e.Progress == nil {
		return
	}
	done := min(float64(e.machine.clock)/e.ticks, 1)
	if e.machine.pc == len(e.plan.Ops) {
		done = 1
	}
	e.Progress(Progress{Done: done, ESS: e.meter.ess, Temperature: temperature, Site: e.machine.site})
}
