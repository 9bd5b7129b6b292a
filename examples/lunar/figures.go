package main

import (
	"context"

	"gonum.org/v1/plot/vg"

	"github.com/mote/mote"
	"github.com/mote/mote/examples/internal/cli"
	"github.com/mote/mote/physics"
)

// arc records the flight, which inference has no need of.
func arc(m *mote.Model) {
	v0, theta, _ := launch(m)
	x, y := physics.Trajectory(v0, theta, gravity, 60)
	m.DeterministicArray("x", x)
	m.DeterministicArray("y", y)
}

func draw(ctx context.Context, c *cli.Command, prior, angle, joint *mote.Result, measured float64) error {
	figures := cli.Figures{}

	x, y, err := cli.Paths(ctx, prior, 20, mote.Fix(arc, "v0", knownSpeed))
	if err != nil {
		return err
	}
	f := figures.Add("prior-arcs", "20 launches from the prior, at 20 m/s", "distance (m)", "altitude (m)")
	f.Paths("flight", x, y)
	f.Points("measured landing", []float64{measured}, []float64{0})

	ranges, err := prior.Marginal("range")
	if err != nil {
		return err
	}
	f = figures.Add("prior-ranges", "Where the prior lands, at 20 m/s", "range (m)", "density")
	f.Histogram("prior", ranges)
	f.Marks("measured landing", measured)

	theta, err := angle.Marginal("theta")
	if err != nil {
		return err
	}
	f = figures.Add("angle", "The launch angle, at 20 m/s", "angle (rad)", "density")
	f.Histogram("posterior", theta)
	f.Marks("exact solutions", solutions(measured)...)
	f.Marks("posterior mean", theta.Mean())

	of, err := cli.Marginals(joint, "theta", "v0", "flight_time", "max_altitude")
	if err != nil {
		return err
	}
	f = figures.Add("joint", "Speed and angle together", "angle (rad)", "speed (m/s)")
	f.Joint(of["theta"], of["v0"])
	f.Height = 5 * vg.Inch

	figures.Add("flight-time", "Flight time, with the speed unknown", "flight time (s)", "density").Histogram("posterior", of["flight_time"])
	f = figures.Add("altitude", "Greatest altitude, with the speed unknown", "altitude (m)", "density")
	f.Histogram("posterior", of["max_altitude"])
	f.Marks("100 m", 100)
	return c.Save(figures)
}
