package dist

import (
	"fmt"
	"math"

	"github.com/mote/mote/vec"
)

const (
	logSqrt2Pi = 0.918938533204672741780329736405617639861397473637783412817
	logPi      = 1.144729885849400174143427351353058711647294812915311571513
	// tiny is the least normal number.
	tiny = 0x1p-1022
	// maxCount is the end of the run of whole numbers that a float64 holds.
	maxCount = 0x1p53
	// slack is how far rounding may take a sum of probabilities from one, or a
	// matrix from symmetry.
	slack = 1e-8
)

var (
	infinity, impossible = math.Inf(1), math.Inf(-1)
	one, undefined       = vec.Of(1), vec.Of(math.NaN())
)

// finite returns a parameter that is invalid unless it is finite. The name is
// that of the family and the parameter, such as "Normal: the mean".
func finite[X vec.Operand](x X, name string) vec.Value {
	return vec.Require(vec.IsFinite(x), x, name+" must be finite")
}

// positive returns a parameter that is invalid unless it is positive and finite.
func positive[X vec.Operand](x X, name string) vec.Value {
	return vec.Require(vec.Greater(x, 0).And(vec.Less(x, infinity)), x, name+" must be positive and finite")
}

func notNegative[X vec.Operand](x X, name string) vec.Value {
	return vec.Require(vec.Between(x, 0, math.MaxFloat64), x, name+" must be finite and not negative")
}

func notNaN[X vec.Operand](x X, name string) vec.Value {
	return vec.Require(vec.Equal(x, x), x, name+" must not be NaN")
}

func probability[X vec.Operand](x X, name string) vec.Value {
	return vec.Require(vec.Between(x, 0, 1), x, name+" must be from 0 to 1")
}

// successChance is the probability of an event that is waited for.
func successChance[X vec.Operand](x X, name string) vec.Value {
	return vec.Require(vec.Greater(x, 0).And(vec.LessEqual(x, 1)), x, name+" must be above 0 and at most 1")
}

func count[X vec.Operand](x X, name string) vec.Value {
	return vec.Require(isWhole(vec.Of(x)).And(vec.Between(x, 0, maxCount)), x, name+" must be a whole number from 0 to 2^53")
}

// each checks every element of a vector.
func each(xs []vec.Value, check func(vec.Value, string) vec.Value, name string) (valid vec.Value) {
	for _, x := range xs {
		valid = check(x, name).After(valid)
	}
	return valid
}

// isWhole is vec.IsInteger for an x whose range is checked apart.
func isWhole(x vec.Value) vec.Bool { return vec.Equal(vec.Floor(x), x) }

func isNearOne(x vec.Value) vec.Bool { return vec.Between(x, 1-slack, 1+slack) }

// within returns logProb where inside holds of x, -Inf elsewhere, and NaN for a
// NaN x. Unlike vec.Where, it keeps a bad parameter invalid outside the support.
func within(inside vec.Bool, x, logProb vec.Value) vec.Value {
	outside := vec.Where(vec.IsNaN(x), x, impossible)
	return vec.Where(inside, logProb, outside).After(logProb)
}

func wrongLength(family string, want, got int) vec.Value {
	return vec.Invalid(fmt.Sprintf("%s: a vector has %d elements where %d are needed", family, got, want))
}

// lacking is the result of a method that needs more than d offers.
func lacking(d Univariate, what string) vec.Value {
	return vec.Invalid(fmt.Sprintf("a %T has no %s", d, what))
}
