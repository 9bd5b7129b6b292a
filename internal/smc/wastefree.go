package smc

import (
	"github.com/mote/mote/internal/kernel"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/proposal"
)

// Chains returns the number of chains in a waste-free move. Each half of them
// fills whole groups of lanes.
func Chains(particles, length int) int { return 2 * kernel.Pad((particles/length+1)/2) }

// chains is the waste-free move (Dau and Chopin 2022, JRSS B 84(1)): a few of the
// particles start long chains, and every state of every chain becomes a particle.
// While they run, the chains' states at one step lie side by side.
func (v *mover) chains(t target) (mixing proposal.Mixing, err error) {
	r, places, moved := v.runner, v.allPlaces(), lanes.Flat
	defer func() { r.Release(moved) }()
	n, width := r.N, Chains(r.N, v.ChainLength)

	point := v.space.Encode(r, v.chosen(places), v.keys())
	if err := r.Flush(); err != nil {
		return mixing, err
	}
	fit := point.FitHalves()
	point.Release()

	starts, byChain, offspring := chainLayout(n, width, v.keys()())
	if err := v.gather(starts); err != nil {
		return mixing, err
	}
	for from := width; from < n; from += width {
		over, key := span{from, min(from+width, n)}, v.keys()
		v.held = v.machine.appendColumns(v.held[:0])
		for _, held := range v.held {
			carryOn(r, *held, over, width)
		}
		carryOn(r, moved, over, width)
		r.Restrict(from, kernel.Pad(over.to))
		point := v.space.Encode(r, v.chosen(places), key)
		if err := r.Flush(); err != nil {
			return mixing, err
		}
		if from == width {
			v.start.Take(point, v.machine.weight, moved, over.from, over.to)
		} else if over.to-from == width && over.to+width > n {
			mixing = v.mixing(point, moved, over)
		}
		if err := v.adaptive(t, places, point, fit, over, &moved, key); err != nil {
			return mixing, err
		}
	}
	r.Restrict(0, r.Padded)
	v.sweeps++
	v.descend(offspring, 0)
	return mixing, v.gather(byChain)
}

// carryOn copies the chains' last states into the lanes of their next step.
func carryOn(r *lanes.Runner, c *lanes.Column, next span, width int) {
	if c == nil || c == lanes.Flat {
		return
	}
	for row := range c.Rows {
		data := r.Row(c, row)
		copy(data[next.from:next.to], data[next.from-width:])
	}
}

// chainLayout picks evenly spaced particles to start the chains. It returns the
// ancestors that give every step its chain's start, those that then put the states
// in order of chain, and the running count of each particle's descendants.
func chainLayout(n, width int, key uint64) (starts, byChain, offspring []int32) {
	starts, byChain, offspring = make([]int32, n), make([]int32, 0, n), make([]int32, n)
	offset := key % uint64(n)
	for chain := range width {
		first := (uint64(chain)*uint64(n) + offset) / uint64(width)
		for lane := chain; lane < n; lane += width {
			starts[lane], byChain = int32(first), append(byChain, int32(lane))
			offspring[first]++
		}
	}
	for i := 1; i < n; i++ {
		offspring[i] += offspring[i-1]
	}
	return starts, byChain, offspring
}
