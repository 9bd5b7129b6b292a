package proposal

import (
	"math"
	"slices"

	"github.com/mote/mote/internal/lanes"
)

// probeSize bounds the particles on which mixing is measured.
const probeSize = 2000

// Probe is the state of some evenly spaced particles: their log likelihood, and then
// each watched column, standardised. Its zero value is ready, and it reuses its memory.
type Probe struct {
	series  []float64
	length  int
	unmoved float64
}

// Mixing says how far moves have come.
type Mixing struct {
	// The largest correlation of a coordinate with its start, and that of the log likelihood.
	Coordinates, Likelihood float64
	// Noise is how large a correlation can seem when there is none.
	Noise float64
	// Unmoved is the share of particles that have accepted no move.
	Unmoved float64
}

// Take looks at the particles of p from from up to to. Moved masks those that have moved.
func (probe *Probe) Take(p *Point, likelihood, moved *lanes.Column, from, to int) {
	n, stride := spaced(to-from, probeSize)
	probe.length, probe.series, probe.unmoved = n, slices.Grow(probe.series[:0], n*(1+len(p.watched))), 1
	for _, c := range append([]*lanes.Column{likelihood}, p.watched...) {
		for i := range n {
			probe.series = append(probe.series, c.Data[from+i*stride])
		}
		standardise(probe.series[len(probe.series)-n:])
	}
	if moved != lanes.Flat {
		unmoved := n
		for i := range n {
			unmoved -= int(math.Float64bits(moved.Data[from+i*stride]) & 1)
		}
		probe.unmoved = float64(unmoved) / float64(n)
	}
}

// spaced returns a stride that picks at most most of n things, and how many it picks.
func spaced(n, most int) (count, stride int) {
	stride = (n + most - 1) / most
	return (n + stride - 1) / stride, stride
}

// standardise gives x mean 0 and length 1, or makes it all zeros if it has no spread.
func standardise(x []float64) {
	first, sum := x[0], 0.0
	for _, v := range x {
		sum += v - first
	}
	mean := sum / float64(len(x))
	for i := range x {
		x[i] = x[i] - first - mean
	}
	scale := 1 / math.Sqrt(dot(x, x))
	if !(scale > 0 && scale < math.Inf(1)) {
		clear(x)
		return
	}
	for i := range x {
		x[i] *= scale
	}
}

// Since compares the probe with an earlier one of the same particles.
func (probe *Probe) Since(start *Probe) Mixing {
	n := probe.length
	m := Mixing{Likelihood: dot(probe.series[:n], start.series), Noise: 2 / math.Sqrt(float64(n)), Unmoved: probe.unmoved}
	for at := n; at < len(probe.series); at += n {
		m.Coordinates = max(m.Coordinates, dot(probe.series[at:][:n], start.series[at:]))
	}
	return m
}
