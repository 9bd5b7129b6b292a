package dist

import "github.com/mote/mote/vec"

// BernoulliDist is the distribution that [Bernoulli] returns.
type BernoulliDist struct{ family[bernoulli] }

// Bernoulli returns the distribution that is 1 with probability p, and otherwise 0.
func Bernoulli[P vec.Operand](p P) BernoulliDist {
	return BernoulliDist{newFamily(bernoulli{splitAt(vec.Of(p))}, probability(p, "Bernoulli: the probability"))}
}

// BernoulliLogit is [Bernoulli] with p = 1/(1 + exp(-logit)). It stays accurate where
// p would round to 0 or 1.
func BernoulliLogit[L vec.Operand](logit L) BernoulliDist {
	return BernoulliDist{newFamily(bernoulli{splitAtLogit(vec.Of(logit))}, notNaN(logit, "BernoulliLogit: the logit"))}
}

// bernoulli holds the chance of 1 as the lower part of a split.
type bernoulli struct{ chance split }

func (l bernoulli) sample(r *vec.Rand) vec.Value {
	return vec.Less(r.Uniform(), l.chance.below).Indicator()
}

func (l bernoulli) logProb(x vec.Value) vec.Value {
	return vec.Where(vec.Equal(x, 1), l.chance.logBelow, l.chance.logAbove)
}

func (bernoulli) support() Support { return Integers(0, 1) }

func (l bernoulli) moments() (mean, variance vec.Value) {
	return l.chance.below, l.chance.below.Mul(l.chance.above)
}

func (l bernoulli) tails(vec.Value) split { return l.chance.mirrored() }

func (l bernoulli) quantile(p split) vec.Value {
	return l.chance.mirrored().reaches(p).Not().Indicator()
}
