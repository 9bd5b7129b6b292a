package proposal

import (
	"math"

	"github.com/mote/mote/internal/maths"
)

// The host's arithmetic here feeds decisions, so each product is rounded by a
// conversion, which no compiler may fuse, and logarithms come from package maths.

// cloud holds some points, with a slice for each coordinate.
type cloud [][]float64

func (c cloud) part(from, to int) cloud {
	part := make(cloud, len(c))
	for k := range c {
		part[k] = c[k][from:to]
	}
	return part
}

// cluster is a normal fitted to some points.
type cluster struct {
	count    int
	mean, sd []float64
	// root is the lower Cholesky factor of the covariance.
	root [][]float64
	// logHeight is the log of count over the determinant of root.
	logHeight float64
}

func newCluster(points cloud) *cluster {
	n, d := float64(len(points[0])), len(points)
	c := &cluster{count: len(points[0]), mean: make([]float64, d), sd: make([]float64, d), root: make([][]float64, d)}
	// Too few points cannot pin a full covariance, so their correlations shrink.
	trust := min(n/float64(4*d), 1)
	mantissa, exponent := n, 0
	for i, x := range points {
		sum := 0.0
		for _, v := range x {
			sum += v - x[0]
		}
		c.mean[i] = x[0] + sum/n
		variance := max(comoment(x, x, c.mean[i], c.mean[i])/n, float64(c.mean[i]*c.mean[i])*1e-30, 1e-300)
		row := make([]float64, i+1)
		for j := range i {
			row[j] = (comoment(x, points[j], c.mean[i], c.mean[j])*trust/n - dot(row[:j], c.root[j])) / c.root[j][j]
		}
		row[i] = math.Sqrt(max(variance-dot(row[:i], row), variance*1e-14))
		c.root[i], c.sd[i] = row, math.Sqrt(variance)
		m, e := math.Frexp(mantissa / row[i])
		mantissa, exponent = m, exponent+e
	}
	c.logHeight = math.FMA(float64(exponent), math.Ln2, maths.Host(maths.Log, mantissa))
	return c
}

// comoment sums the products of the offsets of x from a and of y from b.
func comoment(x, y []float64, a, b float64) float64 {
	var even, odd float64
	for y = y[:len(x)]; len(x) >= 2 && len(y) >= 2; x, y = x[2:], y[2:] {
		even, odd = even+float64((x[0]-a)*(y[0]-b)), odd+float64((x[1]-a)*(y[1]-b))
	}
	if len(x) > 0 {
		even += float64((x[0] - a) * (y[0] - b))
	}
	return even + odd
}

func dot(x, y []float64) float64 { return comoment(x, y, 0, 0) }

// divide reorders points into two groups, and returns the size of the first. It cuts
// the coordinate along which two means explain the most variance.
func (c *cluster) divide(points cloud) int {
	var axis []float64
	var at, best float64
	for i, x := range points {
		threshold, explained := c.mean[i], 0.0
		for range 3 {
			count, sum := sumBelow(x, threshold, c.mean[i])
			if count == 0 || count == len(x) {
				break
			}
			low, high := sum/float64(count), -sum/float64(len(x)-count)
			threshold, explained = c.mean[i]+float64((low+high)/2), -(low/c.sd[i])*(high/c.sd[i])
		}
		if explained > best {
			axis, at, best = x, threshold, explained
		}
	}
	cut := 0
	for i, v := range axis {
		if v < at {
			for _, x := range points {
				x[cut], x[i] = x[i], x[cut]
			}
			cut++
		}
	}
	return cut
}

// sumBelow counts the values below threshold and sums their offsets from mean, with
// no branch to mispredict.
func sumBelow(x []float64, threshold, mean float64) (count int, sum float64) {
	for _, v := range x {
		below := int64(math.Float64bits(v-threshold)) >> 63
		count -= int(below)
		sum += math.Float64frombits(math.Float64bits(v-mean) & uint64(below))
	}
	return count, sum
}
