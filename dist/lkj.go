package dist

import (
	"slices"

	"github.com/mote/mote/vec"
)

// LKJDist is the distribution that [LKJ] returns.
type LKJDist struct {
	n                    int
	concentration, valid vec.Value
}

// LKJ returns the distribution of Lewandowski, Kurowicka and Joe over n by n correlation
// matrices, as vectors of n·n elements, row by row. A concentration of 1 is uniform,
// and a larger one favours the identity. The density is that of the elements below
// the diagonal:
//
//	p(R) ∝ det(R)^(concentration-1).
func LKJ[C vec.Operand](n int, concentration C) LKJDist {
	size := vec.Require(vec.Greater(n, 1), 0, "LKJ: the size must be at least 2")
	return LKJDist{max(n, 1), vec.Of(concentration), positive(concentration, "LKJ: the concentration").After(size)}
}

// shape returns the shape of the beta law of partial correlations at depth k, from 1.
func (d LKJDist) shape(k int) vec.Value { return d.concentration.Shift(float64(d.n-1-k) / 2) }

// Sample returns a draw, by the onion method.
func (d LKJDist) Sample(r *vec.Rand) []vec.Value {
	factor := [][]vec.Value{{one}}
	for i := 1; i < d.n; i++ {
		row := tabulate(i, func(int) vec.Value { return r.Normal() })
		row = append(row, vec.Sqrt(drawGamma(r, d.shape(i)).value().Scale(2)))
		factor = append(factor, apply(row, vec.Div(1, vec.Norm(row)).Mul))
	}
	// A nearly singular draw must stay positive definite after rounding.
	shrink := 1 - float64(d.n*d.n)/(1<<50)
	return allAfter(slices.Concat(matrix(d.n, func(i, j int) vec.Value {
		if i == j {
			return one
		}
		i, j = max(i, j), min(i, j)
		return vec.Dot(factor[i][:j+1], factor[j]).Scale(shrink)
	})...), d.valid)
}

// LogProb returns the log density at x. It is invalid if only some elements are missing.
func (d LKJDist) LogProb(x []vec.Value) vec.Value {
	if len(x) != d.n*d.n {
		return wrongLength("LKJ", d.n*d.n, len(x))
	}
	l, inside := vec.TryCholesky(slices.Collect(slices.Chunk(x, d.n)))
	var logDet, logVolume, missing vec.Value
	for i, row := range l {
		inside = inside.And(isNearOne(x[i*d.n+i]))
		if i > 0 {
			explained := vec.Dot(row[:i], row[:i])
			inside = inside.And(vec.Less(explained, 1))
			logDet = logDet.Add(vec.Log1p(explained.Neg()))
			logVolume = logVolume.Add(vec.Sub(logPi/2, logGammaRatio(d.shape(i), vec.Of(0.5))).Scale(float64(d.n - i)))
		}
	}
	for _, e := range x {
		missing = missing.Add(vec.IsNaN(e).Indicator())
	}
	logProb := vec.Where(inside, d.concentration.Shift(-1).Mul(logDet).Sub(logVolume), impossible)
	logProb = vec.Require(vec.Equal(missing, 0), logProb, "LKJ: the matrix must be whole or wholly missing")
	return vec.Where(vec.Equal(missing, len(x)), 0, logProb).After(d.valid)
}

// Support returns the correlation matrices.
func (d LKJDist) Support() VectorSupport { return alike(d.n*d.n, Interval(-1, 1), Correlation) }

// Mean returns the identity.
func (d LKJDist) Mean() []vec.Value {
	return tabulate(d.n*d.n, func(k int) vec.Value { return vec.Equal(k/d.n, k%d.n).Indicator().After(d.valid) })
}

// Covariance returns the covariance of the n·n elements. Those below the diagonal
// are uncorrelated.
func (d LKJDist) Covariance() [][]vec.Value {
	variance := vec.Div(1, d.shape(1).Scale(2).Shift(1))
	return matrix(d.n*d.n, func(k, m int) vec.Value {
		if i, j := k/d.n, k%d.n; i != j && (m == k || m == j*d.n+i) {
			return variance.After(d.valid)
		}
		return vec.Of(0).After(d.valid)
	})
}
