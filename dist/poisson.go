package dist

import "github.com/mote/mote/vec"

// PoissonDist is the distribution that [Poisson] returns.
type PoissonDist struct{ family[poisson] }

// Poisson returns the distribution of a count of independent events:
//
//	P(k) = meanᵏ·exp(-mean) / k!,  k = 0, 1, ...
func Poisson[M vec.Operand](mean M) PoissonDist {
	return PoissonDist{newFamily(poisson{mean: vec.Of(mean)}, notNegative(mean, "Poisson: the mean"))}
}

type poisson struct {
	onCounts
	mean vec.Value
}

func (l poisson) sample(r *vec.Rand) vec.Value {
	return drawCount(l.mean, func(mean vec.Value) vec.Value {
		return searchCount(r, vec.Exp(mean.Neg()), func(k vec.Value) vec.Value { return over(mean, k.Shift(1)) })
	}, func(mean vec.Value) vec.Value {
		// The constants are those of Hörmann's PTRS.
		b := polynomial(vec.Sqrt(mean), 0.931, 2.53)
		h := hat{
			a: polynomial(b, -0.059, 0.02483), b: b, centre: mean.Shift(0.43),
			height: vec.Div(1.1328, b.Shift(-3.4)).Shift(1.1239), squeeze: vec.Sub(0.9277, vec.Div(3.6224, b.Shift(-2))),
		}
		return rejectCount(r, h, vec.Of(infinity), func(k vec.Value) saddle { return poissonMass(k, mean) })
	})
}

func (l poisson) logProb(k vec.Value) vec.Value       { return logPoisson(k, l.mean) }
func (l poisson) moments() (mean, variance vec.Value) { return l.mean, l.mean }
func (l poisson) tails(k vec.Value) split             { return gammaTails(l.mean, k.Shift(1)).mirrored() }
func (l poisson) quantile(p split) vec.Value          { return solve(l, p, normalGuess(l, p)) }
