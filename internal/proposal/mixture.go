package proposal

import (
	"math"

	"github.com/mote/mote/internal/maths"
)

// The host's arithmetic here feeds decisions, so each product is rounded by a
// conversion, which no compiler may fuse, and logarithms come from package maths.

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
	n := min(to-from, max(1000, 40*d))
	points, numbers := make([][]float64, 0, n), make([]float64, n*d)
	for i := range n {
		point, finite := numbers[i*d:][:d], true
		for k, c := range p.coordinates {
			point[k] = c.Data[from+int(int64(i)*int64(to-from)/int64(n))]
			finite = finite && math.Abs(point[k]) < 1e150
		}
		if finite {
			points = append(points, point)
		}
	}
	if len(points) == 0 {
		points = append(points, make([]float64, d))
	}

	// A component costs its parameters at twice the Bayesian information criterion's
	// price, since resampled particles repeat.
	l, logN := layout(d), maths.Host(maths.Log, float64(len(points)))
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
		row[atLogHeight], row[atCumulative] = c.logHeight, float64(before)/float64(len(points))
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
func (f fitter) grow(whole *cluster, points [][]float64, depth, tries int) ([]*cluster, float64) {
	leaves, score := []*cluster{whole}, f.score(whole)
	if depth == 0 || tries == 0 || len(points) < 2*f.smallest {
		return leaves, score
	}
	cut := whole.divide(points)
	if min(cut, len(points)-cut) < f.smallest {
		return leaves, score
	}
	a, b := newCluster(points[:cut]), newCluster(points[cut:])
	if tries--; f.score(a)+f.score(b) > score {
		tries = patience
	}
	left, leftScore := f.grow(a, points[:cut], depth-1, tries)
	right, rightScore := f.grow(b, points[cut:], depth-1, tries)
	if leftScore+rightScore > score {
		return append(left, right...), leftScore + rightScore
	}
	return leaves, score
}

func (f fitter) score(c *cluster) float64 { return float64(float64(c.count)*c.logHeight) - f.penalty }

// cluster is a normal fitted to some points.
type cluster struct {
	count    int
	mean, sd []float64
	// root is the lower Cholesky factor of the covariance.
	root [][]float64
	// logHeight is the log of count over the determinant of root.
	logHeight float64
}

func newCluster(points [][]float64) *cluster {
	n, d := float64(len(points)), len(points[0])
	c := &cluster{count: len(points), mean: make([]float64, d), sd: make([]float64, d), root: make([][]float64, d)}
	for i := range d {
		c.root[i] = make([]float64, i+1)
		for _, x := range points {
			c.mean[i] += x[i] - points[0][i]
		}
		c.mean[i] = points[0][i] + c.mean[i]/n
	}
	offset := make([]float64, d)
	for _, x := range points {
		for i, row := range c.root {
			offset[i] = x[i] - c.mean[i]
			for j, o := range offset[:len(row)] {
				row[j] += float64(offset[i] * o)
			}
		}
	}

	// Too few points cannot pin a full covariance, so their correlations shrink.
	trust := min(n/float64(4*d), 1)
	mantissa, exponent := n, 0
	for i, row := range c.root {
		variance := max(row[i]/n, float64(c.mean[i]*c.mean[i])*1e-30, 1e-300)
		c.sd[i] = math.Sqrt(variance)
		for j := range i {
			row[j] = (float64(row[j]*trust/n) - dot(row[:j], c.root[j])) / c.root[j][j]
		}
		row[i] = math.Sqrt(max(variance-dot(row[:i], row), variance*1e-14))
		m, e := math.Frexp(mantissa / row[i])
		mantissa, exponent = m, exponent+e
	}
	c.logHeight = math.FMA(float64(exponent), math.Ln2, maths.Host(maths.Log, mantissa))
	return c
}

func dot(x, y []float64) (sum float64) {
	for i := range x {
		sum += float64(x[i] * y[i])
	}
	return sum
}

// divide reorders points into two groups, and returns the size of the first. It cuts
// the coordinate along which two means explain the most variance.
func (c *cluster) divide(points [][]float64) int {
	var axis int
	var at, best float64
	for i := range c.mean {
		threshold, explained := c.mean[i], 0.0
		for range 3 {
			var count, sum float64
			for _, x := range points {
				below := 0.0
				if x[i] < threshold {
					below = 1
				}
				count, sum = count+below, sum+float64(below*(x[i]-c.mean[i]))
			}
			rest := float64(len(points)) - count
			if count == 0 || rest == 0 {
				break
			}
			low, high := sum/count, -sum/rest
			threshold, explained = c.mean[i]+(low+high)/2, -(low/c.sd[i])*(high/c.sd[i])
		}
		if explained > best {
			axis, at, best = i, threshold, explained
		}
	}
	cut := 0
	for i, x := range points {
		if best > 0 && x[axis] < at {
			points[cut], points[i] = x, points[cut]
			cut++
		}
	}
	return cut
}
