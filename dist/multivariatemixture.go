package dist

import (
	"slices"

	"github.com/mote/mote/vec"
)

// MultivariateMixtureDist is the distribution that [MultivariateMixture] returns.
type MultivariateMixtureDist struct {
	mixing     mixing
	components []Multivariate
	support    VectorSupport
}

// MultivariateMixture is [Mixture] for vectors.
func MultivariateMixture[W vec.Operand](weights []W, components ...Multivariate) MultivariateMixtureDist {
	const name = "MultivariateMixture"
	d := MultivariateMixtureDist{mixing: newMixing(name, vec.Vector(weights...), len(components))}
	for k, c := range components {
		s := c.Support()
		if k == 0 {
			d.support = VectorSupport{slices.Clone(s.Elements), s.Constraint}
		}
		if want := len(d.support.Elements); len(s.Elements) != want {
			d.mixing.valid, c, s = wrongLength(name, want, len(s.Elements)), components[0], d.support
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
