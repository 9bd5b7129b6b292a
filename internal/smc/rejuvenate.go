package smc

import (
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/proposal"
)

const (
	// The particles have mixed once every coordinate has forgotten its start to this
	// correlation, beyond the noise of the measurement, and all but a few have moved.
	forgotten, fewUnmoved = 0.2, 0.1
	// They are stuck if, at the end of a stage, most have not moved or the log
	// likelihood keeps this correlation. A slow coordinate only adds variance.
	remembered = 0.8
	// refitEvery is the number of sweeps for which one proposal serves.
	refitEvery = 8
	// windowSweeps bounds the sweeps of a stage in a filter.
	windowSweeps = 10
)

// rejuvenate moves freshly resampled particles until they have mixed.
func (e *engine) rejuvenate(t target) error {
	v := e.moves()
	run := v.mix
	if e.ChainLength > 0 {
		run = v.chains
	}
	mixing, err := run(t)
	switch {
	case err != nil:
		return err
	case e.sweeps >= e.Sweeps:
		e.giveUp(e.machine.site, "the rescue has spent its budget of %d sweeps: raise RescueBudget, or narrow the priors", e.Sweeps)
	case e.filtering():
		// The earlier states stay as they are, so a window cannot always mix.
	case mixing.Unmoved > 0.5 || mixing.Likelihood > remembered:
		e.giveUp(e.machine.site, "moves do not mix (%.0f%% of particles never moved, and the log likelihood keeps a correlation of %.2f): "+
			"use more particles, or write the model so that its parameters depend less on each other", 100*mixing.Unmoved, mixing.Likelihood)
	case !e.window:
		e.statics.Reset()
	}
	return nil
}

func (v *mover) allPlaces() []int {
	places := make([]int, len(v.machine.sites))
	for i := range places {
		places[i] = i
	}
	return places
}

// mix sweeps over all particles, as often as their mixing calls for.
func (v *mover) mix(t target) (mixing proposal.Mixing, err error) {
	r, places, moved := v.runner, v.allPlaces(), lanes.Flat
	defer func() { r.Release(moved) }()
	most := 30 + 4*len(places)
	if v.filtering() {
		most = windowSweeps
	}
	var fit [2]*proposal.Mixture
	for sweep := 0; ; sweep++ {
		key := v.keys()
		point := v.space.Encode(r, v.chosen(places), key)
		if err := r.Flush(); err != nil {
			return mixing, err
		}
		if sweep == 0 {
			v.start.Take(point, v.machine.weight, moved, 0, r.N)
		} else if mixing = v.mixing(point, moved, span{0, r.N}); sweep == most || v.sweeps >= v.Sweeps || enough(mixing, sweep, most) {
			point.Release()
			return mixing, nil
		}
		if sweep%refitEvery == 0 {
			fit = point.FitHalves()
		}
		v.sweeps++
		if err := v.adaptive(t, places, point, fit, span{0, r.N}, &moved, key); err != nil {
			return mixing, err
		}
	}
}

// mixing compares some particles with their start.
func (v *mover) mixing(point *proposal.Point, moved *lanes.Column, over span) proposal.Mixing {
	v.now.Take(point, v.machine.weight, moved, over.from, over.to)
	return v.now.Since(&v.start)
}

// enough reports whether more sweeps, up to most, would add little.
func enough(m proposal.Mixing, sweep, most int) bool {
	if m.Unmoved >= fewUnmoved || m.Likelihood >= forgotten+m.Noise {
		return false
	}
	// Along a thin ridge, a coordinate can be too slow for any affordable number.
	hopeless := sweep > refitEvery && (1-m.Coordinates)*float64(most) < (1-remembered)*float64(sweep)
	return m.Coordinates < forgotten+m.Noise || hopeless
}

// span is a range of particles.
type span struct{ from, to int }

// adaptive makes one move of some particles with the fitted proposal, and tunes its
// scale. It releases point.
func (v *mover) adaptive(t target, places []int, point *proposal.Point, fit [2]*proposal.Mixture, over span, moved **lanes.Column, key func() uint64) error {
	point.Propose(fit, v.scale, over.from, over.to, key)
	proposed, logRatio := point.Decode()
	accepted, err := v.step(t, places, proposed, logRatio, moved, key)
	v.tally(accepted, over.to-over.from)
	v.scale = proposal.Tune(v.scale, float64(accepted)/float64(over.to-over.from))
	return err
}
