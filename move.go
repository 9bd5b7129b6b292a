package mote

import (
	"math"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/trace"
	"github.com/mote/mote/vec"
)

// Proposal is how a [Model.Move] proposes new values. Its zero value is [Adaptive].
type Proposal struct {
	walk   bool
	scale  float64
	custom func(current []vec.Value) dist.Multivariate
}

// Adaptive returns the proposal that a rescue uses: it is fitted to the particles,
// and keeps separate modes apart.
func Adaptive() Proposal { return Proposal{} }

// RandomWalk returns normal steps with standard deviation scale. A site with fixed
// bounds takes them on the log or logit scale, and so stays in its support.
func RandomWalk(scale float64) Proposal { return Proposal{walk: true, scale: scale} }

// Propose returns a proposal that draws from f(current), where current holds the
// elements of the moved sites in order. It need not be symmetric. The function may
// use constants, but no other Value of the model.
func Propose(f func(current []vec.Value) dist.Multivariate) Proposal { return Proposal{custom: f} }

// Move takes one Metropolis-Hastings step on the named sites, which keeps the
// posterior given all that has been observed so far. All that depends on the sites
// follows them. Each move replays the model from its start.
//
// A model seldom needs one: a run moves its particles by itself when they collapse.
func (m *Model) Move(p Proposal, sites ...string) {
	if m.predictive {
		return
	}
	spec, elements := m.b.Move(sites)
	if len(spec.Sites) != len(sites) || len(sites) == 0 {
		return
	}
	spec.Scale = p.scale
	if p.walk && !(p.scale > 0 && p.scale < math.Inf(1)) {
		m.b.Fail(sites[0], "the scale of a RandomWalk on it is %v: it must be positive and finite", p.scale)
	}
	if p.custom == nil {
		return
	}
	for _, v := range spec.Sites {
		if v.Sample.Domain.Kind == trace.Opaque {
			m.b.Fail(v.Name, "its support is irregular, so a Move can only draw it again: use Adaptive")
		}
	}
	var err error
	if spec.Proposal, err = traceProposal(sites[0], elements, p.custom); err != nil {
		m.b.Fail(sites[0], "in the proposal of its Move: %w", err)
	}
}

// traceProposal traces f as a model of its own; see trace.MoveSpec.
func traceProposal(site string, elements int, f func([]vec.Value) dist.Multivariate) (*trace.Trace, error) {
	return trace.Build(func(b *trace.Builder) {
		current := make([]vec.Value, elements)
		for i := range current {
			current[i] = value(b.Given(false))
		}
		b.Enter(site)
		forward := f(current)
		proposed := forward.Sample((*vec.Rand)(&b.Rand))
		if len(proposed) != elements {
			b.Fail(site, "it has %d elements for sites of %d", len(proposed), elements)
			return
		}
		// A proposal outside the support may have no reverse move. It is rejected.
		reverse := node(f(proposed).LogProb(current))
		if reverse.Fault != nil {
			sound := reverse.Fault.Eq(ir.Const(0))
			reverse = ir.WithFault(ir.Select(sound, reverse, ir.Const(math.Inf(-1))), nil)
		}
		logRatio := value(reverse).Sub(forward.LogProb(proposed))
		b.Record(ir.Nodes(append(proposed, logRatio)), true).AllowNaN = true
	})
}
