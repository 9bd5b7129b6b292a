package plan

import (
	"math"
	"slices"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/trace"
)

// Mode is a way to run a step. After the step's own columns, a kernel reads the
// log weight; then, unless it is Plain, the log prior; and last, under Replay, a
// column for each site that is not opaque. After the step's own it writes a status
// (see Plan.Cause), whose peak is its one total; then the log weight, unless it is
// Plain and the step does not weigh; and then the log prior, unless it is Plain.
type Mode int

// The modes.
const (
	// Plain draws the sites.
	Plain Mode = iota
	// Scored also adds up their log prior density.
	Scored
	// Replay is Scored on given values of the sites.
	Replay
)

// Shape is the kernel that like steps share.
type Shape struct {
	Modes [3]*backend.Source
	// Sites counts the columns that Replay reads for them.
	Sites int
	Noise []Noise

	model *draft // the first step of this shape
	// varies says which of the model's constants are parameters.
	varies []bool
	values []float64
}

type checkKind int

const (
	checkFault  checkKind = iota // only the node's fault matters
	checkValue                   // a recorded value
	checkDraw                    // a site
	checkWeight                  // a log likelihood
	checkPrior                   // the log density of a site
)

type checkInfo struct {
	kind checkKind
	site string
}

func (k checkKind) complaint() string {
	switch k {
	case checkDraw:
		return "the draw is NaN"
	case checkWeight:
		return "the log likelihood is NaN or +Inf"
	}
	return "the value is NaN"
}

// shareShapes gives each step its shape, and leaves it only the constants in
// which the steps of that shape differ.
func (b *builder) shareShapes() {
	shapes := map[string]*Shape{}
	for _, d := range b.drafts {
		if d == nil || len(d.checks) == 0 && len(d.Out) == 0 && !slices.ContainsFunc(d.Arrays, Array.kept) {
			continue
		}
		d.Weighs = d.observes || d.canFail
		if d.Weighs {
			d.note(tokenCheck)
		}
		if d.Shape = shapes[string(d.signature)]; d.Shape == nil {
			d.Shape = newShape(d)
			shapes[string(d.signature)] = d.Shape
		}
		for i, c := range d.Consts {
			d.Shape.varies[i] = d.Shape.varies[i] || math.Float64bits(c) != math.Float64bits(d.Shape.values[i])
		}
		b.plan.Heavy = b.plan.Heavy || d.heavy
	}
	for _, d := range b.drafts {
		if d != nil && d.Shape != nil {
			kept := d.Consts[:0]
			for i, c := range d.Consts {
				if d.Shape.varies[i] {
					kept = append(kept, c)
				}
			}
			d.Consts = kept
		}
	}
}

// kept reports whether the step fills the array for other ops.
func (a Array) kept() bool { return a.Rows != nil && a.Slot != NoSlot }

func newShape(d *draft) *Shape {
	s := &Shape{Sites: len(d.sites), Noise: loneDraws(d), model: d, varies: make([]bool, len(d.Consts)), values: slices.Clone(d.Consts)}
	for mode := range s.Modes {
		s.Modes[mode] = backend.NewSource(func() ir.Graph { return s.graph(Mode(mode)) })
	}
	return s
}

// leaves maps the nodes at the edge of the step to the kernel's slots.
func (s *Shape) leaves(mode Mode) map[*ir.Node]*ir.Node {
	d, leaves, params := s.model, map[*ir.Node]*ir.Node{}, 0
	if d.rolled != nil {
		params = 2
	}
	for i, n := range d.consts {
		if leaves[n] = ir.Const(s.values[i]); s.varies[i] {
			leaves[n] = ir.Param(params)
			params++
		}
	}
	for i, n := range d.uniforms {
		leaves[n] = ir.Param(params + i)
	}
	for i, n := range d.inputs {
		leaves[n] = ir.Load(i)
	}
	for i, n := range d.arrays {
		if d.Arrays[i].Rows == nil {
			leaves[n] = ir.ArraySlot(i, d.Arrays[i].Table == nil)
		}
	}
	if mode == Replay {
		for i, n := range d.sites {
			leaves[n] = ir.Load(len(d.inputs) + 2 + i)
		}
		return leaves
	}
	first := len(d.inputs) + 1
	if mode == Scored {
		first++
	}
	for i, noise := range s.Noise {
		leaves[noise.node] = ir.Load(first + i)
	}
	return leaves
}

func (s *Shape) rewriter(leaves map[*ir.Node]*ir.Node) (r *ir.Rewriter) {
	r = ir.NewRewriter(func(n *ir.Node) *ir.Node {
		if leaf := leaves[n]; leaf != nil {
			return leaf
		}
		switch site, isSite := n.Aux.(*trace.Site); {
		case isSite:
			return r.Node(site.Draw)
		case n.Op == ir.OpRule:
			return r.Node(n.Args[0])
		case n.Op == ir.OpCall:
			return n.InSlot(slices.Index(s.model.calls, n), r.All(n.Args))
		case n.Op == ir.OpStack:
			return n.InSlot(slices.Index(s.model.arrays, n), r.All(n.Args))
		}
		return nil
	})
	return r
}
