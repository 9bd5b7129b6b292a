package mote

import (
	"context"
	"slices"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/resample"
	"github.com/mote/mote/internal/result"
	"github.com/mote/mote/vec"
)

// Simulate runs a model forwards from each particle, and keeps the weights. A site
// that the model samples takes the particle's value if the result has that name, and
// is drawn otherwise. What the model observes is drawn too, as by [Predictive].
//
// So the model that gave the result gives its posterior predictive, and another
// model can compute paths or forecasts that the first did not record. A site in a
// scan needs [KeepPaths] in the first run, and is drawn past the end of its path.
//
// Data that opts do not give are those of the first run. To simulate fewer
// particles, use [Result.Resample] first.
func (r *Result) Simulate(ctx context.Context, model func(*Model), opts ...Option) (*Result, error) {
	from := r.data()
	if from.Released {
		return nil, errReleased
	}
	var given [][][]float64
	program, err := Compile(func(m *Model) {
		m.pin = func(name string, draws []vec.Value) []vec.Value { return m.inherit(from, name, draws, &given) }
		Predictive(model)(m)
	})
	if err != nil {
		return nil, err
	}

	o := defaults()
	o.Config.Config, o.Particles, o.inherited = from.Weights.Config, from.N, from.Data
	config, err := o.apply(program, opts)
	if err != nil {
		return nil, err
	}
	if config.Particles != from.N {
		return nil, badArgument("Simulate uses the result's %d particles: use Resample for another number", from.N)
	}
	config.Seed, config.Threshold, config.Sweeps = resample.Mix(from.Key, config.Seed), 0, 0
	config.Given, config.LogWeights = given, from.Weights.Logs
	out, err := program.run(ctx, config, o)
	if err != nil {
		return nil, err
	}
	to := out.data()
	failures := slices.Concat(from.Stats.Failures, to.Stats.Failures)
	to.LogEvidence, to.Families, to.Stats = from.LogEvidence, from.Families, from.Stats
	to.Stats.Failures = failures
	return out, nil
}

// inherit returns the values of a site in from, or nil if it has none, and adds
// the columns that they stand for to given.
func (m *Model) inherit(from *result.Result, name string, draws []vec.Value, given *[][][]float64) []vec.Value {
	v, blocks := from.Variable(name), m.b.Blocks()
	if v == nil {
		return nil
	}
	supply := func(rows []*result.Row, array bool) *ir.Node {
		columns := make([][]float64, len(rows))
		for i, row := range rows {
			columns[i] = row.Values(from.Weights)
		}
		*given = append(*given, columns)
		return m.b.Given(array)
	}
	rows, x := v.Final, make([]vec.Value, len(draws))
	if len(blocks) > 0 && v.Sequence {
		rows = slices.Concat(v.Path...)
	}
	switch {
	case len(blocks) == 0 && len(rows) == len(draws):
		for k := range x {
			x[k] = value(supply(rows[k:k+1], false))
		}
	case len(blocks) > 1 || len(blocks) == 1 && v.Depth > 1:
		m.b.Fail(name, "Simulate cannot take a site in nested scans or plates from a result: give it another name to draw it again")
	case len(blocks) == 1 && v.Sequence && !v.HasPath:
		m.b.Fail(name, "the result has only its last value: run with KeepPaths(%q), or give the site another name to draw it again", name)
	case len(blocks) == 0 || len(rows)%max(len(draws), 1) != 0:
		m.b.Fail(name, "it has %d elements here, and %d in the result", len(draws), len(rows))
	default:
		all, i := vec.Array(ir.NewArray(supply(rows, true), ir.Const(float64(len(rows))))), value(blocks[0].Index)
		known := vec.Less(i.Scale(float64(len(draws))), len(rows))
		for k, kept := range rowOf(all, i, len(draws)) {
			x[k] = vec.Where(known, kept, draws[k])
		}
	}
	return x
}
