// Package proposal makes Metropolis proposals that adapt to a cloud of particles.
//
// Sites are mapped to unconstrained coordinates. A whole number k becomes a uniform
// point from k to k+1, drawn anew for each move, so discrete and continuous sites
// move together. A mixture of normals is fitted to the coordinates, and proposals
// are reversible with respect to it.
package proposal

import (
	"math"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/trace"
)

// Site is a sampled variable, with a column for each element.
type Site struct {
	Domain  trace.Domain
	Columns []*lanes.Column
}

// Space holds the kernels of the maps. Its zero value is ready.
type Space struct {
	maps      map[mapKey]*bijection
	proposals map[int]*backend.Source
	numbers   []float64 // scratch for a fit
}

// Point is the particles in unconstrained coordinates.
type Point struct {
	runner *lanes.Runner
	space  *Space
	parts  []part
	// coordinates are the point's own references. watched are the columns in which
	// mixing shows: the same, but for whole numbers, whose jitter would hide it.
	coordinates, watched []*lanes.Column
	// logRatio adds up the log of the reverse proposal density over the forward one.
	logRatio *lanes.Column
}

// part is some elements that one bijection maps together.
type part struct {
	*bijection
	lower, upper float64
}

// Encode queues the map of sites to coordinates.
func (s *Space) Encode(r *lanes.Runner, sites []Site, key func() uint64) *Point {
	p := &Point{runner: r, space: s, logRatio: lanes.Flat}
	for _, site := range sites {
		if site.Domain.Kind != trace.Box {
			p.encode(part{bijection: s.bijection(mapKey{kind: site.Domain.Kind, elements: len(site.Columns)})}, site.Columns, key)
			continue
		}
		for i, e := range site.Domain.Elements {
			k := mapKey{elements: 1, below: e.Lower > -math.MaxFloat64, above: e.Upper < math.MaxFloat64, integer: e.Integer}
			if e.Integer {
				e.Upper++
			}
			p.encode(part{s.bijection(k), e.Lower, e.Upper}, site.Columns[i:i+1], key)
		}
	}
	return p
}

func (p *Point) encode(part part, elements []*lanes.Column, key func() uint64) {
	coordinates := p.run(part.encode, part.coordinates, elements, part.lower, part.upper, math.Float64frombits(key()))
	p.parts, p.coordinates = append(p.parts, part), append(p.coordinates, coordinates...)
	if part.integer {
		coordinates = elements
	}
	p.watched = append(p.watched, coordinates...)
}

// Decode queues the map back, and releases the point. The caller owns the columns.
func (p *Point) Decode() (elements []*lanes.Column, logRatio *lanes.Column) {
	rest := p.coordinates
	for _, part := range p.parts {
		elements = append(elements, p.run(part.decode, part.elements, rest[:part.coordinates], part.lower, part.upper)...)
		rest = rest[part.coordinates:]
	}
	p.runner.ReleaseAll(p.coordinates)
	return elements, p.logRatio
}

// Release drops the point's columns.
func (p *Point) Release() {
	p.runner.ReleaseAll(p.coordinates)
	p.runner.Release(p.logRatio)
}

// run queues a kernel that reads in and the log ratio, and writes n columns and the
// log ratio. A nil kernel is the identity.
func (p *Point) run(k *backend.Source, n int, in []*lanes.Column, params ...float64) []*lanes.Column {
	if k == nil {
		return []*lanes.Column{in[0].Retain()}
	}
	out := p.columns(n + 1)
	p.queue(k, in, out, params...)
	p.runner.Replace(&p.logRatio, out[n])
	return out[:n]
}

func (p *Point) columns(n int) []*lanes.Column {
	out := make([]*lanes.Column, n)
	for i := range out {
		out[i] = p.runner.Column()
	}
	return out
}

func (p *Point) queue(k *backend.Source, in, out []*lanes.Column, params ...float64) *lanes.Call {
	c := p.runner.Queue(k)
	c.Params, c.In, c.Out = append(c.Params, params...), append(append(c.In, in...), p.logRatio), append(c.Out, out...)
	return c
}
