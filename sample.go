package mote

import (
	"math"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/trace"
	"github.com/mote/mote/vec"
)

// Sample returns an unknown with the prior d, and records it.
func (m *Model) Sample(name string, d dist.Univariate) vec.Value {
	x, _ := m.sample(name, false, scalar{d})
	return x[0]
}

// SampleVector is [Model.Sample] for a vector. Its elements are recorded as
// name[0], name[1] and so on.
func (m *Model) SampleVector(name string, d dist.Multivariate) []vec.Value {
	x, _ := m.sample(name, true, d)
	return x
}

// SampleFrom returns an unknown whose log prior density is target, but draws it from
// proposal and corrects the weights. If target is not normalised, the evidence
// includes its integral. The proposal must cover all of the target.
func (m *Model) SampleFrom(name string, proposal dist.Univariate, target func(x vec.Value) vec.Value) vec.Value {
	return m.sampleFrom(name, false, scalar{proposal}, func(x []vec.Value) vec.Value { return target(x[0]) })[0]
}

// SampleVectorFrom is [Model.SampleFrom] for a vector.
func (m *Model) SampleVectorFrom(name string, proposal dist.Multivariate, target func(x []vec.Value) vec.Value) []vec.Value {
	return m.sampleFrom(name, true, proposal, target)
}

func (m *Model) sampleFrom(name string, vector bool, proposal dist.Multivariate, target func([]vec.Value) vec.Value) []vec.Value {
	x, drawn := m.sample(name, vector, proposal)
	if drawn {
		m.b.Weigh(node(target(x).Sub(proposal.LogProb(x))))
	}
	return x
}

// sample makes a site, and reports whether it is drawn and not pinned.
func (m *Model) sample(name string, vector bool, d dist.Multivariate) (x []vec.Value, drawn bool) {
	m.b.Enter(name)
	draws := d.Sample(m.Rand())
	if m.pin != nil {
		if x = m.pin(name, draws); x != nil {
			m.b.Record(ir.Nodes(x), vector)
			return x, false
		}
	}
	return m.draw(name, vector, d, draws), true
}

func (m *Model) draw(name string, vector bool, d dist.Multivariate, draws []vec.Value) []vec.Value {
	support := d.Support()
	if len(draws) != len(support.Elements) || len(draws) == 0 {
		m.b.Fail(name, "its distribution draws %d elements and has a support of %d: both must be one positive number", len(draws), len(support.Elements))
	}
	return values(m.b.Sample(ir.Nodes(draws), vector, domainOf(support), func(x []*ir.Node) *ir.Node {
		return node(d.LogProb(values(x)))
	}))
}

func domainOf(s dist.VectorSupport) trace.Domain {
	switch s.Constraint {
	case dist.Simplex:
		return trace.Domain{Kind: trace.Simplex}
	case dist.Correlation:
		return trace.Domain{Kind: trace.Correlation}
	case dist.Other:
		return trace.Domain{Kind: trace.Opaque}
	}
	bound := func(v vec.Value, sign int) float64 {
		if x, known := v.Constant(); known {
			return x
		}
		return math.Inf(sign)
	}
	var d trace.Domain
	for _, e := range s.Elements {
		if e.Kind == dist.Irregular {
			return trace.Domain{Kind: trace.Opaque}
		}
		d.Elements = append(d.Elements, trace.Range{Lower: bound(e.Lower, -1), Upper: bound(e.Upper, 1), Integer: e.Kind == dist.Discrete})
	}
	return d
}

// scalar views a distribution as one of vectors with one element.
type scalar struct{ d dist.Univariate }

func (s scalar) Sample(r *vec.Rand) []vec.Value  { return []vec.Value{s.d.Sample(r)} }
func (s scalar) LogProb(x []vec.Value) vec.Value { return s.d.LogProb(x[0]) }
func (s scalar) Support() dist.VectorSupport {
	return dist.VectorSupport{Elements: []dist.Support{s.d.Support()}}
}
