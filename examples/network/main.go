// Network asks why the grass is wet, in a small Bayesian network.
//
// Cloud makes rain more likely and the sprinkler less so, and either wets the grass.
// Once the sprinkler is known to have run, it explains the rain away.
package main

import (
	"context"

	gonum "gonum.org/v1/plot"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/examples/internal/cli"
)

// wetGrass has tables of the probability of each node, indexed by its parents.
func wetGrass(m *mote.Model) {
	cloudy := m.Sample("cloudy", dist.Bernoulli(0.5))
	rain := m.Sample("rain", dist.BernoulliTable([]float64{0.2, 0.8}, cloudy))
	sprinkler := m.Sample("sprinkler", dist.BernoulliTable([]float64{0.5, 0.1}, cloudy))
	m.Observe("wet", dist.BernoulliTable([][]float64{
		{0, 0.9},    // No rain, without and with the sprinkler.
		{0.9, 0.99}, // Rain.
	}, rain, sprinkler), 1)
	m.Deterministic("cause", rain.Add(sprinkler.Scale(2)))
}

func main() { cli.Main("network", run) }

func run(ctx context.Context, c *cli.Command) error {
	if err := c.Parse(200_000); err != nil {
		return err
	}
	r, err := c.Run(ctx, wetGrass)
	if err != nil {
		return err
	}
	of, err := cli.Marginals(r, "cloudy", "rain", "sprinkler", "cause")
	if err != nil {
		return err
	}
	both, err := r.Probability(func(x []float64) bool { return x[0] == 1 && x[1] == 1 }, "rain", "sprinkler")
	if err != nil {
		return err
	}
	rain, sprinkler := of["rain"].Mean(), of["sprinkler"].Mean()

	c.Report("Given that the grass is wet", r)
	c.Printf("The cause is 1 for rain, 2 for the sprinkler and 3 for both.\nIt rained with probability %.3f.\n", rain)
	if sprinkler > 0 {
		c.Printf("If the sprinkler is known to have run, that becomes %.3f.\n", both/sprinkler)
	}
	c.JSON["network"] = cli.Object{
		"log_evidence": r.LogEvidence(), "p_cloudy": of["cloudy"].Mean(),
		"p_rain": rain, "p_sprinkler": sprinkler, "p_rain_and_sprinkler": both,
	}
	if !c.Drawing() {
		return nil
	}
	figures := cli.Figures{}
	f := figures.Add("cause", "Why the grass is wet", "cause", "probability")
	f.Histogram("posterior", of["cause"])
	f.Plot.X.Tick.Marker = gonum.ConstantTicks{{Value: 1, Label: "rain alone"}, {Value: 2, Label: "sprinkler alone"}, {Value: 3, Label: "both"}}
	return c.Save(figures)
}
