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

// finiteBounds returns the bounds, with the largest numbers in place of infinities.
func (s Support) finiteBounds() (lower, upper vec.Value) {
	return atLeast(s.Lower, -math.MaxFloat64), atMost(s.Upper, math.MaxFloat64)
}

// contains reports whether x is finite and in s, bounds included.
func (s Support) contains(x vec.Value) vec.Bool {
	lower, upper := s.finiteBounds()
	if s.Kind == Discrete {
		return vec.Between(x, lower, upper).And(isWhole(x))
	}
	return vec.Between(x, lower, upper)
}

// locate prepares x for a distribution function. It returns x, rounded down if s is
// discrete, and whether there may be probability on both sides of it. Where there
// is not, below is the probability up to x.
func (s Support) locate(x vec.Value) (_ vec.Value, inside vec.Bool, below vec.Value) {
	before := vec.Less(x, s.Lower).Or(vec.Equal(x, impossible))
	switch s.Kind {
	case Continuous:
		before = vec.LessEqual(x, s.Lower)
	case Discrete:
		x = vec.Floor(x)
	}
	return x, before.Not().And(vec.Less(x, s.Upper)), vec.Where(vec.IsNaN(x), x, before.Not().Indicator())
}

// interior moves a continuous draw that has rounded onto a bound, or past it, inside.
func (s Support) interior(x vec.Value) vec.Value {
	if s.Kind != Continuous {
		return x
	}
	lower, upper := s.finiteBounds()
	return atMost(atLeast(x, lower.Add(spacing(lower))), upper.Sub(spacing(upper)))
}

// justBelow returns a point with the same probability up to it as there is below x.
func (s Support) justBelow(x vec.Value) vec.Value {
	switch s.Kind {
	case Discrete:
		return vec.Ceil(x).Shift(-1)
	case Irregular:
		return vec.Where(vec.IsFinite(x), x.Sub(spacing(x)), x)
	}
	return x
}

// spacing returns a step that moves x to a neighbouring number that is not subnormal.
func spacing(x vec.Value) vec.Value {
	return vec.Abs(x).Scale(0x1.0001p-53).Shift(tiny)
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
