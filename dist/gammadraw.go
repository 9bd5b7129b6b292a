package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// gammaDraw is base·exp(logFactor). A draw with a small shape would underflow as one
// number, and lose its ratio to others.
type gammaDraw struct{ base, logFactor vec.Value }

func (g gammaDraw) value() vec.Value { return g.base.Mul(vec.Exp(g.logFactor)) }

// drawGamma draws with rate 1. For a shape a below 1 it draws with a + 1, and
// multiplies by exp(-E/a) for an exponential E.
func drawGamma(r *vec.Rand, shape vec.Value) gammaDraw {
	if is(vec.Equal(shape, 1), true) {
		return gammaDraw{base: exponentialDraw(r)}
	}
	return gammaDraw{marsagliaTsang(r, pivot(shape)), when(vec.Less(shape, 1), shape, func(a vec.Value) vec.Value {
		return atLeast(over(exponentialDraw(r), a.Neg()), -math.MaxFloat64)
	}, vec.Of(0))}
}

// marsagliaTsang draws with a shape of at least 1. With d = shape - 1/3 and a normal
// w of variance 1/(9d), it accepts d·(1 + w)³ with probability exp(-3d·∫₀ʷ t³/(1 + t) dt).
func marsagliaTsang(r *vec.Rand, shape vec.Value) vec.Value {
	d := shape.Shift(-1.0 / 3)
	sd := vec.Div(1.0/3, vec.Sqrt(d))
	root := reject(func() ([]vec.Value, vec.Bool) {
		w, u := sd.Mul(r.Normal()), wrappedNormal(r)
		// The integral is at most w⁴/(4·min(1, 1 + w)), and seldom much less.
		return []vec.Value{w, u}, vec.Greater(d.Scale(0.75).Mul(w.Square().Square()), vec.Sub(1, u).Mul(atMost(w, 0).Shift(1)))
	}, func(x []vec.Value) vec.Bool {
		w, u := x[0], x[1]
		integral := polynomial(w, 0, 1, -1.0/2, 1.0/3).Sub(vec.Log1p(w))
		return vec.LessEqual(w, -1).Or(vec.Greater(u, vec.Exp(d.Scale(-3).Mul(integral))))
	})[0].Shift(1)
	return d.Mul(root).Mul(root.Square())
}

// wrappedNormal returns the fractional part of a wide normal draw, whose density is
// within 1e-34 of uniform. Normals come in pairs, so after another it is nearly free.
func wrappedNormal(r *vec.Rand) vec.Value {
	z := r.Normal().Scale(2)
	return z.Sub(vec.Floor(z))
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
