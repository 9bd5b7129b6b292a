package dist

import (
	"fmt"
	"math"

	"github.com/mote/mote/vec"
)

var (
	impossible = math.Inf(-1)
	logSqrt2Pi = 0.918938533204672741780329736405617639861397473637783412817
)

// finite returns a parameter that is invalid unless it is finite. The name is
// that of the family and the parameter, such as "Normal: the mean".
func finite[X vec.Operand](x X, name string) vec.Value {
	return vec.Require(vec.IsFinite(x), x, name+" must be finite")
}

// positive returns a parameter that is invalid unless it is positive and finite.
func positive[X vec.Operand](x X, name string) vec.Value {
	return vec.Require(vec.Greater(x, 0).And(vec.Less(x, math.Inf(1))), x, name+" must be positive and finite")
}

// within returns logProb where inside holds of x, -Inf elsewhere, and NaN for a
// NaN x. Unlike vec.Where, it keeps a bad parameter invalid outside the support.
func within(inside vec.Bool, x, logProb vec.Value) vec.Value {
	outside := vec.Where(vec.IsNaN(x), x, impossible)
	return vec.Where(inside, logProb, outside).After(logProb)
}

func wrongLength(family string, want, got int) vec.Value {
	return vec.Invalid(fmt.Sprintf("%s: a vector has %d elements where %d are needed", family, got, want))
}
