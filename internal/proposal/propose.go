package proposal

import (
	"math"
	"sync"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/maths"
	"github.com/mote/mote/internal/random"
)

const (
	// jumpShare of the proposals are fresh draws from the mixture, whatever the
	// scale, so that particles pass between modes.
	jumpShare = 0.15
	// wideShare of each component is a wider twin, which covers heavier tails.
	wideShare = 0.1
	// Each particle's step lies between scale/stepSpread and scale.
	stepSpread = 4
)

// Tune returns the scale for the next sweep, given the acceptance rate of the last.
func Tune(scale, acceptance float64) float64 {
	const aim = 0.3
	return min(max(scale*min(max((acceptance+0.2)/(aim+0.2), 0.5), 2), 1e-6), stepSpread)
}

// split returns where the second half of some particles begins. It is their end if
// they fill only one group of lanes.
func split(from, to int) int {
	if to-from < 3*kernel.Align/2 {
		return to
	}
	return from + kernel.Pad((to-from-kernel.Align)/2+1)
}

// Propose replaces the coordinates of the particles from from up to to with
// proposals. Each half of them uses its own mixture.
//
// A particle picks a component by its responsibility, and takes an autoregressive
// step that keeps that component: with a small scale a random walk in its shape,
// and from 1 upwards a fresh draw. So it stays in its mode unless it jumps.
func (p *Point) Propose(halves [2]*Mixture, scale float64, from, to int, key func() uint64) {
	d, r := len(p.coordinates), p.runner
	if d == 0 {
		return
	}
	out, edges := p.columns(d+1), [3]int{from, kernel.Pad(split(from, to)), kernel.Pad(to)}
	for h, mixture := range halves {
		if edges[h] < edges[h+1] {
			r.Restrict(edges[h], edges[h+1])
			c := p.queue(p.space.proposeKernel(d), p.coordinates, out, math.Float64frombits(key()), float64(mixture.components), scale)
			c.Arrays = append(c.Arrays, lanes.Array{Table: mixture.table})
		}
	}
	r.Restrict(edges[0], edges[2])
	p.Release()
	p.coordinates, p.logRatio = out[:d], out[d]
}

var walkKernel = backend.NewSource(func() ir.Graph {
	return ir.Graph{Stores: []*ir.Node{ir.FMA(ir.Param(1), random.Normal(ir.Param(0), 0), ir.Load(0))}}
})

// Walk adds a normal step with standard deviation scale to each coordinate.
func (p *Point) Walk(scale float64, key func() uint64) {
	for i := range p.coordinates {
		out := p.columns(1)
		p.queue(walkKernel, p.coordinates[i:i+1], out, math.Float64frombits(key()), scale)
		p.runner.Replace(&p.coordinates[i], out[0])
	}
}

// smallKernels holds the kernels of the commonest dimensions. The rest are large,
// and live only as long as their run or the back end's cache.
var smallKernels = sync.OnceValue(func() (kernels [17]*backend.Source) {
	for d := range kernels {
		kernels[d] = newProposeKernel(d)
	}
	return kernels
})

func (s *Space) proposeKernel(d int) *backend.Source {
	if d < len(smallKernels()) {
		return smallKernels()[d]
	}
	if s.proposals[d] == nil {
		if s.proposals == nil {
			s.proposals = map[int]*backend.Source{}
		}
		s.proposals[d] = newProposeKernel(d)
	}
	return s.proposals[d]
}

type nodes = []*ir.Node

func newProposeKernel(d int) *backend.Source {
	return backend.NewSource(func() ir.Graph {
		key, scale, u := ir.Param(0), ir.Param(2), loads(d)
		l := layout(d)
		step := scale.Mul(ir.FMA(random.Uniform(key, 0), ir.Const(1-1.0/stepSpread), ir.Const(1.0/stepSpread)))
		jump := one.Le(step).Or(random.Uniform(key, 1).Lt(ir.Const(jumpShare)))
		step = ir.Select(jump, one, step)

		pick := random.Uniform(key, 2)
		before, component, wide := l.density(u, pick)
		component = ir.Select(jump, l.byWeight(pick), component)
		wide = ir.Select(jump, random.Uniform(key, 3).Lt(ir.Const(wideShare)), wide)

		keep, size := ir.FNMA(step, step, one).Sqrt(), step.Mul(ir.Select(wide, ir.Const(l.wideScale()), one))
		z := make(nodes, d)
		for i := range z {
			z[i] = size.Mul(random.Normal(key, i))
		}
		proposed := l.each(u, func(k *ir.Node, at func(int) *ir.Node, last nodes) (next nodes) {
			for i := range d {
				x := ir.FMA(keep, u[i].Sub(at(l.mean(i))), at(l.mean(i)))
				for j := range i + 1 {
					x = ir.FMA(at(l.root(i, j)), z[j], x)
				}
				next = append(next, ir.Select(k.Eq(component), x, last[i]))
			}
			return next
		})
		after, _, _ := l.density(proposed, pick)
		return ir.Graph{Stores: append(proposed, ir.Load(d).Add(before.Sub(after)))}
	})
}

// layout places the numbers of one component, in that many dimensions, in a table.
type layout int

const (
	atLogHeight  = iota // the log of the weight over the root's determinant
	atCumulative        // the weight of the components before it
	header
)

func (l layout) mean(i int) int       { return header + i }
func (l layout) reciprocal(i int) int { return header + int(l) + i }
func (l layout) root(i, j int) int    { return header + 2*int(l) + i*(i+1)/2 + j }
func (l layout) size() int            { return l.root(int(l), 0) }

func (l layout) wideScale() float64 { return 1 + 2/math.Sqrt(float64(l)) }

// each loops over the components. Body reads a component's numbers with at.
func (l layout) each(first nodes, body func(k *ir.Node, at func(int) *ir.Node, state nodes) nodes) nodes {
	last, _ := ir.Repeat(ir.Param(1), first, func(k *ir.Node, state nodes) (next, _ nodes) {
		base := k.Mul(ir.Const(float64(l.size()))).Int()
		return body(k, func(i int) *ir.Node { return ir.Element(ir.ArraySlot(0, false), base.IAdd(ir.Bits(uint64(i)))) }, state), nil
	})
	return last
}

// byWeight returns the component that a uniform draw picks by weight.
func (l layout) byWeight(pick *ir.Node) *ir.Node {
	return l.each(nodes{zero}, func(k *ir.Node, at func(int) *ir.Node, state nodes) nodes {
		return nodes{ir.Select(at(atCumulative).Le(pick), k, state[0])}
	})[0]
}

// density returns the log density of the mixture at u, up to a constant, and the
// component and twin that a uniform draw picks by responsibility. It makes one pass:
// each term takes over the pick with its share of the sum so far.
func (l layout) density(u nodes, pick *ir.Node) (logDensity, component, wide *ir.Node) {
	scale := l.wideScale()
	wideHeight := math.FMA(-float64(l), maths.Host(maths.Log, scale), maths.Host(maths.Log, wideShare/(1-wideShare)))
	last := l.each(nodes{ir.Const(-math.MaxFloat64), zero, pick, zero, ir.False}, func(k *ir.Node, at func(int) *ir.Node, state nodes) nodes {
		peak, sum, pick, component, wide := state[0], state[1], state[2], state[3], state[4]
		z, distance := make(nodes, len(u)), zero
		for i := range u {
			rest := u[i].Sub(at(l.mean(i)))
			for j := range i {
				rest = ir.FNMA(at(l.root(i, j)), z[j], rest)
			}
			z[i] = rest.Mul(at(l.reciprocal(i)))
			distance = ir.FMA(z[i], z[i], distance)
		}
		terms := nodes{
			ir.FMA(distance, ir.Const(-0.5), at(atLogHeight)),
			ir.FMA(distance, ir.Const(-0.5/(scale*scale)), at(atLogHeight).Add(ir.Const(wideHeight))),
		}
		newPeak := terms[0].Max(terms[1]).Max(peak)
		sum = sum.Mul(maths.Exp(peak.Sub(newPeak)))
		for twin, isWide := range (nodes{ir.False, ir.True}) {
			term, earlier := maths.Exp(terms[twin].Sub(newPeak)), sum
			sum = sum.Add(term)
			point := pick.Mul(sum)
			takes := point.Lt(term)
			// What is left of the draw is uniform again, and serves for the next term.
			rest := ir.Select(takes, point, point.Sub(term)).Div(ir.Select(takes, term, earlier))
			pick = ir.Select(zero.Lt(sum), rest, pick)
			component, wide = ir.Select(takes, k, component), ir.Select(takes, isWide, wide)
		}
		return nodes{newPeak, sum, pick, component, wide}
	})
	return last[0].Add(maths.Log(last[1])), last[3], last[4]
}
