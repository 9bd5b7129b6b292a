package dist

import (
	"fmt"
	"slices"

	"github.com/mote/mote/vec"
)

// mixing is the choice of a component.
type mixing struct{ CategoricalDist }

func newMixing(family string, weights []vec.Value, components int) mixing {
	m := mixing{categorical(family, weights)}
	if len(weights) != components {
		m.weights = make([]vec.Value, components)
		m.total = vec.Invalid(fmt.Sprintf("%s: there are %d weights for %d components", family, len(weights), components))
	}
	return m
}

// logProb mixes the log density of each component.
func (m mixing) logProb(component func(k int) vec.Value) vec.Value {
	terms := make([]vec.Value, len(m.weights))
	for k, w := range m.weights {
		terms[k] = vec.Where(vec.Greater(w, 0), component(k).Add(vec.Log(w.Div(m.total))), impossible)
	}
	return vec.LogSumExp(terms...).After(m.total)
}

// MixtureDist is the distribution that [Mixture] returns.
type MixtureDist struct {
	mixing     mixing
	components []Univariate
}

// Mixture returns the distribution that draws from components[k] with probability
// in proportion to weights[k].
func Mixture[W vec.Operand](weights []W, components ...Univariate) MixtureDist {
	return MixtureDist{newMixing("Mixture", vec.Vector(weights...), len(components)), slices.Clone(components)}
}

// Sample returns a draw.
func (d MixtureDist) Sample(r *vec.Rand) vec.Value {
	draws := make([]vec.Value, len(d.components))
	for k, c := range d.components {
		draws[k] = c.Sample(r)
	}
	return vec.Pick(d.mixing.Sample(r), draws...)
}

// LogProb returns the log density at x.
func (d MixtureDist) LogProb(x vec.Value) vec.Value {
	return d.mixing.logProb(func(k int) vec.Value { return d.components[k].LogProb(x) })
}

// Support covers those of the components.
func (d MixtureDist) Support() Support {
	if len(d.components) == 0 {
		return Reals()
	}
	s := d.components[0].Support()
	for _, c := range d.components[1:] {
		s = s.union(c.Support())
	}
	return s
}

// MultivariateMixtureDist is the distribution that [MultivariateMixture] returns.
type MultivariateMixtureDist struct {
	mixing     mixing
	components []Multivariate
	support    VectorSupport
}

// MultivariateMixture is [Mixture] for vectors.
func MultivariateMixture[W vec.Operand](weights []W, components ...Multivariate) MultivariateMixtureDist {
	const family = "MultivariateMixture"
	d := MultivariateMixtureDist{mixing: newMixing(family, vec.Vector(weights...), len(components))}
	for k, c := range components {
		s := c.Support()
		if k == 0 {
			d.support = VectorSupport{slices.Clone(s.Elements), s.Constraint}
		}
		if want := len(d.support.Elements); len(s.Elements) != want {
			d.mixing.total, c, s = wrongLength(family, want, len(s.Elements)), components[0], d.support
		}
		if s.Constraint != d.support.Constraint {
			d.support.Constraint = Other
		}
		for i, e := range s.Elements {
			d.support.Elements[i] = d.support.Elements[i].union(e)
		}
		d.components = append(d.components, c)
	}
	return d
}

// Sample returns a draw.
func (d MultivariateMixtureDist) Sample(r *vec.Rand) []vec.Value {
	draws := make([][]vec.Value, len(d.support.Elements))
	for _, c := range d.components {
		for i, x := range c.Sample(r) {
			draws[i] = append(draws[i], x)
		}
	}
	k, x := d.mixing.Sample(r), make([]vec.Value, len(draws))
	for i := range x {
		x[i] = vec.Pick(k, draws[i]...)
	}
	return x
}

// LogProb returns the log density of the elements of x that are not NaN.
func (d MultivariateMixtureDist) LogProb(x []vec.Value) vec.Value {
	return d.mixing.logProb(func(k int) vec.Value { return d.components[k].LogProb(x) })
}

// Support covers those of the components.
func (d MultivariateMixtureDist) Support() VectorSupport { return d.support }
