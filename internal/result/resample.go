package result

import (
	"slices"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/resample"
)

// Resample returns n equally weighted draws, by systematic resampling.
func (r *Result) Resample(n int) (*Result, error) {
	const bytesPerDraw = 8 + 8 + 4 // a weight, one variable and an ancestor
	if err := lanes.CheckMemory(bytesPerDraw*float64(n), r.Weights.Config.Memory); err != nil {
		return nil, err
	}
	normalised := r.Weights.Normalised()
	runner := r.Weights.runner()
	defer runner.Close()
	weights := resample.Weights{Values: column(normalised), Scale: slices.Repeat([]float64{1}, runner.Blocks())}
	var s resample.Resampler
	if err := s.Draw(runner, resample.Systematic, weights, n, r.Key); err != nil {
		return nil, err
	}
	r.Lent.Store(true)
	var step resample.Lineage
	step.Advance(s.Ends)

	out := &Result{
		N: n, LogEvidence: r.LogEvidence, ESS: float64(n), Weights: &Weights{N: n, Config: r.Weights.Config, Sum: float64(n)},
		Variables: slices.Clone(r.Variables), Stats: r.Stats, Families: r.Families.Then(step),
		Data: r.Data, Key: resample.Mix(r.Key, 0),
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
