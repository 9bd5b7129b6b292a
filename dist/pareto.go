package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// ParetoDist is the distribution that [Pareto] returns.
type ParetoDist struct{ family[pareto] }

// Pareto returns the Pareto distribution of the first kind:
//
//	P(X > x) = (minimum/x)^shape,  x ≥ minimum.
func Pareto[M, A vec.Operand](minimum M, shape A) ParetoDist {
	return ParetoDist{newFamily(pareto{vec.Of(minimum), vec.Of(shape)}, positive(minimum, "Pareto: the minimum"), positive(shape, "Pareto: the shape"))}
}

type pareto struct{ minimum, shape vec.Value }

func (l pareto) fromExponential(e vec.Value) vec.Value {
	return l.minimum.Mul(vec.Exp(over(e, l.shape)))
}

// logRatio returns log(x/minimum), short of overflow.
func (l pareto) logRatio(x vec.Value) vec.Value {
	return vec.Log1p(atMost(over(x.Sub(l.minimum), l.minimum), math.MaxFloat64))
}

func (l pareto) sample(r *vec.Rand) vec.Value { return l.fromExponential(exponentialDraw(r)) }

func (l pareto) logProb(x vec.Value) vec.Value {
	return vec.Log(l.shape.Div(l.minimum)).Sub(l.shape.Shift(1).Mul(l.logRatio(x)))
}

func (l pareto) support() Support { return Interval(l.minimum, infinity) }

func (l pareto) moments() (mean, variance vec.Value) {
	mean = l.minimum.Mul(l.shape).Div(atLeast(l.shape.Shift(-1), 0))
	return mean, mean.Square().Div(l.shape.Mul(atLeast(l.shape.Shift(-2), 0)))
}

func (l pareto) tails(x vec.Value) split {
	return splitAtLog(l.shape.Mul(l.logRatio(x)).Neg()).mirrored()
}

func (l pareto) quantile(p split) vec.Value { return l.fromExponential(p.logAbove.Neg()) }
