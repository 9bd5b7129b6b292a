package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// HalfNormalDist is the distribution that [HalfNormal] returns.
type HalfNormalDist struct{ whole NormalDist }

// HalfNormal returns the distribution of |x|, where x is normal with mean 0 and
// standard deviation scale.
func HalfNormal[S vec.Operand](scale S) HalfNormalDist {
	return HalfNormalDist{NormalDist{sd: positive(scale, "HalfNormal: the scale")}}
}

// Sample returns a draw.
func (d HalfNormalDist) Sample(r *vec.Rand) vec.Value { return vec.Abs(d.whole.Sample(r)) }

// LogProb returns the log density at x.
func (d HalfNormalDist) LogProb(x vec.Value) vec.Value {
	return within(vec.GreaterEqual(x, 0), x, d.whole.LogProb(x).Shift(math.Ln2))
}

// Support returns the positive numbers.
func (HalfNormalDist) Support() Support { return Positive() }
