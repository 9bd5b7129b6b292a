package cli

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote"
	"github.com/mote/mote/progress"
)

// Particles returns the number that the command line asks for.
func (c *Command) Particles() int { return c.particles }

// Run is [mote.Run] with the seed and particles of the command line, and a progress bar.
func (c *Command) Run(ctx context.Context, model func(*mote.Model), opts ...mote.Option) (*mote.Result, error) {
	bar := progress.New(c.stderr)
	defer bar.Clear()
	common := []mote.Option{mote.Seed(c.seed), mote.Particles(c.particles), mote.OnProgress(bar.Update)}
	return mote.Run(ctx, model, append(common, opts...)...)
}

// Marginals returns the posteriors of some scalars, by name.
func Marginals(r *mote.Result, names ...string) (map[string]mote.Marginal, error) {
	marginals := make(map[string]mote.Marginal, len(names))
	for _, name := range names {
		m, err := r.Marginal(name)
		if err != nil {
			return nil, err
		}
		marginals[name] = m
	}
	return marginals, nil
}

// Paths takes n equally weighted draws from r through a model that records the arrays
// "x" and "y", and returns those with a row for each draw.
func Paths(ctx context.Context, r *mote.Result, n int, model func(*mote.Model)) (x, y *mat.Dense, err error) {
	draws, err := r.Resample(n)
	if err != nil {
		return nil, nil, err
	}
	if draws, err = draws.Simulate(ctx, model); err != nil {
		return nil, nil, err
	}
	if x, err = draws.Matrix("x"); err != nil {
		return nil, nil, err
	}
	y, err = draws.Matrix("y")
	return x, y, err
}
