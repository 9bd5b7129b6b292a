package dist

import (
	"slices"

	"github.com/mote/mote/vec"
)

// IndependentDist is the distribution that [Independent] returns.
type IndependentDist struct{ elements []Univariate }

// Independent returns the distribution of a vector whose elements are independent.
func Independent(elements ...Univariate) IndependentDist {
	return IndependentDist{slices.Clone(elements)}
}

// IID returns the distribution of n independent draws from d.
func IID(n int, d Univariate) IndependentDist {
	return IndependentDist{slices.Repeat([]Univariate{d}, max(n, 0))}
}

// Sample returns a draw.
func (d IndependentDist) Sample(r *vec.Rand) []vec.Value {
	x := make([]vec.Value, len(d.elements))
	for i, e := range d.elements {
		x[i] = e.Sample(r)
	}
	return x
}

// LogProb returns the log density of the elements of x that are not NaN.
func (d IndependentDist) LogProb(x []vec.Value) vec.Value {
	if len(x) != len(d.elements) {
		return wrongLength("Independent", len(d.elements), len(x))
	}
	terms := make([]vec.Value, len(x))
	for i, e := range d.elements {
		terms[i] = vec.Where(vec.IsNaN(x[i]), 0, e.LogProb(x[i]))
	}
	return vec.Sum(terms...)
}

// Support returns the supports of the elements.
func (d IndependentDist) Support() VectorSupport {
	var s VectorSupport
	for _, e := range d.elements {
		s.Elements = append(s.Elements, e.Support())
	}
	return s
}

// Mean returns the mean. It is invalid unless every element has [Moments].
func (d IndependentDist) Mean() []vec.Value {
	return apply(d.elements, func(e Univariate) vec.Value {
		mean, _ := momentsOf(e)
		return mean
	})
}

// Covariance returns the covariance. It is invalid unless every element has [Moments].
func (d IndependentDist) Covariance() [][]vec.Value {
	return matrix(len(d.elements), func(i, j int) (covariance vec.Value) {
		if i == j {
			_, covariance = momentsOf(d.elements[i])
		}
		return covariance
	})
}
