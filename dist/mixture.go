package dist

import (
	"fmt"
	"slices"

	"github.com/mote/mote/vec"
)

// mixing is the choice of a component.
type mixing struct{ CategoricalDist }

func newMixing(name string, weights []vec.Value, components int) mixing {
	if len(weights) == components {
		return mixing{newCategorical(name, weights)}
	}
	m := mixing{newCategorical(name, make([]vec.Value, components))}
	m.valid = vec.Invalid(fmt.Sprintf("%s: the weights must be as many as the components, not %d for %d", name, len(weights), components))
	return m
}

// logProb mixes a log probability of each component.
func (m mixing) logProb(component func(k int) vec.Value) vec.Value {
	masses := m.law.masses()
	return vec.LogSumExp(tabulate(len(masses), func(k int) vec.Value {
		return vec.Where(vec.Greater(masses[k], 0), component(k).Add(vec.Log(masses[k])), impossible)
	})...).After(m.valid)
}

// MixtureDist is the distribution that [Mixture] returns.
type MixtureDist struct{ family[mixture] }

// Mixture returns the distribution that draws from components[k] with probability
// in proportion to weights[k]. Where one component has a point mass, LogProb leaves
// out the densities of the others.
//
// The moments are invalid unless every component has [Moments], and CDF, Survival and
// Quantile unless every one is [Cumulative].
func Mixture[W vec.Operand](weights []W, components ...Univariate) MixtureDist {
	m := newMixing("Mixture", vec.Vector(weights...), len(components))
	return MixtureDist{newFamily(mixture{m, slices.Clone(components)}, m.valid)}
}

type mixture struct {
	mixing     mixing
	components []Univariate
}

func (l mixture) sample(r *vec.Rand) vec.Value {
	draws := apply(l.components, func(c Univariate) vec.Value { return c.Sample(r) })
	return pick(l.mixing.Sample(r), draws)
}

func (l mixture) logProb(x vec.Value) vec.Value {
	atMass := l.massAt(x)
	return l.mixing.logProb(func(k int) vec.Value {
		logProb := l.components[k].LogProb(x)
		if l.support().Kind != Irregular {
			return logProb
		}
		return vec.Where(atMass.And(isMass(l.components[k], x).Not()), impossible, logProb).After(logProb)
	})
}

func (l mixture) support() Support {
	if len(l.components) == 0 {
		return Reals()
	}
	s := l.components[0].Support()
	for _, c := range l.components[1:] {
		s = s.union(c.Support())
	}
	return s
}

func (l mixture) moments() (mean, variance vec.Value) {
	masses := l.mixing.law.masses()
	for k, c := range l.components {
		m, _ := momentsOf(c)
		mean = mean.Add(times(masses[k], m))
	}
	for k, c := range l.components {
		m, v := momentsOf(c)
		variance = variance.Add(times(masses[k], v.Add(m.Sub(mean).Square())))
	}
	return mean, vec.Where(vec.Equal(vec.Abs(mean), infinity), infinity, variance)
}

func (l mixture) tails(x vec.Value) split {
	parts := apply(l.components, func(c Univariate) split { return tailsOf(c, x) })
	return splitIntoLogs(
		l.mixing.logProb(func(k int) vec.Value { return parts[k].logBelow }),
		l.mixing.logProb(func(k int) vec.Value { return parts[k].logAbove }))
}

// quantile starts from that of the first component.
func (l mixture) quantile(p split) vec.Value {
	if len(l.components) == 0 {
		return undefined
	}
	return solve(l, p, quantileOf(l.components[0], p))
}

func (l mixture) massAt(x vec.Value) (found vec.Bool) {
	for k, c := range l.components {
		found = found.Or(vec.Greater(l.mixing.law.weights[k], 0).And(isMass(c, x)).And(vec.Greater(c.LogProb(x), impossible)))
	}
	return found
}

func (d MixtureDist) massAt(x vec.Value) vec.Bool { return d.law.massAt(x) }

// isMass reports whether d.LogProb(x) is a mass, and not a density.
func isMass(d Univariate, x vec.Value) vec.Bool {
	if mixed, ok := d.(interface{ massAt(x vec.Value) vec.Bool }); ok {
		return mixed.massAt(x)
	}
	if d.Support().Kind == Continuous {
		return vec.Bool{}
	}
	return vec.True()
}
