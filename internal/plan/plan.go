// Package plan cuts a trace into steps that run on columns of particles.
//
// A step is one kernel call: some draws and records, and the observation that
// follows them. A value that a later step reads gets a column, which the plan
// frees after its last use, so an engine always knows what is live. Steps of one
// shape share a kernel, and the constants in which they differ are its parameters.
package plan

import (
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/trace"
)

// Plan is a model as a list of operations on numbered slots, each of which holds
// a column. It is immutable and safe for concurrent use.
type Plan struct {
	// Trace has no Body, so that the graphs of steps that share a kernel can be freed.
	Trace *trace.Trace
	Ops   []Op
	Slots int
	// Given holds the slot of each of Trace.Given.
	Given []Slot
	// LastMove is the last op that can be followed by an explicit move, or -1.
	LastMove int
	// Heavy reports that some step holds a loop or a Go call, and Stacks that one
	// needs an array for each lane.
	Heavy, Stacks bool

	causes []Cause
}

// Slot is the place of a column.
type Slot int32

// OpKind is the kind of an Op.
type OpKind int

// The kinds of Op.
const (
	RunStep OpKind = iota
	BeginBlock
	EndBlock
	RunMove
)

// Op is one operation.
type Op struct {
	Kind  OpKind
	Step  *Step
	Block *Block
	Move  *Move
	// Free lists the slots that are dead afterwards. For EndBlock, that is after
	// the last iteration.
	Free []Slot
	// Static names a site that the model still reads directly on reaching this op,
	// long after it was drawn, or is empty.
	Static string
}

// Block is a scan or a plate, from op Begin to op End.
type Block struct {
	*trace.Block
	Begin, End int
	// Rolled means that the body is one step, which runs a range of iterations in
	// each call. The step then has two parameters before its own: the number of
	// iterations, and the first.
	Rolled bool
	// The slots of the trace's nodes of the same names.
	FirstSlots, CarrySlots, NextSlots, LastSlots []Slot
	// Spent lists the slots that are dead at the end of each iteration.
	Spent []Slot

	alternates bool // the body both draws and observes
}

// Move is an explicit move.
type Move struct {
	*trace.MoveSpec
	// Plan is that of the Proposal, if there is one.
	Plan *Plan
}

// Step is one use of a kernel.
type Step struct {
	// Shape is nil if the step only records columns that exist.
	Shape *Shape
	// The kernel's parameters are Consts and then the values of Uniforms.
	Consts   []float64
	Uniforms []ir.Extern
	In, Out  []Slot
	Arrays   []Array
	Funcs    []*ir.GoFunc
	Records  []Record
	// Draws reports that the step uses randomness, and Weighs that it can change
	// a weight.
	Draws, Weighs bool
	// Transient reports that its draws are a state that is drawn anew in each of
	// many steps, as in a filter.
	Transient bool
	// Site is the name of its last observation, or else of its last statement.
	Site   string
	checks []checkInfo
}

// Array is an array that a kernel uses.
type Array struct {
	// Table is an *ir.Table or a *trace.Data, or nil for an array in each lane.
	Table ir.Extern
	// Rows is the length of an array that the step fills, and nil for any other.
	Rows *ir.Node
	// Slot holds a lane array that other ops use too; otherwise it is NoSlot.
	Slot Slot
}

// NoSlot is the slot of nothing.
const NoSlot Slot = -1

// Record says where a variable's elements are once its step has run.
type Record struct {
	Variable *trace.Variable
	Slots    []Slot
}

// Cause is a fault, with the site that first depends on it.
type Cause struct {
	ir.Cause
	Site string
}

// Codes from firstCause downwards number the plan's causes; codes from 1 upwards
// number the checks within a step.
const firstCause = 1 << 52

// Cause returns the meaning of a status that step gave.
func (p *Plan) Cause(step *Step, status float64) Cause {
	if status > firstCause/2 {
		return p.causes[int(firstCause-status)]
	}
	check := step.checks[int(status)-1]
	return Cause{ir.Cause{Text: check.kind.complaint()}, check.site}
}
