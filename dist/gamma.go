package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// GammaDist is the distribution that [Gamma], [GammaScale] and [ChiSquared] return.
type GammaDist struct{ family[gamma] }

// Gamma returns the gamma distribution with mean shape/rate:
//
//	p(x) = rate^shape·x^(shape-1)·exp(-rate·x) / Γ(shape),  x > 0.
func Gamma[A, R vec.Operand](shape A, rate R) GammaDist {
	l := gamma{shape: vec.Of(shape), rate: vec.Of(rate)}
	return GammaDist{newFamily(l, positive(shape, "Gamma: the shape"), positive(rate, "Gamma: the rate"))}
}

// GammaScale is [Gamma] with a scale, 1/rate, so that the mean is shape·scale.
func GammaScale[A, S vec.Operand](shape A, scale S) GammaDist {
	l := gamma{shape: vec.Of(shape), rate: vec.Div(1, scale)}
	return GammaDist{newFamily(l, positive(shape, "GammaScale: the shape"), positive(scale, "GammaScale: the scale"))}
}

// ChiSquared returns the distribution of a sum of df squared standard normals, which
// is Gamma(df/2, 1/2). The degrees of freedom need not be whole.
func ChiSquared[D vec.Operand](df D) GammaDist {
	return GammaDist{newFamily(gamma{shape: vec.Mul(df, 0.5), rate: vec.Of(0.5)}, positive(df, "ChiSquared: the degrees of freedom"))}
}

type gamma struct {
	onPositive
	shape, rate vec.Value
}

func (l gamma) sample(r *vec.Rand) vec.Value  { return over(drawGamma(r, l.shape).value(), l.rate) }
func (l gamma) logProb(x vec.Value) vec.Value { return logGammaDensity(x, l.shape, l.rate) }
func (l gamma) tails(x vec.Value) split       { return gammaTails(x.Mul(l.rate), l.shape) }

func (l gamma) moments() (mean, variance vec.Value) {
	mean = l.shape.Div(l.rate)
	return mean, mean.Div(l.rate)
}

func (l gamma) quantile(p split) vec.Value {
	// The guess is that of Wilson and Hilferty: the cube root is nearly normal.
	v := vec.Div(1.0/9, l.shape)
	root := atLeast(vec.Sub(1, v).Add(vec.Sqrt(v).Mul(standardNormal{}.quantile(p))), 0.1)
	return solve(gamma{shape: l.shape, rate: one}, p, l.shape.Mul(root).Mul(root.Square())).Div(l.rate)
}

// gammaDraw is base·exp(logFactor). A draw with a small shape would underflow as one
// number, and lose its ratio to others.
type gammaDraw struct{ base, logFactor vec.Value }

func (g gammaDraw) value() vec.Value { return g.base.Mul(vec.Exp(g.logFactor)) }

// drawGamma draws with rate 1, by the method of Marsaglia and Tsang. For a shape a
// below 1 it draws with a + 1, and multiplies by exp(-E/a) for an exponential E.
func drawGamma(r *vec.Rand, shape vec.Value) gammaDraw {
	d := pivot(shape).Shift(-1.0 / 3)
	c := vec.Div(1.0/3, vec.Sqrt(d))
	accepted := reject(2, func() ([]vec.Value, vec.Bool) {
		z := r.Normal()
		root := atLeast(c.Mul(z).Shift(1), 1e-50) // so small a root is rejected
		v := root.Mul(root.Square())
		margin := vec.Sum(exponentialDraw(r), z.Square().Scale(0.5), d.Mul(vec.Log(v).Sub(v.Shift(-1))))
		return []vec.Value{v, margin}, vec.Less(margin, 0)
	})
	// An exponential has no memory, so the margin of acceptance is a fresh one.
	logFactor := atLeast(over(accepted[1], shape.Neg()), -math.MaxFloat64)
	return gammaDraw{d.Mul(accepted[0]), vec.Where(vec.Less(shape, 1), logFactor, 0)}
}

// drawProportions returns gamma draws with the given shapes, over their sum.
func drawProportions(r *vec.Rand, shapes ...vec.Value) []vec.Value {
	draws, peak := make([]gammaDraw, len(shapes)), vec.Of(impossible)
	for i, shape := range shapes {
		draws[i] = drawGamma(r, shape)
		peak = atLeast(peak, draws[i].logFactor)
	}
	x := apply(draws, func(g gammaDraw) vec.Value { return gammaDraw{g.base, g.logFactor.Sub(peak)}.value() })
	total := vec.Sum(x...)
	return apply(x, func(x vec.Value) vec.Value { return x.Div(total) })
}
