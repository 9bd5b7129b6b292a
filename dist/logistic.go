package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// LogisticDist is the distribution that [Logistic] returns.
type LogisticDist struct{ family[scaled[logistic]] }

// Logistic returns the logistic distribution:
//
//	P(X ≤ x) = 1 / (1 + exp(-z)),  z = (x - location)/scale.
func Logistic[L, S vec.Operand](location L, scale S) LogisticDist {
	return LogisticDist{newScaled("Logistic", logistic{}, location, scale)}
}

type logistic struct{ onReals }

func (logistic) sample(r *vec.Rand) vec.Value {
	u := r.Uniform()
	return vec.Log(u.Div(vec.Sub(1, u)))
}

func (logistic) logProb(z vec.Value) vec.Value {
	w := vec.Abs(z).Neg()
	return w.Sub(vec.Log(vec.Exp(w).Shift(1)).Scale(2))
}

func (logistic) moments() (mean, variance vec.Value) { return vec.Of(0), vec.Of(math.Pi * math.Pi / 3) }
func (logistic) tails(z vec.Value) split             { return splitAtLogit(z) }
func (logistic) quantile(p split) vec.Value          { return p.logBelow.Sub(p.logAbove) }
