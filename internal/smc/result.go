package smc

import (
	"github.com/mote/mote/internal/resample"
	"github.com/mote/mote/internal/result"
)

// result hands over the columns of a finished run. It copies none of them.
func (e *engine) result() *result.Result {
	r, m := e.runner, e.meter
	if e.machine.weighed {
		e.log(false)
	}
	e.archive.add(e.machine.records)
	e.stats.Failures, e.stats.Collapse = e.inspector.sortedFailures(), e.collapse
	e.stats.EvidenceVariance, e.stats.HasEvidenceVariance = e.genealogy.evidenceVariance(m)
	out := &result.Result{
		N: r.N, LogEvidence: e.evidence.times(m).log(), ESS: m.ess, Stats: e.stats,
		Variables: e.archive.variables(r, e.plan.Trace, e.Keep),
		Families:  e.genealogy.old.Lineage, Key: e.key(resultStream, 0),
	}
	out.Weights = m.keep(e.weight, e.Config.Config)
	out.Columns = append(out.Columns, e.weight)
	for _, epoch := range e.archive.epochs {
		for _, record := range epoch.records {
			out.Columns = append(out.Columns, record.column)
		}
	}

	for _, marginal := range e.marginals {
		for _, record := range marginal.records {
			v := &out.Variables[record.variable.Index]
			if record.opens {
				v.Marginals = append(v.Marginals, result.Filtered{Weights: marginal.weights})
			}
			step := &v.Marginals[len(v.Marginals)-1]
			step.Rows = append(step.Rows, rowsOf(r, record.column, &resample.Lineage{})...)
		}
	}

	// The rest is working memory, which the next run can have.
	e.machine.records = nil
	e.drop(&e.machine.state)
	e.drop(&e.origin.state)
	r.Release(m.weights.Values)
	return out
}
