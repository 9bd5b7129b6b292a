package smc

import (
	"math"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/maths"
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
		Families:  e.genealogy.old.Lineage, Config: e.Config.Config, Key: e.key(resultStream, 0),
	}
	var logWeights []float64
	if e.weight != lanes.Flat {
		logWeights = e.weight.Data[:r.N]
	}
	logTotal := math.FMA(m.exponent, math.Ln2, maths.Host(maths.Log, m.sum))
	out.Weights = m.take().WithLogs(logWeights, logTotal)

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
	return out
}
