package result

import (
	"context"
	"slices"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/maths"
	"github.com/mote/mote/internal/resample"
)

// Resample returns n equally weighted draws, by systematic resampling.
func (r *Result) Resample(n int) (*Result, error) {
	const bytesPerDraw = 8 + 8 + 4 // a weight, one variable and an ancestor
	if err := lanes.CheckMemory(bytesPerDraw*float64(n), r.Config.Memory); err != nil {
		return nil, err
	}
	runner := lanes.NewRunner(context.Background(), r.Config, r.N, lanes.MaxBlock)
	defer runner.Close()
	weights := resample.Weights{Values: &lanes.Column{Data: make([]float64, runner.Padded)}, Scale: slices.Repeat([]float64{1}, runner.Blocks())}
	copy(weights.Values.Data, r.Weights.Normalised())
	var s resample.Resampler
	if err := s.Draw(runner, resample.Systematic, weights, n, r.Key); err != nil {
		return nil, err
	}
	var step resample.Lineage
	step.Advance(s.Ends)

	equal := NewWeights(slices.Repeat([]float64{1 / float64(n)}, n), nil, n)
	out := &Result{
		N: n, LogEvidence: r.LogEvidence, ESS: float64(n), Weights: equal.WithLogs(nil, maths.Host(maths.Log, float64(n))),
		Variables: slices.Clone(r.Variables), Stats: r.Stats, Families: r.Families.Then(step),
		Config: r.Config, Data: r.Data, Key: resample.Mix(r.Key, 0),
	}
	extended := map[*resample.Lineage]*resample.Lineage{}
	follow := func(rows []*Row) (followed []*Row) {
		for _, row := range rows {
			if extended[row.Lineage] == nil {
				extended[row.Lineage] = new(row.Lineage.Then(step))
			}
			followed = append(followed, NewRow(row.recorded, extended[row.Lineage]))
		}
		return followed
	}
	for i := range out.Variables {
		v := &out.Variables[i]
		v.Final, v.Path = follow(v.Final), slices.Clone(v.Path)
		for t, rows := range v.Path {
			v.Path[t] = follow(rows)
		}
	}
	return out, nil
}
