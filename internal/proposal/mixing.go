package proposal

import (
	"math"

	"github.com/mote/mote/internal/lanes"
)

// probeSize bounds the particles on which mixing is measured.
const probeSize = 2000

// Probe is the state of some evenly spaced particles, each series standardised.
type Probe struct {
	coordinates [][]float64
	likelihood  []float64
	unmoved     float64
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

// Probe looks at the particles from from up to to. Moved masks those that have moved.
func (p *Point) Probe(likelihood, moved *lanes.Column, from, to int) Probe {
	n := min(to-from, probeSize)
	sample := func(c *lanes.Column) []float64 {
		x := make([]float64, n)
		for i := 0; i < n && c != lanes.Flat; i++ {
			x[i] = c.Data[from+int(int64(i)*int64(to-from)/int64(n))]
		}
		return x
	}
	probe := Probe{likelihood: standardise(sample(likelihood))}
	for _, c := range p.watched {
		probe.coordinates = append(probe.coordinates, standardise(sample(c)))
	}
	for _, mask := range sample(moved) {
		if mask == 0 {
			probe.unmoved += 1 / float64(n)
		}
	}
	return probe
}

// standardise gives x mean 0 and length 1, or makes it all zeros if it has no spread.
func standardise(x []float64) []float64 {
	first, mean := x[0], 0.0
	for _, v := range x {
		mean += (v - first) / float64(len(x))
	}
	for i := range x {
		x[i] = x[i] - first - mean
	}
	length := math.Sqrt(dot(x, x))
	for i := range x {
		if x[i] /= length; !(length > 0 && length < math.Inf(1)) {
			x[i] = 0
		}
	}
	return x
}

// Since compares p with an earlier probe of the same particles.
func (p Probe) Since(start Probe) Mixing {
	m := Mixing{Likelihood: dot(p.likelihood, start.likelihood), Noise: 2 / math.Sqrt(float64(len(p.likelihood))), Unmoved: p.unmoved}
	for i, x := range p.coordinates {
		m.Coordinates = max(m.Coordinates, dot(x, start.coordinates[i]))
	}
	return m
}
