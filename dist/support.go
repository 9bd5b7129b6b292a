package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// Support is the set of values that a distribution can take. Engines use it to
// move a sample. It may be wider than the true set, at some cost in speed.
type Support struct {
	Kind         Kind
	Lower, Upper vec.Value
}

// Kind says what lies between the bounds of a Support.
type Kind int

const (
	// Continuous values have a density.
	Continuous Kind = iota
	// Discrete values are whole numbers, each with a mass.
	Discrete
	// Irregular values are neither, such as a point mass within a density. An
	// engine moves such a sample only by drawing it again.
	Irregular
)

// Interval returns the support of a density from lower to upper.
func Interval[L, U vec.Operand](lower L, upper U) Support {
	return Support{Continuous, vec.Of(lower), vec.Of(upper)}
}

// Reals returns the support of a density on the whole line.
func Reals() Support { return Interval(math.Inf(-1), math.Inf(1)) }

// Positive returns the support of a density from zero upwards.
func Positive() Support { return Interval(0, math.Inf(1)) }

// Integers returns the whole numbers from lower to upper, both included.
func Integers[L, U vec.Operand](lower L, upper U) Support {
	return Support{Discrete, vec.Of(lower), vec.Of(upper)}
}

// union returns a support that covers s and t.
func (s Support) union(t Support) Support {
	if s.Kind != t.Kind {
		s.Kind = Irregular
	}
	return Support{s.Kind, vec.Min(s.Lower, t.Lower), vec.Max(s.Upper, t.Upper)}
}

// VectorSupport is the Support of a vector.
type VectorSupport struct {
	// Elements has an entry for each element of the vector.
	Elements   []Support
	Constraint Constraint
}

// Constraint is what ties the elements of a vector together.
type Constraint int

const (
	// Unconstrained elements are free within their own supports.
	Unconstrained Constraint = iota
	// Simplex elements are positive and sum to one. The density is that of all
	// but the last.
	Simplex
	// Correlation elements are a correlation matrix, row by row. The density is
	// that of the elements below the diagonal.
	Correlation
	// Other is any other tie. An engine moves such a sample only by drawing it again.
	Other
)
