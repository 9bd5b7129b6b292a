package dist

import "github.com/mote/mote/vec"

// law is the mathematics of a distribution of one number. It may assume that its
// parameters are valid and that its arguments are inside its support, as long as
// its loops end for NaN: [ordered] does the rest.
type law interface {
	sample(r *vec.Rand) vec.Value
	logProb(x vec.Value) vec.Value
	support() Support
	// tails divides the probability at x.
	tails(x vec.Value) split
	// quantile is the inverse of tails.
	quantile(p split) vec.Value
}

// momentLaw is a law with known moments.
type momentLaw interface {
	law
	moments() (mean, variance vec.Value)
}

// ordered makes a distribution of a law, by seeing to bad parameters, the ends of
// the support and whatever lies beyond them.
type ordered[L law] struct {
	law L
	// valid is invalid where a parameter is. Kept apart from the law, the checks
	// cost nothing in the middle of its formulae.
	valid vec.Value
}

func newOrdered[L law](l L, checks ...vec.Value) ordered[L] {
	return ordered[L]{l, vec.Value{}.After(checks...)}
}

// Sample returns a draw.
func (d ordered[L]) Sample(r *vec.Rand) vec.Value {
	return d.law.support().interior(d.law.sample(r)).After(d.valid)
}

// LogProb returns the log of the density, or of the mass, at x.
func (d ordered[L]) LogProb(x vec.Value) vec.Value {
	return within(d.law.support().contains(x), x, d.law.logProb(x)).After(d.valid)
}

// Support returns the set of values that a draw can take.
func (d ordered[L]) Support() Support { return d.law.support() }

// CDF returns P(X ≤ x).
func (d ordered[L]) CDF(x vec.Value) vec.Value { return d.divide(x).below }

// Survival returns P(X > x), accurately where it is small.
func (d ordered[L]) Survival(x vec.Value) vec.Value { return d.divide(x).above }

// LogTails returns the logarithms of CDF and Survival, even where those underflow.
func (d ordered[L]) LogTails(x vec.Value) (below, above vec.Value) {
	p := d.divide(x)
	return p.logBelow, p.logAbove
}

// Quantile returns the least x in the support with P(X ≤ x) ≥ p.
func (d ordered[L]) Quantile(p vec.Value) vec.Value {
	return d.invert(splitAt(p)).After(d.valid, probability(p, "Quantile: the probability"))
}

func (d ordered[L]) divide(x vec.Value) split {
	x, inside, below := d.law.support().locate(x)
	p := d.law.tails(vec.Where(inside, x, undefined))
	return choose(inside, p, splitAt(below)).after(d.valid, p.logBelow)
}

func (d ordered[L]) invert(p split) vec.Value {
	s := d.law.support()
	x := vec.Clamp(d.law.quantile(p), s.Lower, s.Upper)
	x = vec.Where(vec.Equal(p.logAbove, impossible), s.Upper, x)
	return vec.Where(vec.Equal(p.logBelow, impossible), s.Lower, x).After(d.valid)
}

// family is [ordered] with moments.
type family[L momentLaw] struct{ ordered[L] }

func newFamily[L momentLaw](l L, checks ...vec.Value) family[L] {
	return family[L]{newOrdered(l, checks...)}
}

// Mean returns the mean: +Inf if it diverges, and NaN if it is undefined.
func (d family[L]) Mean() vec.Value {
	mean, _ := d.law.moments()
	return mean.After(d.valid)
}

// Variance returns the variance: +Inf if it diverges, and NaN if it is undefined.
func (d family[L]) Variance() vec.Value {
	_, variance := d.law.moments()
	return variance.After(d.valid)
}
