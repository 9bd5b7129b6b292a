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
	// Data and Keep go by the trace's Data and Variables.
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
