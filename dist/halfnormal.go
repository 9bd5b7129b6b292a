package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// HalfNormalDist is the distribution that [HalfNormal] returns.
type HalfNormalDist struct{ family[scaled[halfNormal]] }

// HalfNormal returns the distribution of |x|, where x is normal with mean 0 and
// standard deviation scale.
func HalfNormal[S vec.Operand](scale S) HalfNormalDist {
	return HalfNormalDist{newScaled("HalfNormal", halfNormal{}, 0, scale)}
}

type halfNormal struct {
	onPositive
	whole standardNormal
}

func (halfNormal) sample(r *vec.Rand) vec.Value    { return vec.Abs(r.Normal()) }
func (l halfNormal) logProb(z vec.Value) vec.Value { return l.whole.logProb(z).Shift(math.Ln2) }

func (halfNormal) moments() (mean, variance vec.Value) {
	return vec.Of(math.Sqrt2 / math.SqrtPi), vec.Of(1 - 2/math.Pi)
}

func (l halfNormal) tails(z vec.Value) split {
	far := splitAtLog(l.whole.tails(z).logAbove.Shift(math.Ln2)).mirrored()
	return choose(vec.Less(z, 1), splitAt(vec.Erf(z.Scale(1/math.Sqrt2))), far)
}

func (l halfNormal) quantile(p split) vec.Value {
	// Near zero, 1/2 - p/2 would lose p.
	w := p.below.Scale(math.SqrtPi / math.Sqrt2)
	near := w.Mul(polynomial(w.Square(), 1, 1.0/6, 7.0/120, 127.0/5040))
	return vec.Where(vec.Less(p.below, 0.01), near, vec.Abs(l.whole.quantile(splitAtLog(p.logAbove.Shift(-math.Ln2)))))
}
