package dist

import "github.com/mote/mote/vec"

// scaled is the law of location + scale·z. The support of z must be one that this
// leaves alone: the whole line, or a half line with location 0.
type scaled[L momentLaw] struct {
	z               L
	location, scale vec.Value
}

// newScaled checks the location and the scale of the named family.
func newScaled[L momentLaw, A, B vec.Operand](name string, z L, location A, scale B, checks ...vec.Value) family[scaled[L]] {
	checks = append(checks, finite(location, name+": the location"), positive(scale, name+": the scale"))
	return newFamily(scaled[L]{z, vec.Of(location), vec.Of(scale)}, checks...)
}

func (l scaled[L]) standardise(x vec.Value) vec.Value { return over(x.Sub(l.location), l.scale) }
func (l scaled[L]) restore(z vec.Value) vec.Value     { return l.location.Add(l.scale.Mul(z)) }

func (l scaled[L]) sample(r *vec.Rand) vec.Value { return l.restore(l.z.sample(r)) }

func (l scaled[L]) logProb(x vec.Value) vec.Value {
	return l.z.logProb(l.standardise(x)).Sub(vec.Log(l.scale))
}

func (l scaled[L]) support() Support           { return l.z.support() }
func (l scaled[L]) tails(x vec.Value) split    { return l.z.tails(l.standardise(x)) }
func (l scaled[L]) quantile(p split) vec.Value { return l.restore(l.z.quantile(p)) }

func (l scaled[L]) moments() (mean, variance vec.Value) {
	mean, variance = l.z.moments()
	return l.restore(mean), variance.Mul(l.scale).Mul(l.scale)
}

// These give a law its support.
type (
	onReals    struct{}
	onPositive struct{}
	onCounts   struct{}
)

func (onReals) support() Support    { return Reals() }
func (onPositive) support() Support { return Positive() }
func (onCounts) support() Support   { return Integers(0, infinity) }

// symmetricQuantile returns the quantile of a law that is symmetric about zero, given
// the quantile of its lower half.
func symmetricQuantile(p split, lowerHalf func(p split) vec.Value) vec.Value {
	tail, upper := p.smaller()
	z := lowerHalf(tail)
	return vec.Where(upper, z.Neg(), z)
}
