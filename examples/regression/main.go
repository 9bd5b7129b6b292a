// Regression fits a linear model to a table, and compares models by their evidence.
//
// The column y is the response, and every other column is a predictor. No intercept is
// added. Each coefficient is Normal(0, 10), and the noise has standard deviation 1.
package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/examples/internal/cli"
	"github.com/mote/mote/vec"
)

//go:generate go run ../internal/simulate regression regression.csv
//go:embed regression.csv
var simulated string

const priorSD, noiseSD = 10, 1

// linear observes the rows one by one. It writes no move: when the weights collapse,
// the run rescues itself.
func linear(predictors []predictor, y []float64) func(*mote.Model) {
	return func(m *mote.Model) {
		beta, columns := make([]vec.Value, len(predictors)), make([]vec.Array, len(predictors))
		for j, p := range predictors {
			beta[j], columns[j] = m.Sample(p.site(), dist.Normal(0, priorSD)), vec.NewArray(p.x)
		}
		m.ObserveColumn("y", vec.NewArray(y), func(i vec.Value) dist.Univariate {
			var mean vec.Value
			for j, x := range columns {
				mean = mean.Add(beta[j].Mul(x.At(i)))
			}
			return dist.Normal(mean, noiseSD)
		})
	}
}

func main() { cli.Main("regression", run) }

func run(ctx context.Context, c *cli.Command) error {
	read := c.Data(simulated, "y")
	if err := c.Parse(20_000); err != nil {
		return err
	}
	t, err := read()
	if err != nil {
		return err
	}
	predictors, y, err := columns(t)
	if err != nil {
		return err
	}
	r, err := c.Run(ctx, linear(predictors, y))
	if err != nil {
		return err
	}
	beta := make([]mote.Marginal, len(predictors))
	mean, sd := make([]float64, len(beta)), make([]float64, len(beta))
	for j, p := range predictors {
		if beta[j], err = r.Marginal(p.site()); err != nil {
			return err
		}
		mean[j], sd[j] = beta[j].Mean(), beta[j].SD()
	}

	c.JSON["regression"] = cli.Object{"log_evidence": r.LogEvidence(), "mean": mean, "sd": sd}
	c.Report(fmt.Sprintf("The coefficients, from %d rows", len(y)), r)
	if c.Reporting() && r.Diagnostics().Sound {
		if err := compare(ctx, c, predictors, y, weakest(mean, sd), r.LogEvidence()); err != nil {
			return err
		}
	}
	if !c.Drawing() {
		return nil
	}
	figures := cli.Figures{}
	for j, p := range predictors {
		figures.Add(fmt.Sprint("coefficient-", j+1), fmt.Sprintf("The coefficient of %q", p.name), "coefficient", "density").Histogram("posterior", beta[j])
	}
	return c.Save(figures)
}

// weakest returns the few predictors whose coefficients are fewest standard deviations
// from zero. Each comparison is a run, and these are the ones in doubt.
func weakest(mean, sd []float64) []int {
	const most = 4
	order := make([]int, len(mean))
	for j := range order {
		order[j] = j
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(math.Abs(mean[a])/sd[a], math.Abs(mean[b])/sd[b]) })
	return order[:min(most, len(order))]
}

// compare reports the evidence of the model without each doubtful predictor in turn.
func compare(ctx context.Context, c *cli.Command, predictors []predictor, y []float64, doubtful []int, full float64) error {
	c.Printf("\n== Dropping a predictor: the weakest %d of %d ==\n", len(doubtful), len(predictors))
	c.Printf("%-16s %12s %10s  %s\n", "without", "log evidence", "change", "the data favour")
	for _, j := range doubtful {
		model := mote.Fix(linear(predictors, y), predictors[j].site(), 0)
		r, err := c.Run(ctx, model, mote.Particles(min(c.Particles(), 5000)))
		if errors.Is(err, mote.ErrCollapse) || err == nil && !r.Diagnostics().Sound {
			c.Printf("%-16s not known: the run failed its diagnostics\n", predictors[j].name)
			continue
		}
		if err != nil {
			return err
		}
		change, verdict := r.LogEvidence()-full, "neither"
		switch {
		case change > 1:
			verdict = "dropping it"
		case change < -1:
			verdict = "keeping it"
		}
		c.Printf("%-16s %12.1f %+10.1f  %s\n", predictors[j].name, r.LogEvidence(), change, verdict)
	}
	return nil
}
