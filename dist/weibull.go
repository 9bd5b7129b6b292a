package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// WeibullDist is the distribution that [Weibull] returns.
type WeibullDist struct{ family[weibull] }

// Weibull returns the Weibull distribution:
//
//	P(X > x) = exp(-(x/scale)^shape),  x ≥ 0.
func Weibull[K, S vec.Operand](shape K, scale S) WeibullDist {
	l := weibull{shape: vec.Of(shape), scale: vec.Of(scale)}
	return WeibullDist{newFamily(l, positive(shape, "Weibull: the shape"), positive(scale, "Weibull: the scale"))}
}

// weibull rests on -shape·log(x/scale) being a standard Gumbel variable.
type weibull struct {
	onPositive
	shape, scale vec.Value
}

func (l weibull) logRatio(x vec.Value) vec.Value { return vec.Log(x).Sub(vec.Log(l.scale)) }

func (l weibull) fromGumbel(z vec.Value) vec.Value {
	return l.scale.Mul(vec.Exp(over(z, l.shape.Neg())))
}

func (l weibull) sample(r *vec.Rand) vec.Value { return l.fromGumbel(gumbel{}.sample(r)) }

func (l weibull) logProb(x vec.Value) vec.Value {
	y := l.logRatio(x)
	return times(l.shape.Shift(-1), y).Sub(vec.Exp(l.shape.Mul(y))).Add(l.logRatio(l.shape))
}

func (l weibull) moments() (mean, variance vec.Value) {
	h := vec.Div(1, l.shape)
	logFirst := vec.Lgamma(h.Shift(1))
	mean = l.scale.Mul(vec.Exp(logFirst))
	// For a large shape the difference of the logs cancels, and its series takes over.
	const zeta2, zeta3, zeta4, zeta5 = math.Pi * math.Pi / 6, 1.2020569031595942, 1.0823232337111381, 1.03692775514337
	series := polynomial(h, 0, 0, zeta2, -2*zeta3, 3.5*zeta4, -6*zeta5)
	excess := vec.Where(vec.Less(h, 1e-3), series, vec.Lgamma(h.Scale(2).Shift(1)).Sub(logFirst.Scale(2)))
	return mean, mean.Square().Mul(vec.Expm1(excess))
}

func (l weibull) tails(x vec.Value) split {
	return gumbel{}.tails(l.shape.Mul(l.logRatio(x)).Neg()).mirrored()
}

func (l weibull) quantile(p split) vec.Value { return l.fromGumbel(gumbel{}.quantile(p.mirrored())) }
