package proposal

import (
	"math"
	"slices"

	"github.com/mote/mote/internal/maths"
)

// Mixture is a mixture of normals, as a table for a kernel; see layout.
type Mixture struct {
	components int
	table      []float64
}

// FitHalves returns a mixture for each half of the particles, fitted to the other
// half. A proposal that had seen its own particles would favour them, and bias the
// evidence in many dimensions. Relatives lie together, so the halves share few.
func (p *Point) FitHalves() [2]*Mixture {
	n := p.runner.N
	if len(p.coordinates) == 0 {
		return [2]*Mixture{}
	}
	middle := split(0, n)
	if middle == n {
		whole := p.fit(0, n)
		return [2]*Mixture{whole, whole}
	}
	return [2]*Mixture{p.fit(middle, n), p.fit(0, middle)}
}

// fit grows a tree of clusters by splitting each in two, and then keeps only the
// splits that pay for their parameters.
func (p *Point) fit(from, to int) *Mixture {
	d := len(p.coordinates)
	n, stride := spaced(to-from, max(1000, 80*d))
	p.space.numbers = slices.Grow(p.space.numbers[:0], n*d)[:n*d]
	points := make(cloud, d)
	for k, c := range p.coordinates {
		points[k] = p.space.numbers[k*n:][:n]
		for i := range n {
			const far = 1e150 // whose square is finite
			if points[k][i] = c.Data[from+i*stride]; !(math.Abs(points[k][i]) < far) {
				points[k][i] = 0
			}
		}
	}

	// A component costs its parameters at twice the Bayesian information criterion's
	// price, since resampled particles repeat.
	l, logN := layout(d), maths.Host(maths.Log, float64(n))
	f := fitter{smallest: 15 + 5*d, penalty: float64(l.size()-d) * logN}
	depth := 5
	for depth > 0 && l.size()<<depth > 4000 {
		depth--
	}
	leaves, _ := f.grow(newCluster(points), points, depth, patience)

	m := &Mixture{components: len(leaves), table: make([]float64, len(leaves)*l.size())}
	before := 0
	for k, c := range leaves {
		row := m.table[k*l.size():]
		row[atLogHeight], row[atCumulative] = c.logHeight, float64(before)/float64(n)
		before += c.count
		copy(row[l.mean(0):], c.mean)
		for i, r := range c.root {
			row[l.reciprocal(i)] = 1 / r[i]
			copy(row[l.root(i, 0):], r)
		}
	}
	return m
}

type fitter struct {
	smallest int
	penalty  float64
}

// patience is how many splits in a row may fail to pay before a branch ends. Modes in
// a row or a ring can need more than one.
const patience = 2

// grow returns the best clusters of points, and their penalised log likelihood.
func (f fitter) grow(whole *cluster, points cloud, depth, tries int) ([]*cluster, float64) {
	leaves, score := []*cluster{whole}, f.score(whole)
	if depth == 0 || tries == 0 || whole.count < 2*f.smallest {
		return leaves, score
	}
	cut := whole.divide(points)
	if min(cut, whole.count-cut) < f.smallest {
		return leaves, score
	}
	below, above := points.part(0, cut), points.part(cut, whole.count)
	a, b := newCluster(below), newCluster(above)
	if tries--; f.score(a)+f.score(b) > score {
		tries = patience
	}
	left, leftScore := f.grow(a, below, depth-1, tries)
	right, rightScore := f.grow(b, above, depth-1, tries)
	if leftScore+rightScore > score {
		return append(left, right...), leftScore + rightScore
	}
	return leaves, score
}

func (f fitter) score(c *cluster) float64 { return float64(float64(c.count)*c.logHeight) - f.penalty }
