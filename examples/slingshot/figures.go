package main

import (
	"context"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"

	"github.com/mote/mote"
	"github.com/mote/mote/examples/internal/cli"
	"github.com/mote/mote/plot"
)

// path records every position, which inference has no need of.
func path(m *mote.Model) {
	position := launch(m).Paths()[probe]
	m.DeterministicArray("x", position[0])
	m.DeterministicArray("y", position[1])
}

func draw(ctx context.Context, c *cli.Command, prior, posterior *mote.Result, seenX, seenY float64) error {
	figures := cli.Figures{}
	landmarks := func(f *plot.Figure) {
		f.Points("planet", []float64{planetX}, []float64{planetY})
		f.Points("sighting", []float64{seenX}, []float64{seenY})
		f.Points("launch", []float64{0}, []float64{0})
		f.EqualScales, f.Height = true, 5*vg.Inch
	}

	x, y, err := cli.Paths(ctx, prior, 2000, path)
	if err != nil {
		return err
	}
	f := figures.Add("prior-end-points", "2,000 end points from the prior", "x", "y")
	f.Points("end point", mat.Col(nil, steps, x), mat.Col(nil, steps, y))
	landmarks(f)

	if x, y, err = cli.Paths(ctx, prior, 20, path); err != nil {
		return err
	}
	f = figures.Add("prior-paths", "20 paths from the prior", "x", "y")
	f.Paths("path", x, y)
	landmarks(f)

	if x, y, err = cli.Paths(ctx, posterior, 500, path); err != nil {
		return err
	}
	f = figures.Add("posterior-paths", "500 paths from the posterior", "x", "y")
	f.Paths("path", x, y)
	landmarks(f)

	of, err := cli.Marginals(posterior, "vx", "vy", "d_min", "v_max")
	if err != nil {
		return err
	}
	f = figures.Add("joint", "The launch velocity", "vx", "vy")
	f.Joint(of["vx"], of["vy"])
	f.Height = 5 * vg.Inch

	figures.Add("closest-approach", "Closest approach", "least distance from the planet", "density").Histogram("posterior", of["d_min"])
	figures.Add("top-speed", "Top speed", "greatest speed", "density").Histogram("posterior", of["v_max"])
	return c.Save(figures)
}
