// Nile follows the underlying level of the river's yearly flow with a particle filter.
//
// The data are the flows at Aswan from 1871 to 1970, in 10^8 m³, from Cobb (1978),
// Biometrika 65(2), 243-251. They are in the public domain, and were taken from
// statsmodels.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"math"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/examples/internal/cli"
	"github.com/mote/mote/table"
	"github.com/mote/mote/vec"
)

//go:embed nile.csv
var flows string

const (
	firstMean, firstSD  = 1000, 1000
	levelVariance       = 1469.1
	observationVariance = 15099
)

// localLevel is a random walk that is seen through noise.
func localLevel(m *mote.Model) {
	volume := m.Data("volume")
	m.Scan(volume.Len(), vec.Vector(firstMean), func(t vec.Value, last []vec.Value) []vec.Value {
		// The first level comes straight from its prior, with no step before it.
		sd := vec.Where(vec.Equal(t, 0), firstSD, math.Sqrt(levelVariance))
		level := m.Sample("level", dist.Normal(last[0], sd))
		m.ObserveValue("flow", dist.Normal(level, math.Sqrt(observationVariance)), volume.At(t))
		return vec.Vector(level)
	})
}

func main() { cli.Main("nile", run) }

func run(ctx context.Context, c *cli.Command) error {
	read := c.Data(flows, "year", "volume")
	if err := c.Parse(100_000); err != nil {
		return err
	}
	t, err := read()
	if err != nil {
		return err
	}
	years, volume, err := columns(t)
	if err != nil {
		return err
	}
	opts := []mote.Option{mote.Data("volume", volume...)}
	if c.Drawing() {
		opts = append(opts, mote.KeepMarginals("level"))
	}
	r, err := c.Run(ctx, localLevel, opts...)
	if err != nil {
		return err
	}
	level, err := r.Marginal("level")
	if err != nil {
		return err
	}

	c.Report(fmt.Sprintf("The level in %g, given the flows from %g on", years[len(years)-1], years[0]), r)
	c.JSON["nile"] = cli.Object{"known_variances": cli.Object{
		"log_likelihood": r.LogEvidence(), "final_filtered_mean": level.Mean(), "final_filtered_sd": level.SD(),
	}}
	if !c.Drawing() {
		return nil
	}
	filtered, err := r.Filtered("level")
	if err != nil {
		return err
	}
	figures := cli.Figures{}
	f := figures.Add("level", "The flow of the Nile", "year", "volume (100 million m³)")
	f.Band("filtered level", years, filtered)
	f.Points("measured flow", years, volume)
	return c.Save(figures)
}

// columns checks the order of the years, since the level takes one step for each row.
func columns(t *table.Table) (years, volume []float64, err error) {
	if years, err = t.Complete("year"); err != nil {
		return nil, nil, err
	}
	for i := 1; i < len(years); i++ {
		if years[i] <= years[i-1] {
			return nil, nil, fmt.Errorf("line %d: the year %g follows %g: give each year once, the earliest first", t.Line(i), years[i], years[i-1])
		}
	}
	volume, err = cli.Observations(t, "volume")
	return years, volume, err
}
