package dist

import "github.com/mote/mote/vec"

// DeltaDist is the distribution that [Delta] returns.
type DeltaDist struct{ family[delta] }

// Delta returns the distribution that always takes one value. In a [Mixture] it makes
// a zero-inflated distribution, or the spike of a spike-and-slab prior.
func Delta[X vec.Operand](value X) DeltaDist {
	return DeltaDist{newFamily(delta{vec.Of(value)}, finite(value, "Delta: the value"))}
}

type delta struct{ value vec.Value }

func (l delta) sample(*vec.Rand) vec.Value          { return l.value }
func (delta) logProb(vec.Value) vec.Value           { return vec.Of(0) }
func (l delta) support() Support                    { return Support{Irregular, l.value, l.value} }
func (l delta) moments() (mean, variance vec.Value) { return l.value, vec.Of(0) }
func (delta) tails(vec.Value) split                 { return splitAt(one) }
func (l delta) quantile(split) vec.Value            { return l.value }
