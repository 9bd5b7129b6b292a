package mote

import (
	"github.com/mote/mote/dist"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/vec"
)

// Observe says that y was seen, and came from d. A NaN y is missing, and is skipped.
func (m *Model) Observe(name string, d dist.Univariate, y float64) {
	m.ObserveValue(name, d, vec.Of(y))
}

// ObserveValue is [Model.Observe] for a Value, such as an element of [Model.Data].
// Only data can be missing: a NaN that was computed from the particles is an error.
func (m *Model) ObserveValue(name string, d dist.Univariate, y vec.Value) {
	m.observe(name, false, scalar{d}, []vec.Value{y})
}

// ObserveVector is [Model.ObserveValue] for a vector; see [vec.Vector]. Any of its
// elements may be missing.
func (m *Model) ObserveVector(name string, d dist.Multivariate, y []vec.Value) {
	m.observe(name, true, d, y)
}

// ObserveColumn observes each element i of y under the distribution d(i). The
// compiled code does not grow with the length of y.
func (m *Model) ObserveColumn(name string, y vec.Array, d func(i vec.Value) dist.Univariate) {
	m.Plate(y.Len(), func(i vec.Value) { m.ObserveValue(name, d(i), y.At(i)) })
}

// Factor adds logWeight to the log weight of each particle; -Inf rules one out.
func (m *Model) Factor(name string, logWeight vec.Value) {
	m.b.Enter(name)
	if !m.predictive {
		m.b.Weigh(node(logWeight))
	}
}

func (m *Model) observe(name string, vector bool, d dist.Multivariate, y []vec.Value) {
	m.b.Enter(name)
	if m.predictive {
		m.draw(name, vector, d, d.Sample(m.Rand()))
		return
	}
	if vector {
		if want := len(d.Support().Elements); len(y) != want {
			m.b.Fail(name, "it observes %d elements, but its distribution has %d", len(y), want)
			return
		}
	}
	missing := vec.True()
	var checked []vec.Value
	for _, element := range y {
		if n := node(element); n.Varying {
			checked = append(checked, value(ir.Require(n, n.Eq(n), ir.Cause{Text: "the observed value is NaN, and is not data"})))
		}
		missing = missing.And(vec.IsNaN(element))
	}
	m.b.Weigh(node(vec.Where(missing, 0, d.LogProb(y)).After(checked...)))
}
