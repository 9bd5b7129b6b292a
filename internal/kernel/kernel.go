// Package kernel is the interface between engines and back ends.
package kernel

import (
	"errors"
	"unsafe"

	"github.com/mote/mote/internal/ir"
)

const (
	// Align divides the lane count of every call, and is the largest group.
	Align = 64
	// Stripes is the number of partial results in a total. Lane i of a call goes
	// to stripe i mod Stripes, in rising order of i, so a total has the same bits
	// at every vector width.
	Stripes = 32
)

// Pad rounds n up to a whole number of groups.
func Pad(n int) int { return (n + Align - 1) &^ (Align - 1) }

// Kernel is a compiled program. Many goroutines may run it, each with its Frame.
type Kernel interface {
	// Run computes the frame's lanes. It fails only if the frame does not fit the
	// program, or with the error of the frame's Host.
	Run(f *Frame) error
}

// Backend compiles programs for one kind of machine.
type Backend interface {
	Name() string
	Compile(p *ir.Program) (Kernel, error)
}

// Host is the Go side of a running kernel.
type Host interface {
	// Call runs function slot on one group of lanes: in holds a slice for each
	// argument of the OpCall, and Call fills one in out for each result.
	Call(slot int, in, out [][]float64) error
	// Poll is called about once a millisecond during a long Run. An error ends it.
	Poll() error
}

// Frame holds the arguments of one call. Its slices are indexed by slot.
type Frame struct {
	// First is the OpLane of the call's first lane, which is element 0 of every column.
	First int
	// Lanes is a positive multiple of Align.
	Lanes  int
	Params []float64
	// In and Out are columns. No output overlaps another column.
	In, Out [][]float64
	Arrays  []Array
	// Totals are added to, never cleared.
	Totals []Total
	Host   Host

	// State belongs to the back end, for what it would otherwise allocate in each call.
	State   any
	scratch []float64
}

// Array is memory that a program reaches by row. Row r starts at Data[r*Stride].
// A table has one number in a row, and a Stride of 1. Any other array has one for
// each lane of the call.
type Array struct {
	Data         []float64
	Rows, Stride int
}

// Total is a sum or a maximum over lanes, in stripes.
type Total [Stripes]float64

// Sum adds up the stripes in a fixed order.
func (t *Total) Sum() float64 {
	var a, b, c, d float64
	for i := 0; i < Stripes; i += 4 {
		a, b, c, d = a+t[i], b+t[i+1], c+t[i+2], d+t[i+3]
	}
	return (a + b) + (c + d)
}

// Peak returns the largest stripe.
func (t *Total) Peak() float64 {
	peak := t[0]
	for _, stripe := range t[1:] {
		if stripe > peak {
			peak = stripe
		}
	}
	return peak
}

// Scratch returns n numbers with arbitrary contents, aligned to a cache line.
// They stay the frame's until the next call of Scratch.
func (f *Frame) Scratch(n int) []float64 {
	if len(f.scratch) < n {
		const line = 64
		s := make([]float64, n+line/8)
		f.scratch = s[-uintptr(unsafe.Pointer(&s[0]))%line/8:]
	}
	return f.scratch[:n]
}

// ErrFrame reports a frame that a program would read or write out of bounds.
var ErrFrame = errors.New("kernel: the frame does not fit the program")

// Bounds is what a program asks of a frame.
type Bounds struct {
	program *ir.Program
	arrays  []arrayUse
}

type arrayUse struct{ table, lanes bool }

// BoundsOf returns the bounds of p.
func BoundsOf(p *ir.Program) Bounds {
	b := Bounds{p, make([]arrayUse, p.Arrays)}
	for _, in := range p.Values {
		switch in.Op {
		case ir.OpTableAt:
			b.arrays[in.Slot].table = true
		case ir.OpArrayAt, ir.OpArraySet:
			b.arrays[in.Slot].lanes = true
		}
	}
	return b
}

// Check returns ErrFrame unless every access of the program stays inside f.
func (b Bounds) Check(f *Frame) error {
	p := b.program
	if f.Lanes <= 0 || f.Lanes%Align != 0 || len(f.Params) < p.Params || len(f.In) < p.Inputs ||
		len(f.Out) < p.Outputs || len(f.Arrays) < p.Arrays || len(f.Totals) < p.Totals {
		return ErrFrame
	}
	for _, columns := range [2][][]float64{f.In[:p.Inputs], f.Out[:p.Outputs]} {
		for _, column := range columns {
			if len(column) < f.Lanes {
				return ErrFrame
			}
		}
	}
	for slot, use := range b.arrays {
		a := &f.Arrays[slot]
		if use.table && (a.Stride != 1 || !a.holds(1)) || use.lanes && !a.holds(f.Lanes) {
			return ErrFrame
		}
	}
	return nil
}

// holds reports whether every row has width numbers.
func (a *Array) holds(width int) bool {
	return a.Rows >= 1 && a.Rows <= ir.MaxIterations && a.Stride >= width && a.Stride <= ir.MaxIterations &&
		int64(a.Rows-1)*int64(a.Stride)+int64(width) <= int64(len(a.Data))
}
