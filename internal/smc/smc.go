// Package smc is the sequential Monte Carlo engine.
//
// It runs a plan in segments: some draws and the observations after them, up to the
// barrier where the next draw begins. There it measures the weights, and resamples
// if too few are effective. A segment that leaves the particles collapsed is run
// again with tempering and Metropolis moves; see rescue.go.
package smc

import (
	"context"
	"errors"
	"slices"

	"github.com/mote/mote/internal/kernel"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/resample"
	"github.com/mote/mote/internal/result"
)

// Errors of a run.
var (
	ErrInvalid    = errors.New("invalid value")
	ErrImpossible = errors.New("impossible observation")
	ErrCollapse   = errors.New("the particles collapsed")
)

// Keep says what to keep of a variable in a scan, besides its last value.
type Keep uint8

// What can be kept.
const (
	KeepPath Keep = 1 << iota
	KeepMarginals
)

// Config is a checked set of options for one run.
type Config struct {
	lanes.Config
	Particles int
	Seed      uint64
	Scheme    resample.Scheme
	// Threshold is the share of Particles below which the ESS calls for resampling.
	Threshold float64
	// Data and Keep go by the trace's Data and Variables. Keep may be nil.
	Data [][]float64
	Keep []Keep
	// Given holds the rows of each of the trace's Given.
	Given [][][]float64
	// LogWeights, if not nil, are those that the particles start with.
	LogWeights []float64
	// Sweeps is the budget of a rescue; 0 means no rescue. ChainLength, if
	// positive, makes rescues waste-free.
	Sweeps, ChainLength int
	Progress            func(Progress)
}

// Progress describes a run that is under way.
type Progress struct {
	Done, ESS, Temperature float64
	Site                   string
}

// engine is one run.
type engine struct {
	env
	Config
	plan      *plan.Plan
	given     []*lanes.Column
	ticks     float64
	machine   machine
	inspector inspector
	meter     *meter
	resampler resample.Resampler
	gatherer  gatherer
	mover     *mover

	// origin is where a rescue or a move replays the model from.
	origin snapshot
	course
	rescuer
}

// course is what a run has accumulated since its start.
type course struct {
	// weight holds the log weights between segments.
	weight    *lanes.Column
	evidence  evidence
	archive   archive
	marginals []marginal
	genealogy genealogy
	// statics is the lineage since the static sites were last diverse.
	statics resample.Lineage
	stats   result.Stats
}

// The independent streams of a run's seed.
const (
	modelStream = iota
	resampleStream
	moveStream
	resultStream
)

func (e *engine) key(stream, n int) uint64 {
	return resample.Mix(resample.Mix(e.Seed, uint64(stream)), uint64(n))
}

// Run runs p. With an ErrCollapse it also returns the result.
func Run(ctx context.Context, p *plan.Plan, config Config) (*result.Result, error) {
	if config.Keep == nil {
		config.Keep = make([]Keep, len(p.Trace.Variables))
	}
	e := &engine{Config: config, plan: p}
	e.runner = lanes.NewRunner(ctx, config.Config, config.Particles, blockSize(p, config.Particles))
	defer e.runner.Close()
	e.machine = machine{env: &e.env, plan: p, seed: e.key(modelStream, 0), data: config.Data, keep: config.Keep, inspect: e.inspector.inspect}
	if err := e.estimate(); err != nil {
		return nil, err
	}
	e.inspector.plan, e.inspector.deaths = p, make([]death, e.runner.Blocks())
	e.meter = newMeter(&e.env)
	for _, rows := range config.Given {
		e.given = append(e.given, e.load(rows, 0))
	}
	e.restart()
	if err := e.run(); err != nil {
		return nil, err
	}
	return e.result(), e.collapse
}

// blockSize depends on the model and the particles alone, since sums follow it.
// Dear particles come in small blocks, so that few of them still fill every core.
func blockSize(p *plan.Plan, n int) int {
	const spread = 64
	size := lanes.MaxBlock / 2
	if p.Heavy {
		size = kernel.Align
	}
	for size < lanes.MaxBlock && size*spread < n && !p.Stacks {
		size *= 2
	}
	return size
}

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

// load returns a column with the given rows, and pad in its padding.
func (x *env) load(rows [][]float64, pad float64) *lanes.Column {
	c := x.runner.Wide(max(len(rows), 1))
	for row := 0; row < len(rows) && c.Data != nil; row++ {
		data := x.runner.Row(c, row)
		for i := copy(data, rows[row]); i < len(data); i++ {
			data[i] = pad
		}
	}
	return c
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
