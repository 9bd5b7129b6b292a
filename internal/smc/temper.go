package smc

import (
	"math"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/lanes"
)

// In tracked mode observations come in chunks. The machine's prior column holds the
// log density of all before the chunk, and its weight column the chunk's log
// likelihood, so the target is prior + temperature * weight.

// addKernel stores its first column plus a multiple of the second.
var addKernel = backend.NewSource(func() ir.Graph {
	return ir.Graph{Stores: []*ir.Node{ir.FMA(ir.Param(0), ir.Load(1), ir.Load(0))}}
})

// aliveKernel stores 0 for the living and -Inf for the dead.
var aliveKernel = backend.NewSource(func() ir.Graph {
	return ir.Graph{Stores: []*ir.Node{ir.Load(0).And(ir.Load(0).Eq(ir.Const(math.Inf(-1))))}}
})

// apply queues a kernel with one output, and returns that.
func (x *env) apply(k *backend.Source, param float64, in ...*lanes.Column) *lanes.Column {
	c := x.runner.Queue(k)
	c.Params, c.In, c.Out = append(c.Params, param), append(c.In, in...), append(c.Out, x.runner.Column())
	return c.Out[0]
}

// closeChunk adds the chunk's log likelihood to all that came before.
func (m *machine) closeChunk() {
	m.runner.Replace(&m.prior, m.apply(addKernel, 1, m.prior, m.weight))
	m.runner.Replace(&m.weight, nil)
}

// trackedSegment is segment in tracked mode. Each chunk is as long as all before
// it, so the moves, which replay everything, cost O(T) in all.
func (e *engine) trackedSegment() (stop, error) {
	m := &e.machine
	var before snapshot
	defer e.drop(&before.state)
	for length := m.clock - e.origin.clock; ; {
		start, limit := m.clock, noLimit
		rescuing := start < e.horizon
		if rescuing {
			limit = start + max(length, 1)
			e.save(&before)
		}
		m.weight = e.apply(aliveKernel, 0, e.weight)
		stop := m.advance(limit)
		rescuing = rescuing && (m.clock <= e.troubleAt || e.movable())

		// Tempering cannot thin out an impossibility, but a shorter chunk can.
		possible, err := e.trial(tiny)
		if err != nil {
			return stop, err
		}
		if rescuing && possible < e.floor() && m.clock-start > 1 {
			length = (m.clock - start) / 2
			e.restore(&before)
			continue
		}
		e.drop(&before.state)
		if !rescuing {
			e.horizon = 0
		}
		if err := e.temper(start, possible); err != nil {
			return stop, err
		}
		m.closeChunk()
		if stop != atLimit || e.meter.ess == 0 {
			return stop, nil
		}
		length = min(2*(m.clock-start), m.clock-e.origin.clock)
	}
}

// tiny is a step in temperature at which only impossible particles lose weight.
const tiny = 0x1p-1000

// trial measures the weights as they would be after a step in temperature.
func (e *engine) trial(step float64) (ess float64, err error) {
	weight := e.apply(addKernel, step, e.weight, e.machine.weight)
	err = e.meter.measure(weight)
	e.runner.Release(weight)
	return e.meter.ess, err
}

// fewestSurvivors is the least from which moves can learn a proposal.
const fewestSurvivors = 10

// temper brings in the chunk that began at start on the clock. It raises the
// temperature in steps that halve the ESS, and between them resamples and moves.
func (e *engine) temper(start int, possible float64) error {
	half := float64(e.Particles) / 2
	if e.horizon > 0 && possible > 0 && possible < min(fewestSurvivors, e.floor()) && !e.filtering() {
		e.giveUp(e.machine.site, "it is possible under only %.0f particles: use more particles, or a likelihood with no hard edge", possible)
	}
	for temperature := 0.0; ; possible = float64(e.Particles) {
		step, last := 1-temperature, true
		rescuing := e.horizon > 0 && possible > 0
		if rescuing {
			step, last = e.nextStep(step, min(half, 0.8*possible))
		}
		e.runner.Replace(&e.weight, e.apply(addKernel, step, e.weight, e.machine.weight))
		if err := e.measure(); err != nil || !rescuing || last && e.meter.ess >= half {
			return err
		}
		if temperature += step; last || temperature > 1 {
			temperature = 1
		}
		e.stats.Temperings++
		e.report(temperature)
		e.log(true)
		if err := e.resample(); err != nil {
			return err
		}
		if err := e.rejuvenate(target{start, temperature}); err != nil {
			return err
		}
		if temperature == 1 {
			return e.measure()
		}
	}
}

// nextStep returns a step in temperature, at most rest, that leaves an ESS just
// above the goal, and whether it is all of rest.
func (e *engine) nextStep(rest, goal float64) (step float64, last bool) {
	keeps := func(step float64) bool {
		ess, err := e.trial(step)
		return err != nil || ess >= goal // the runner keeps the error
	}
	if keeps(rest) {
		return rest, true
	}
	low, high := rest/4, rest
	for shrink := 4.0; low > tiny && !keeps(low); shrink = min(shrink*shrink, 0x1p100) {
		low, high = max(low/shrink, tiny), low
	}
	const nearEnough = 1.15
	for high > nearEnough*low {
		if middle := math.Sqrt(low) * math.Sqrt(high); keeps(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low, false
}
