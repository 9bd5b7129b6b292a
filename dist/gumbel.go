package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// GumbelDist is the distribution that [Gumbel] returns.
type GumbelDist struct{ family[scaled[gumbel]] }

// Gumbel returns the Gumbel distribution of maxima, whose long tail is on the right:
//
//	P(X ≤ x) = exp(-exp(-z)),  z = (x - location)/scale.
func Gumbel[L, S vec.Operand](location L, scale S) GumbelDist {
	return GumbelDist{newScaled("Gumbel", gumbel{}, location, scale)}
}

const eulerGamma = 0.577215664901532860606512090082402431

type gumbel struct{ onReals }

func (gumbel) sample(r *vec.Rand) vec.Value { return vec.Log(exponentialDraw(r)).Neg() }

func (gumbel) logProb(z vec.Value) vec.Value {
	return atLeast(z, -math.MaxFloat64).Add(vec.Exp(z.Neg())).Neg()
}

func (gumbel) moments() (mean, variance vec.Value) {
	return vec.Of(eulerGamma), vec.Of(math.Pi * math.Pi / 6)
}

// exponentialFrom is where the upper tail is exp(-z) to working precision.
const exponentialFrom = 40

func (gumbel) tails(z vec.Value) split {
	p := splitAtLog(vec.Exp(z.Neg()).Neg())
	p.logAbove = vec.Where(vec.Greater(z, exponentialFrom), z.Neg(), p.logAbove)
	return p
}

func (gumbel) quantile(p split) vec.Value {
	return vec.Where(vec.Less(p.logAbove, -exponentialFrom), p.logAbove, vec.Log(p.logBelow.Neg())).Neg()
}
