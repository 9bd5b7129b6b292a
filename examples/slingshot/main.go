// Slingshot infers the launch velocity of a probe that bent round a planet, from one
// sighting of it. Three quite different routes fit. It then flies the posterior again,
// for the closest approach and the top speed.
package main

import (
	"context"
	"math"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/examples/internal/cli"
	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

const (
	planetX, planetY, planetGM = 5, 3, 30
	dt, steps, softening       = 0.02, 299, 0.5
	probe                      = 0 // Its place among the bodies.
)

// launch samples a velocity, and returns the motion that follows.
func launch(m *mote.Model) physics.Orbits {
	vx := m.Sample("vx", dist.Normal(0, 3))
	vy := m.Sample("vy", dist.Normal(0, 3))
	return physics.Leapfrog([]physics.Body{
		probe: {Position: vec.Vector(0, 0), Velocity: vec.Vector(vx, vy)},
		{Position: vec.Vector(planetX, planetY), GM: vec.Of(planetGM)},
	}, dt, steps, softening)
}

// flight is the prior, and records where the probe ends.
func flight(m *mote.Model) (x, y vec.Value) {
	end := launch(m).End()[probe].Position
	return m.Deterministic("final_x", end[0]), m.Deterministic("final_y", end[1])
}

// sighting is the model of a flight whose end was seen.
func sighting(seenX, seenY, sigma float64) func(*mote.Model) {
	return func(m *mote.Model) {
		x, y := flight(m)
		m.ObserveVector("sighting", dist.Independent(dist.Normal(x, sigma), dist.Normal(y, sigma)), vec.Vector(seenX, seenY))
	}
}

// extremes records the closest approach and the top speed, without keeping the path.
func extremes(m *mote.Model) {
	first := vec.Vector(math.Hypot(planetX, planetY), 0)
	found := launch(m).Reduce(first, func(best []vec.Value, before, after []physics.Body) []vec.Value {
		distance := vec.Distance(after[probe].Position, vec.Vector(planetX, planetY))
		speed := vec.Distance(after[probe].Position, before[probe].Position).Scale(1 / dt)
		return vec.Vector(vec.Min(best[0], distance), vec.Max(best[1], speed))
	})
	m.Deterministic("d_min", found[0])
	m.Deterministic("v_max", found[1])
}

func main() { cli.Main("slingshot", run) }

func run(ctx context.Context, c *cli.Command) error {
	x := c.Number("x", 8, "first `coordinate` of the sighting")
	y := c.Number("y", 1, "second `coordinate` of the sighting")
	sigma := c.Positive("sigma", 1, "standard `deviation` of each coordinate")
	if err := c.Parse(200_000); err != nil {
		return err
	}
	prior, err := c.Run(ctx, func(m *mote.Model) { flight(m) })
	if err != nil {
		return err
	}
	posterior, err := c.Run(ctx, sighting(*x, *y, *sigma))
	if err != nil {
		return err
	}
	again, err := posterior.Simulate(ctx, extremes)
	if err != nil {
		return err
	}
	end, err := cli.Marginals(prior, "final_x", "final_y")
	if err != nil {
		return err
	}
	of, err := cli.Marginals(again, "vx", "vy", "d_min", "v_max")
	if err != nil {
		return err
	}
	near, err := again.Probability(func(d []float64) bool { return d[0] < 1 }, "d_min")
	if err != nil {
		return err
	}

	c.Report("The prior alone", prior)
	c.Report("The launch, given the sighting", posterior)
	c.Report("The posterior flown again", again)
	c.Printf("The probe passed within 1 of the planet with probability %.3f.\n", near)
	c.JSON["slingshot_prior"] = cli.Object{
		"final_x_mean": end["final_x"].Mean(), "final_x_sd": end["final_x"].SD(),
		"final_y_mean": end["final_y"].Mean(), "final_y_sd": end["final_y"].SD(),
	}
	c.JSON["slingshot_posterior"] = cli.Object{
		"log_evidence": posterior.LogEvidence(),
		"vx_mean":      of["vx"].Mean(), "vx_sd": of["vx"].SD(),
		"vy_mean": of["vy"].Mean(), "vy_sd": of["vy"].SD(),
		"d_min_mean": of["d_min"].Mean(), "v_max_mean": of["v_max"].Mean(), "p_d_min_below_1": near,
	}
	if !c.Drawing() {
		return nil
	}
	return draw(ctx, c, prior, again, *x, *y)
}
