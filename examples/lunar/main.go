// Lunar infers how cargo was launched on the Moon from where it landed.
//
// At a known speed two angles reach the same spot, so the posterior has two modes, and
// its mean is no solution. With the speed unknown too, it is a horseshoe.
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
	gravity    = physics.MoonGravity
	knownSpeed = 20
)

// launch is the prior, and what follows from it.
func launch(m *mote.Model) (v0, theta, distance vec.Value) {
	theta = m.Sample("theta", dist.Uniform(0, math.Pi/2))
	v0 = m.Sample("v0", dist.Uniform(15, 25))
	m.Deterministic("flight_time", physics.FlightTime(v0, theta, gravity))
	m.Deterministic("max_altitude", physics.Apex(v0, theta, gravity))
	return v0, theta, m.Deterministic("range", physics.Range(v0, theta, gravity))
}

// landing is the model of a launch whose range was measured.
func landing(measured, sigma float64) func(*mote.Model) {
	return func(m *mote.Model) {
		_, _, distance := launch(m)
		m.Observe("landing", dist.Normal(distance, sigma), measured)
	}
}

func main() { cli.Main("lunar", run) }

func run(ctx context.Context, c *cli.Command) error {
	measured := c.Number("range", 200, "where the cargo landed, in `metres`")
	sigma := c.Positive("sigma", 5, "standard deviation of that measurement, in `metres`")
	if err := c.Parse(200_000); err != nil {
		return err
	}
	prior, err := c.Run(ctx, mote.Fix(func(m *mote.Model) { launch(m) }, "v0", knownSpeed))
	if err != nil {
		return err
	}
	angle, err := c.Run(ctx, mote.Fix(landing(*measured, *sigma), "v0", knownSpeed))
	if err != nil {
		return err
	}
	joint, err := c.Run(ctx, landing(*measured, *sigma))
	if err != nil {
		return err
	}

	c.Report("The prior alone, at 20 m/s", prior)
	c.Report("The angle, at 20 m/s", angle)
	if exact := solutions(*measured); exact != nil {
		c.Printf("The angles that land at exactly %g m are %.4f and %.4f.\n", *measured, exact[0], exact[1])
	} else {
		c.Printf("No angle lands at exactly %g m at this speed.\n", *measured)
	}
	c.Report("Speed and angle together", joint)
	if c.JSON["lunar_angle"], err = angleAnswers(angle); err != nil {
		return err
	}
	if c.JSON["lunar_joint"], err = jointAnswers(joint); err != nil {
		return err
	}
	if !c.Drawing() {
		return nil
	}
	return draw(ctx, c, prior, angle, joint, *measured)
}

// solutions returns the two angles that reach a distance at the known speed, if any do.
func solutions(distance float64) []float64 {
	low := math.Asin(distance*gravity/(knownSpeed*knownSpeed)) / 2
	if !(low >= 0) {
		return nil
	}
	return []float64{low, math.Pi/2 - low}
}

func angleAnswers(r *mote.Result) (cli.Object, error) {
	theta, err := r.Marginal("theta")
	if err != nil {
		return nil, err
	}
	low, err := r.Probability(func(x []float64) bool { return x[0] < math.Pi/4 }, "theta")
	return cli.Object{
		"log_evidence": r.LogEvidence(), "theta_mean": theta.Mean(), "theta_sd": theta.SD(),
		"mass_theta_below_quarter_pi": low,
	}, err
}

func jointAnswers(r *mote.Result) (cli.Object, error) {
	answers, err := angleAnswers(r)
	if err != nil {
		return nil, err
	}
	of, err := cli.Marginals(r, "v0", "flight_time", "max_altitude")
	if err != nil {
		return nil, err
	}
	answers["v0_mean"], answers["v0_sd"] = of["v0"].Mean(), of["v0"].SD()
	answers["flight_time_mean"], answers["max_altitude_mean"] = of["flight_time"].Mean(), of["max_altitude"].Mean()
	answers["p_altitude_above_100"], err = r.Probability(func(x []float64) bool { return x[0] > 100 }, "max_altitude")
	return answers, err
}
