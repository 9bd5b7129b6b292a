package smc

import (
	"context"
	"fmt"
	"slices"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/resample"
)

// Evaluate runs a plan that observes nothing on n lanes, and returns the columns that
// it records. Here a failure is an error, since there is no weight for it to cost.
func Evaluate(ctx context.Context, p *plan.Plan, config lanes.Config, n int, seed uint64, given [][]float64) ([][]float64, error) {
	x := &env{runner: lanes.NewRunner(ctx, config, n, blockSize(p, n))}
	defer x.runner.Close()
	var inputs []*lanes.Column
	for _, column := range given {
		inputs = append(inputs, x.runner.View(column))
	}
	outputs, checker := x.evaluate(p, resample.Mix(seed, modelStream), inputs, lanes.Flat)
	if err := x.runner.Flush(); err != nil {
		return nil, err
	}
	if failures := checker.sortedFailures(); len(failures) > 0 {
		return nil, fmt.Errorf("%w: %s", ir.ErrFailed, failures[0].Cause)
	}
	columns := make([][]float64, len(outputs))
	for k, c := range outputs {
		if columns[k] = c.Data[:n:n]; slices.Index(outputs, c) < k || slices.Contains(inputs, c) {
			columns[k] = slices.Clone(columns[k])
		}
	}
	return columns, nil
}

// evaluate queues such a plan for the lanes that are alive in weight. The caller owns
// the columns that it returns.
func (x *env) evaluate(p *plan.Plan, seed uint64, given []*lanes.Column, weight *lanes.Column) (outputs []*lanes.Column, checker *inspector) {
	checker = &inspector{plan: p, deaths: make([]death, x.runner.Blocks())}
	m := machine{env: x, plan: p, seed: seed, keep: make([]Keep, len(p.Trace.Variables)), inspect: checker.inspect}
	m.start(given)
	m.weight = weight.Retain()
	for m.pc < len(p.Ops) && x.runner.Err() == nil {
		m.execute(noLimit)
	}
	for _, r := range m.records {
		outputs = append(outputs, r.column.Retain())
	}
	x.drop(&m.state)
	return outputs, checker
}
