package dist

import "github.com/mote/mote/vec"

// MultivariateNormalDist is the distribution that [MultivariateNormal] returns.
type MultivariateNormalDist struct{ ellipse }

// MultivariateNormal returns the normal distribution of a vector. The covariance
// must be symmetric and positive definite; [vec.Rows] converts a gonum matrix. For
// elements that are independent, [Independent] is faster.
//
//	p(x) = exp(-(x - mean)ᵀ·covariance⁻¹·(x - mean)/2) / √det(2π·covariance).
func MultivariateNormal[M, C vec.Operand](mean []M, covariance [][]C) MultivariateNormalDist {
	return MultivariateNormalDist{newEllipse(mean, covariance, "MultivariateNormal", "mean", "covariance")}
}

// Sample returns a draw.
func (d MultivariateNormalDist) Sample(r *vec.Rand) []vec.Value { return d.draw(r, one) }

// LogProb returns the log density of the elements of x that are not NaN.
func (d MultivariateNormalDist) LogProb(x []vec.Value) vec.Value {
	if len(x) != len(d.centre) {
		return wrongLength("MultivariateNormal", len(d.centre), len(x))
	}
	distance, logRootDet, seen := d.mahalanobis(x)
	return distance.Scale(-0.5).Sub(logRootDet.Add(seen.Scale(logSqrt2Pi)))
}

// Mean returns the mean.
func (d MultivariateNormalDist) Mean() []vec.Value { return allAfter(d.centre, d.valid) }

// Covariance returns the covariance.
func (d MultivariateNormalDist) Covariance() [][]vec.Value { return d.scaledShape(one) }
