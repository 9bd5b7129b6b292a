package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// CauchyDist is the distribution that [Cauchy] returns.
type CauchyDist struct{ family[scaled[cauchy]] }

// Cauchy returns the Cauchy distribution, which has no mean or variance:
//
//	p(x) = 1 / (π·scale·(1 + z²)),  z = (x - location)/scale.
func Cauchy[L, S vec.Operand](location L, scale S) CauchyDist {
	return CauchyDist{newScaled("Cauchy", cauchy{}, location, scale)}
}

type cauchy struct{ onReals }

func (cauchy) sample(r *vec.Rand) vec.Value {
	angle := r.Uniform().Scale(math.Pi)
	return vec.Cos(angle).Div(vec.Sin(angle))
}

func (cauchy) logProb(z vec.Value) vec.Value       { return vec.Sub(-logPi, log1pSquare(z)) }
func (cauchy) moments() (mean, variance vec.Value) { return undefined, undefined }

func (cauchy) tails(z vec.Value) split {
	return splitAt(vec.Div(vec.Atan2(1, vec.Abs(z)), math.Pi)).mirroredWhere(vec.GreaterEqual(z, 0))
}

func (cauchy) quantile(p split) vec.Value {
	return symmetricQuantile(p, func(p split) vec.Value {
		return vec.Sin(p.below.Shift(-0.5).Scale(math.Pi)).Div(vec.Sin(p.below.Scale(math.Pi)))
	})
}
