package smc

import "github.com/mote/mote/internal/lanes"

// gatherer moves columns to follow a resampling.
type gatherer struct {
	runner    *lanes.Runner
	ancestors []int32
	sources   []*lanes.Column
	job       func(*lanes.Block) error
}

// gather replaces each held column with a new one whose lane i is the old one's
// lane ancestors[i]. A column that is held twice is moved once.
func (g *gatherer) gather(r *lanes.Runner, held []**lanes.Column, ancestors []int32) error {
	if g.job == nil {
		g.runner, g.job = r, g.block
	}
	g.ancestors, g.sources = ancestors, g.sources[:0]
	rows := 0
	for _, h := range held {
		if c := *h; c != nil && c != lanes.Flat && c.Moved == nil {
			c.Moved = r.Wide(c.Rows)
			c.Moved.Empty = c.Empty
			g.sources, rows = append(g.sources, c.Retain()), rows+c.Rows
		}
	}
	const costOfRow = 10
	err := r.Each(float64(rows*costOfRow), g.job)
	for _, h := range held {
		if c := *h; c != nil && c != lanes.Flat {
			r.Replace(h, c.Moved.Retain())
		}
	}
	for _, c := range g.sources {
		r.Replace(&c.Moved, nil)
		r.Release(c)
	}
	return err
}

func (g *gatherer) block(b *lanes.Block) error {
	ancestors := g.ancestors[b.First:][:b.Particles()]
	for _, c := range g.sources {
		for row := range c.Rows {
			from, to := g.runner.Row(c, row), b.Row(c.Moved, row)
			for i, a := range ancestors {
				to[i] = from[a]
			}
			copy(to[len(ancestors):], from[g.runner.N:])
		}
	}
	return nil
}
