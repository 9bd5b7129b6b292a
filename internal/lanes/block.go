package lanes

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

// Block is one worker's view of a range of lanes.
type Block struct {
	Index, First, Lanes int

	runner  *Runner
	done    <-chan struct{}
	frame   kernel.Frame
	local   []float64
	working []float64
	noise   [][]float64
	call    *Call
	opened  map[*ir.GoFunc]*goFunc
	in, out []float64
}

type goFunc struct {
	run func(out, in []float64) error
	// err is the function's first error on the lanes that start at errAt.
	err   error
	errAt int
}

func newBlock() *Block {
	b := &Block{local: Allocate(MaxBlock)}
	b.frame.Host = b
	return b
}

// forget drops all that the block holds of a run.
func (b *Block) forget() {
	f := &b.frame
	clear(f.In[:cap(f.In)])
	clear(f.Out[:cap(f.Out)])
	clear(f.Arrays[:cap(f.Arrays)])
	b.runner, b.call, b.opened, b.working = nil, nil, nil, nil
}

// Particles returns how many of the block's lanes are not padding.
func (b *Block) Particles() int { return min(b.Lanes, b.runner.N-b.First) }

// flat holds a block of zeros and then a group of -Inf.
var flat = append(make([]float64, MaxBlock), slices.Repeat([]float64{math.Inf(-1)}, kernel.Align)...)

// Of returns the block's part of the first row of c.
func (b *Block) Of(c *Column) []float64 {
	switch c {
	case Flat:
		return flat[MaxBlock-b.Particles():][:b.Lanes]
	case Local:
		return b.local[:b.Lanes]
	}
	if b.First+b.Lanes > len(c.Data) {
		return c.tail[:b.Lanes]
	}
	return c.Data[b.First:][:b.Lanes]
}

// Row returns the block's part of a row of c.
func (b *Block) Row(c *Column, row int) []float64 { return b.runner.Row(c, row)[b.First:][:b.Lanes] }

// Total returns a total of the last kernel that ran.
func (b *Block) Total(slot int) *kernel.Total { return &b.frame.Totals[slot] }

var lowest = func() (t kernel.Total) {
	for i := range t {
		t[i] = math.Inf(-1)
	}
	return t
}()

// Run runs the kernel of c on the block. Any params replace the first of c's own.
func (b *Block) Run(c *Call, params ...float64) error {
	f, k := &b.frame, c.Kernel
	f.In = f.In[:0]
	for _, column := range c.In {
		f.In = append(f.In, b.Of(column))
	}
	for i, noise := range c.Noise {
		column, err := b.draw(i, noise)
		if err != nil {
			return err
		}
		f.In = append(f.In, column)
	}
	f.First, f.Lanes, b.call = b.First, b.Lanes, c
	f.Params = append(append(f.Params[:0], params...), c.Params[min(len(params), len(c.Params)):]...)
	f.Out = f.Out[:0]
	for _, column := range c.Out {
		f.Out = append(f.Out, b.Of(column))
	}
	b.bindArrays(c.Arrays)
	f.Totals = slices.Grow(f.Totals[:0], k.Sums+k.Peaks)[:k.Sums+k.Peaks]
	clear(f.Totals[:k.Sums])
	for i := range k.Peaks {
		f.Totals[k.Sums+i] = lowest
	}
	return k.Run(f)
}

// emptyTable gives an array with no rows one to clamp to; its reader has a fault.
var emptyTable = []float64{0}

func (b *Block) bindArrays(arrays []Array) {
	f, used := &b.frame, 0
	f.Arrays = f.Arrays[:0]
	for _, a := range arrays {
		switch {
		case a.Column != nil:
			f.Arrays = append(f.Arrays, kernel.Array{Data: a.Column.Data[b.First:], Rows: a.Column.Rows, Stride: b.runner.Padded})
		case a.Rows > 0:
			size := a.Rows * b.Lanes
			if used+size > len(b.working) {
				b.working, used = Allocate(max(used+size, 2*used)), 0
			}
			f.Arrays = append(f.Arrays, kernel.Array{Data: b.working[used:], Rows: a.Rows, Stride: b.Lanes})
			used += size
		case len(a.Table) > 0:
			f.Arrays = append(f.Arrays, kernel.Array{Data: a.Table, Rows: len(a.Table), Stride: 1})
		default:
			f.Arrays = append(f.Arrays, kernel.Array{Data: emptyTable, Rows: 1, Stride: 1})
		}
	}
}

// Poll returns the context's error.
func (b *Block) Poll() error {
	select {
	case <-b.done:
		return cancelled(b.runner.ctx)
	default:
		return nil
	}
}

func cancelled(ctx context.Context) error {
	if cause := context.Cause(ctx); !errors.Is(cause, ctx.Err()) {
		return fmt.Errorf("%w: %w", ctx.Err(), cause)
	}
	return context.Cause(ctx)
}

// Call runs a Go function on the lanes that in[0] masks; see [ir.GoFunc.Call].
func (b *Block) Call(slot int, in, out [][]float64) error {
	f := b.open(b.call.Funcs[slot])
	mask, status := ir.AsBits(in[0]), out[len(out)-1]
	in, out = in[1:], out[:len(out)-1]
	b.in, b.out = slices.Grow(b.in[:0], len(in))[:len(in)], slices.Grow(b.out[:0], len(out))[:len(out)]
	for lane := range status {
		clear(b.out)
		status[lane] = ir.CallOK
		if mask[lane] != 0 {
			if err := b.Poll(); err != nil {
				return err
			}
			for k, arg := range in {
				b.in[k] = arg[lane]
			}
			status[lane] = f.call(b.in, b.out, b.First)
		}
		for k, result := range out {
			result[lane] = b.out[k]
		}
	}
	return nil
}

func (b *Block) open(f *ir.GoFunc) *goFunc {
	if b.opened[f] == nil {
		if b.opened == nil {
			b.opened = map[*ir.GoFunc]*goFunc{}
		}
		b.opened[f] = &goFunc{run: f.Open()}
	}
	return b.opened[f]
}

func (f *goFunc) call(in, out []float64, first int) float64 {
	err := f.guarded(in, out)
	switch {
	case err == nil:
		return ir.CallOK
	case errors.Is(err, ir.ErrFailed):
		return ir.CallFailed
	case f.err == nil || f.errAt != first:
		f.err, f.errAt = err, first
	}
	return ir.CallError
}

func (f *goFunc) guarded(in, out []float64) (err error) {
	defer Recover(&err)
	return f.run(out, in)
}

// ErrorOf returns a recent error of f on this worker, or nil.
func (b *Block) ErrorOf(f *ir.GoFunc) error { return b.open(f).err }

// Recover turns a panic in a user's code into an error. It must be deferred.
func Recover(err *error) {
	switch p := recover().(type) {
	case nil:
	case error:
		*err = fmt.Errorf("panic: %w", p)
	default:
		*err = fmt.Errorf("panic: %v", p)
	}
}
