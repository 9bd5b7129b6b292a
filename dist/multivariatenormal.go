package dist

import (
	"slices"

	"github.com/mote/mote/vec"
)

// MultivariateNormalDist is the distribution that [MultivariateNormal] returns.
type MultivariateNormalDist struct {
	mean       []vec.Value
	covariance [][]vec.Value
}

// MultivariateNormal returns the normal distribution of a vector. The covariance
// must be symmetric and positive definite; [vec.Rows] converts a gonum matrix. For
// elements that are independent, [Independent] is faster.
func MultivariateNormal[M, C vec.Operand](mean []M, covariance [][]C) MultivariateNormalDist {
	return MultivariateNormalDist{vec.Vector(mean...), square("MultivariateNormal", len(mean), covariance)}
}

// square returns a as an n by n matrix, which is invalid if a has another shape.
func square[X vec.Operand](family string, n int, a [][]X) [][]vec.Value {
	rows := make([][]vec.Value, n)
	for i := range rows {
		switch {
		case len(a) != n:
			rows[i] = slices.Repeat([]vec.Value{wrongLength(family, n, len(a))}, n)
		case len(a[i]) != n:
			rows[i] = slices.Repeat([]vec.Value{wrongLength(family, n, len(a[i]))}, n)
		default:
			rows[i] = vec.Vector(a[i]...)
		}
	}
	return rows
}

// Sample returns a draw.
func (d MultivariateNormalDist) Sample(r *vec.Rand) []vec.Value {
	z, x := make([]vec.Value, len(d.mean)), make([]vec.Value, len(d.mean))
	for i, row := range vec.Cholesky(d.covariance) {
		z[i] = r.Normal()
		x[i] = d.mean[i].Add(vec.Dot(row, z[:i+1]))
	}
	return x
}

// LogProb returns the log density of the elements of x that are not NaN.
func (d MultivariateNormalDist) LogProb(x []vec.Value) vec.Value {
	if len(x) != len(d.mean) {
		return wrongLength("MultivariateNormal", len(d.mean), len(x))
	}
	distance, logRootDet, seen := mahalanobis(x, d.mean, d.covariance)
	return distance.Scale(-0.5).Sub(logRootDet.Add(seen.Scale(logSqrt2Pi)))
}

// mahalanobis returns the squared distance of x from mean, half the log
// determinant of the matrix, and the count of elements, all without the missing
// ones. It replaces their rows and columns with those of the identity.
func mahalanobis(x, mean []vec.Value, matrix [][]vec.Value) (distance, logRootDet, seen vec.Value) {
	offset, masked := make([]vec.Value, len(x)), make([][]vec.Value, len(x))
	infinite := vec.Bool{}
	for i := range x {
		missing := vec.IsNaN(x[i])
		offset[i], seen = vec.Where(missing, 0, x[i].Sub(mean[i])), seen.Add(missing.Not().Indicator())
		infinite = infinite.Or(vec.Equal(vec.Abs(offset[i]), -impossible))
		for j, c := range matrix[i] {
			masked[i] = append(masked[i], vec.Where(missing.Or(vec.IsNaN(x[j])), vec.Equal(i, j).Indicator(), c))
		}
	}
	l := vec.Cholesky(masked)
	for i, row := range l {
		logRootDet = logRootDet.Add(vec.Log(row[i]))
	}
	z := vec.SolveLower(l, offset)
	return vec.Where(infinite, -impossible, vec.Dot(z, z)), logRootDet, seen
}

// Support returns the whole space.
func (d MultivariateNormalDist) Support() VectorSupport {
	return VectorSupport{Elements: slices.Repeat([]Support{Reals()}, len(d.mean))}
}
