package smc

import (
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/trace"
)

// state is all that the particles hold at one point of a plan. Columns are written
// once, so a copy of it is a snapshot.
type state struct {
	// pc is the next op, and clock counts the ops that have run.
	pc, clock int
	frames    []frame
	slots     []*lanes.Column
	// rows holds what the open plates have returned so far.
	rows []*lanes.Column
	// records wait to be archived, and marks to be taken as filtered marginals.
	records, marks []record
	// sites holds every element drawn since the origin, unless the mode is plain.
	sites []site
	// Steps add log likelihoods to weight, and log priors to prior.
	weight, prior *lanes.Column

	// weighed reports an observation since the last barrier, and drewState a draw
	// of a filter's state.
	weighed, drewState bool
	// The numbers of elements drawn since the start.
	parameters, states int
}

// frame is an open block, in iteration t of n. Its rows start at firstRow.
type frame struct {
	t, n, firstRow int
	plate          bool
}

// record is one column of a variable.
type record struct {
	variable *trace.Variable
	column   *lanes.Column
	// opens marks the first column of a statement, and final one that belongs to
	// the variable's final value and not only to its path.
	opens, final bool
}

// site is one element of a sampled variable.
type site struct {
	statement *trace.Statement
	column    *lanes.Column
}

// appendColumns appends a pointer to each of the state's columns, in an order that
// depends only on the point in the plan.
func (s *state) appendColumns(list []**lanes.Column) []**lanes.Column {
	for i := range s.slots {
		list = append(list, &s.slots[i])
	}
	for i := range s.rows {
		list = append(list, &s.rows[i])
	}
	for i := range s.records {
		list = append(list, &s.records[i].column)
	}
	for i := range s.marks {
		list = append(list, &s.marks[i].column)
	}
	for i := range s.sites {
		list = append(list, &s.sites[i].column)
	}
	return append(list, &s.weight, &s.prior)
}

// assign makes dst a snapshot of src, reusing its memory.
func (x *env) assign(dst, src *state) {
	x.held = src.appendColumns(x.held[:0])
	for _, c := range x.held {
		(*c).Retain()
	}
	x.held = dst.appendColumns(x.held[:0])
	for _, c := range x.held {
		x.runner.Release(*c)
	}
	old := *dst
	*dst = *src
	dst.frames, dst.slots = append(old.frames[:0], src.frames...), append(old.slots[:0], src.slots...)
	dst.rows, dst.sites = append(old.rows[:0], src.rows...), append(old.sites[:0], src.sites...)
	dst.records, dst.marks = append(old.records[:0], src.records...), append(old.marks[:0], src.marks...)
}

// drop releases all that s holds.
func (x *env) drop(s *state) { x.assign(s, &x.nothing) }
