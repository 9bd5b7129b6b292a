package smc

import (
	"slices"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/resample"
	"github.com/mote/mote/internal/result"
	"github.com/mote/mote/internal/trace"
)

// archive holds recorded columns as they were written. Resampling does not move
// them: it only extends a lineage, by which the result finds each particle's
// ancestor. So recording T steps costs O(T).
type archive struct {
	epochs []epoch
}

// epoch is what was recorded between two resamplings. Its lineage runs to the next
// epoch, or to the present.
type epoch struct {
	records []record
	lineage resample.Lineage
}

// add takes over the references of records.
func (a *archive) add(records []record) {
	if len(records) == 0 {
		return
	}
	n := len(a.epochs)
	if n == 0 || !a.epochs[n-1].lineage.Fresh() {
		if n > 0 {
			a.epochs[n-1].lineage = a.epochs[n-1].lineage.Clone()
		}
		a.epochs, n = append(a.epochs, epoch{}), n+1
	}
	a.epochs[n-1].records = append(a.epochs[n-1].records, records...)
}

func (a *archive) advance(offspring []int32) {
	if n := len(a.epochs); n > 0 {
		a.epochs[n-1].lineage.Advance(offspring)
	}
}

func (a *archive) clear(r *lanes.Runner) {
	for _, e := range a.epochs {
		for _, record := range e.records {
			r.Release(record.column)
		}
	}
	a.epochs = nil
}

// variables returns what has been recorded, by the present particles.
func (a *archive) variables(r *lanes.Runner, t *trace.Trace, keep []Keep) []result.Variable {
	var since resample.Lineage
	for i := range slices.Backward(a.epochs) {
		since = a.epochs[i].lineage.Then(since)
		a.epochs[i].lineage = since
	}
	variables := make([]result.Variable, len(t.Variables))
	for i, v := range t.Variables {
		variables[i] = result.Variable{
			Name: v.Name, Vector: v.Vector, Depth: len(v.Within),
			HasPath: keep[i]&KeepPath != 0, HasMarginals: keep[i]&KeepMarginals != 0,
		}
		for _, block := range v.Within {
			if block.Plate {
				variables[i].Vector = true
			} else {
				variables[i].Sequence = true
			}
		}
	}
	for i := range a.epochs {
		e := &a.epochs[i]
		for _, record := range e.records {
			v, rows := &variables[record.variable.Index], rowsOf(r, record.column, &e.lineage)
			if record.final {
				v.Final = append(v.Final, rows...)
			}
			if v.HasPath && record.opens {
				v.Path = append(v.Path, nil)
			}
			if v.HasPath {
				v.Path[len(v.Path)-1] = append(v.Path[len(v.Path)-1], rows...)
			}
		}
	}
	return variables
}

func rowsOf(r *lanes.Runner, c *lanes.Column, lineage *resample.Lineage) (rows []*result.Row) {
	for row := 0; row < c.Rows && !c.Empty; row++ {
		rows = append(rows, result.NewRow(r.Row(c, row)[:r.N:r.Padded], lineage))
	}
	return rows
}

// marginal is a step's filtered marginal of one variable.
type marginal struct {
	records    []record
	logWeights *lanes.Column
	weights    *result.Weights
}
