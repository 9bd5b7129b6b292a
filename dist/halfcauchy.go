package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// HalfCauchyDist is the distribution that [HalfCauchy] returns.
type HalfCauchyDist struct{ family[scaled[halfCauchy]] }

// HalfCauchy returns the distribution of |x|, where x is Cauchy(0, scale). Its median
// is scale.
func HalfCauchy[S vec.Operand](scale S) HalfCauchyDist {
	return HalfCauchyDist{newScaled("HalfCauchy", halfCauchy{}, 0, scale)}
}

type halfCauchy struct {
	onPositive
	whole cauchy
}

func (l halfCauchy) sample(r *vec.Rand) vec.Value  { return vec.Abs(l.whole.sample(r)) }
func (l halfCauchy) logProb(z vec.Value) vec.Value { return l.whole.logProb(z).Shift(math.Ln2) }

func (halfCauchy) moments() (mean, variance vec.Value) { return vec.Of(infinity), vec.Of(infinity) }

func (halfCauchy) tails(z vec.Value) split {
	return splitInto(vec.Div(vec.Atan(z), math.Pi/2), vec.Div(vec.Atan2(1, z), math.Pi/2))
}

func (halfCauchy) quantile(p split) vec.Value {
	return vec.Sin(p.below.Scale(math.Pi / 2)).Div(vec.Sin(p.above.Scale(math.Pi / 2)))
}
