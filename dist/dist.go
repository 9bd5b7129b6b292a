// Package dist holds probability distributions. Any parameter may be a number or
// a [vec.Value].
//
// A bad parameter, such as a negative scale, makes the draws and densities
// invalid, and a run reports it with the name of the site. A point outside the
// support has log density -Inf.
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

// Multivariate is a distribution of a vector.
type Multivariate interface {
	// Sample returns a draw.
	Sample(r *vec.Rand) []vec.Value
	// LogProb returns the log of the density, or of the mass, at x. Elements that
	// are NaN are missing, and it returns the marginal density of the rest.
	LogProb(x []vec.Value) vec.Value
	Support() VectorSupport
}
