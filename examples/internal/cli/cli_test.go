package cli_test

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/examples/internal/cli"
	"github.com/mote/mote/examples/internal/clitest"
)

func example(ctx context.Context, c *cli.Command) error {
	read := c.Data("y\n1\n", "y")
	mean, sd := c.Number("mean", 0, "the mean"), c.Positive("sd", 1, "the spread")
	if err := c.Parse(100); err != nil {
		return err
	}
	c.Printf("started\n")
	t, err := read()
	if err != nil {
		return err
	}
	y, err := cli.Observations(t, "y")
	if err != nil {
		return err
	}
	r, err := c.Run(ctx, func(m *mote.Model) { m.Observe("y", dist.Normal(m.Sample("x", dist.Normal(*mean, *sd)), 1), y[0]) })
	if err != nil {
		return err
	}
	c.JSON["particles"], c.JSON["log_evidence"] = r.Len(), r.LogEvidence()
	return nil
}

func TestFailuresAreOneLine(t *testing.T) {
	file := clitest.File(t, "y\n")
	for want, args := range map[string][]string{
		"not defined: -nonsense":     {"-nonsense"},
		`unexpected argument "more"`: {"-json", "more"},
		"-seed":                      {"-seed", "-1"},
		"number of particles is 0":   {"-particles", "0"},
		"finite number":              {"-mean", "NaN"},
		"above zero":                 {"-sd", "0"},
		"must name a file":           {"-data", ""},
		"absent.csv":                 {"-data", filepath.Join(t.TempDir(), "absent.csv")},
		"no rows":                    {"-data", file},
		"missing from every row":     {"-data", clitest.File(t, "y\nNA\n")},
		"mkdir":                      {"-out", file},
	} {
		clitest.Fails(t, example, want, args...)
	}
}

func TestHelpIsNoFailure(t *testing.T) {
	clitest.Contains(t, clitest.Run(t, example, "-h"), "-particles", "the spread (default 1)")
}

func TestSeedAndParticlesReachTheRun(t *testing.T) {
	first, again := clitest.JSON(t, example, "-particles", "300"), clitest.JSON(t, example, "-particles", "300")
	other := clitest.JSON(t, example, "-particles", "300", "-seed", "2")
	if first["particles"] != 300 || first["log_evidence"] != again["log_evidence"] || first["log_evidence"] == other["log_evidence"] {
		t.Errorf("got %v, then %v, and %v with another seed", first, again, other)
	}
}
