// Package dist holds probability distributions. Any parameter may be a number or
// a [vec.Value].
//
// A bad parameter, such as a negative scale, makes the draws and densities
// invalid, and a run reports it with the name of the site. A point outside the
// support has log density -Inf.
//
// Every family of one number has the methods of [Moments], [LogCumulative] and
// [Invertible]. [Truncated], [Censored], [Transformed], [Mixture] and [Independent]
// build on any of them, and [Gonum] adapts those of gonum.
//
// The package uses only the public API of vec, so a type of your own that
// implements [Univariate] or [Multivariate] runs as fast as these.
package dist

import "github.com/mote/mote/vec"

// Univariate is a distribution of one number.
type Univariate interface {
	// Sample returns a draw.
	Sample(r *vec.Rand) vec.Value
	// LogProb returns the log of the density, or of the mass, at x.
	LogProb(x vec.Value) vec.Value
	Support() Support
}

// Moments is a [Univariate] that knows its mean and variance.
type Moments interface {
	Univariate
	Mean() vec.Value
	Variance() vec.Value
}

// Cumulative is a [Univariate] with a distribution function, which is all that
// [Truncated] and [Censored] need.
type Cumulative interface {
	Univariate
	// CDF returns P(X ≤ x).
	CDF(x vec.Value) vec.Value
	// Survival returns P(X > x), accurately where it is small.
	Survival(x vec.Value) vec.Value
}

// LogCumulative is a [Cumulative] that reaches tails too small for a float64.
type LogCumulative interface {
	Cumulative
	// LogTails returns the logarithms of CDF and Survival.
	LogTails(x vec.Value) (below, above vec.Value)
}

// Invertible is a [Cumulative] with a quantile function.
type Invertible interface {
	Cumulative
	// Quantile returns the least x in the support with P(X ≤ x) ≥ p.
	Quantile(p vec.Value) vec.Value
}

// Multivariate is a distribution of a vector.
type Multivariate interface {
	// Sample returns a draw.
	Sample(r *vec.Rand) []vec.Value
	// LogProb returns the log of the density, or of the mass, at x. Elements that
	// are NaN are missing, and it returns the marginal density of the rest.
	LogProb(x []vec.Value) vec.Value
	Support() VectorSupport
}

// VectorMoments is a [Multivariate] that knows its mean and covariance.
type VectorMoments interface {
	Multivariate
	Mean() []vec.Value
	Covariance() [][]vec.Value
}

// momentsOf returns the moments of d, which are invalid if it has none.
func momentsOf(d Univariate) (mean, variance vec.Value) {
	if m, ok := d.(Moments); ok {
		return m.Mean(), m.Variance()
	}
	bad := lacking(d, "Mean and Variance")
	return bad, bad
}
