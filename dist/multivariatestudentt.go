package dist

import "github.com/mote/mote/vec"

// MultivariateStudentTDist is the distribution that [MultivariateStudentT] returns.
type MultivariateStudentTDist struct {
	ellipse
	t studentT
}

// MultivariateStudentT returns Student's t distribution of a vector of n elements. The
// scale matrix is in squared units: the covariance is scale·df/(df - 2).
//
//	p(x) ∝ (1 + (x - location)ᵀ·scale⁻¹·(x - location)/df)^(-(df+n)/2).
func MultivariateStudentT[D, L, S vec.Operand](df D, location []L, scale [][]S) MultivariateStudentTDist {
	const name = "MultivariateStudentT"
	e := newEllipse(location, scale, name, "location", "scale matrix")
	e.valid = e.valid.After(positive(df, name+": the degrees of freedom"))
	return MultivariateStudentTDist{e, studentT{df: vec.Of(df)}}
}

// Sample returns a draw.
func (d MultivariateStudentTDist) Sample(r *vec.Rand) []vec.Value {
	const least = 1e-280 // keeps the squared distance finite
	half := d.t.df.Scale(0.5)
	return d.draw(r, vec.Sqrt(half.Div(atLeast(drawGamma(r, half).value(), least))))
}

// LogProb returns the log density of the elements of x that are not NaN.
func (d MultivariateStudentTDist) LogProb(x []vec.Value) vec.Value {
	if len(x) != len(d.centre) {
		return wrongLength("MultivariateStudentT", len(d.centre), len(x))
	}
	distance, logRootDet, seen := d.mahalanobis(x)
	return d.t.logHeight(seen).Sub(logRootDet).Sub(d.t.df.Add(seen).Scale(0.5).Mul(vec.Log1p(over(distance, d.t.df))))
}

// Mean returns the location, or NaN for df ≤ 1.
func (d MultivariateStudentTDist) Mean() []vec.Value {
	offset, _ := d.t.moments()
	return allAfter(apply(d.centre, offset.Add), d.valid)
}

// Covariance returns the covariance, which is finite only for df > 2.
func (d MultivariateStudentTDist) Covariance() [][]vec.Value {
	_, variance := d.t.moments()
	return d.scaledShape(variance)
}
