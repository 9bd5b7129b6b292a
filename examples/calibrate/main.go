// Calibrate fits two constants of a plain Go simulator to measurements of a cooling
// ingot.
//
// The thermometer is so good that hardly any draw from the prior fits. The run notices,
// and rescues itself by bringing the measurements in slowly; the model says nothing of it.
package main

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/examples/internal/cli"
	"github.com/mote/mote/examples/internal/ingot"
	"github.com/mote/mote/table"
	"github.com/mote/mote/vec"
)

//go:generate go run ../internal/simulate calibrate cooling.csv
//go:embed cooling.csv
var simulated string

func cooling(minutes, kelvin []float64, sigma float64) func(*mote.Model) {
	simulator := func(out, in []float64) error { return ingot.Cool(out, minutes, in[0], in[1]) }
	return func(m *mote.Model) {
		convection := m.Sample("convection", dist.Uniform(0, 0.2))
		radiation := m.Sample("radiation", dist.Uniform(0, 200))
		readings := make([]dist.Univariate, len(minutes))
		for i, temperature := range vec.CallVector(len(minutes), simulator, convection, radiation) {
			readings[i] = dist.Normal(temperature, sigma)
		}
		m.ObserveVector("readings", dist.Independent(readings...), vec.Vector(kelvin...))
	}
}

func main() { cli.Main("calibrate", run) }

func run(ctx context.Context, c *cli.Command) error {
	read := c.Data(simulated, "minutes", "kelvin")
	sigma := c.Positive("sigma", 0.5, "standard deviation of a reading, in `kelvin`")
	if err := c.Parse(5000); err != nil {
		return err
	}
	t, err := read()
	if err != nil {
		return err
	}
	minutes, kelvin, err := columns(t)
	if err != nil {
		return err
	}
	r, err := c.Run(ctx, cooling(minutes, kelvin, *sigma))
	if err != nil {
		return err
	}
	of, err := cli.Marginals(r, "convection", "radiation")
	if err != nil {
		return err
	}

	d := r.Diagnostics()
	c.Report("The constants of the simulator", r)
	c.Printf("Rescues took %d stages and %d Metropolis sweeps.\n", d.Temperings, d.Moves)
	c.JSON["calibrate"] = cli.Object{
		"log_evidence": r.LogEvidence(), "rescue_stages": d.Temperings,
		"convection_mean": of["convection"].Mean(), "convection_sd": of["convection"].SD(),
		"radiation_mean": of["radiation"].Mean(), "radiation_sd": of["radiation"].SD(),
	}
	if !c.Drawing() {
		return nil
	}
	figures := cli.Figures{}
	figures.Add("joint", "The constants of the simulator", "convection (per minute)", "radiation (K per minute)").Joint(of["convection"], of["radiation"])
	return c.Save(figures)
}

// columns checks the times, since the simulator runs forwards a minute at a time.
func columns(t *table.Table) (minutes, kelvin []float64, err error) {
	const day = 24 * 60
	if minutes, err = t.Complete("minutes"); err != nil {
		return nil, nil, err
	}
	last := 0.0
	for i, now := range minutes {
		if now < last || now > day {
			return nil, nil, fmt.Errorf("line %d: the time is %g: times must be in order, from 0 to %d minutes", t.Line(i), now, day)
		}
		last = now
	}
	kelvin, err = cli.Observations(t, "kelvin")
	return minutes, kelvin, err
}
