//go:build amd64

package amd64

import (
	"runtime"
	"unsafe"

	"github.com/mote/mote/internal/backend/execmem"
	"github.com/mote/mote/internal/kernel"
)

// Fuel is counted in simple vector instructions.
const (
	fuelPerPoll = 4 << 20 // about a millisecond
	fuelPerCall = 8 << 10 // a guess at a host function on one group
)

// compiled is a kernel in machine code.
type compiled struct {
	code    *execmem.Code
	bounds  kernel.Bounds
	pool    []float64 // constants
	exits   []exit
	scratch int // numbers of scratch memory
	group   int // lanes
	fuel    int
}

// exit is a place where the code returns to Go before it has finished.
type exit struct {
	resume int32 // where it goes on: a label, and after linking an offset
	call   *call // nil if fuel ran out
}

// call describes an OpCall. Its arguments and then its results lie at the start
// of scratch memory, a group of lanes each.
type call struct{ slot, args, results int }

// finished is what the code returns in place of the index of an exit.
const finished = -1

// context holds the general registers of the code while it is not running.
type context struct {
	scratch, pool, params *float64
	in, out               *[]float64
	arrays                *kernel.Array
	totals                *kernel.Total
	first, lanes          int
	lane, fuel            int // the only two that the code changes
}

// enter runs the code at address and returns the index of an exit, or finished.
//
//go:noescape
func enter(address uintptr, c *context) int

func (k *compiled) Run(f *kernel.Frame) error {
	var c context
	if err := k.prepare(&c, f); err != nil {
		return err
	}
	for offset := int32(0); ; {
		i := enter(k.code.Address()+uintptr(offset), &c)
		runtime.KeepAlive(k.code)
		if i == finished {
			return nil
		}
		if err := k.serve(&c, f, k.exits[i].call); err != nil {
			return err
		}
		offset = k.exits[i].resume
	}
}

func (k *compiled) prepare(c *context, f *kernel.Frame) error {
	if err := k.bounds.Check(f); err != nil {
		return err
	}
	c.scratch, c.pool = unsafe.SliceData(f.Scratch(k.scratch)), unsafe.SliceData(k.pool)
	c.params, c.in, c.out = unsafe.SliceData(f.Params), unsafe.SliceData(f.In), unsafe.SliceData(f.Out)
	c.arrays, c.totals = unsafe.SliceData(f.Arrays), unsafe.SliceData(f.Totals)
	c.first, c.lanes, c.fuel = f.First, f.Lanes, k.fuel
	return nil
}

// callColumns is the Frame.State of a kernel that calls the host.
type callColumns struct{ columns [][]float64 }

// serve does what the code left for.
func (k *compiled) serve(c *context, f *kernel.Frame, fn *call) error {
	if fn == nil {
		c.fuel = k.fuel
		return f.Host.Poll()
	}
	state, ok := f.State.(*callColumns)
	if !ok {
		state = new(callColumns)
		f.State = state
	}
	scratch, columns := unsafe.Slice(c.scratch, k.scratch), state.columns[:0]
	for i := range fn.args + fn.results {
		columns = append(columns, scratch[i*k.group:][:k.group:k.group])
	}
	state.columns = columns
	c.fuel -= fuelPerCall
	return f.Host.Call(fn.slot, columns[:fn.args:fn.args], columns[fn.args:])
}
