package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// LaplaceDist is the distribution that [Laplace] returns.
type LaplaceDist struct{ family[scaled[laplace]] }

// Laplace returns the double exponential distribution:
//
//	p(x) = exp(-|x - location|/scale) / (2·scale).
func Laplace[L, S vec.Operand](location L, scale S) LaplaceDist {
	return LaplaceDist{newScaled("Laplace", laplace{}, location, scale)}
}

type laplace struct{ onReals }

func (laplace) sample(r *vec.Rand) vec.Value {
	u := r.Uniform().Scale(2).Shift(-1)
	z := vec.Log(vec.Abs(u))
	return vec.Where(vec.Less(u, 0), z, z.Neg())
}

func (laplace) logProb(z vec.Value) vec.Value       { return vec.Sub(-math.Ln2, vec.Abs(z)) }
func (laplace) moments() (mean, variance vec.Value) { return vec.Of(0), vec.Of(2) }

func (l laplace) tails(z vec.Value) split {
	return splitAtLog(l.logProb(z)).mirroredWhere(vec.GreaterEqual(z, 0))
}

func (laplace) quantile(p split) vec.Value {
	return symmetricQuantile(p, func(p split) vec.Value { return p.logBelow.Shift(math.Ln2) })
}
