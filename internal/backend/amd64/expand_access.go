//go:build amd64

package amd64

import (
	"math"
	"unsafe"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

// The code reads the frame's slices where they are, so a call copies nothing.
const (
	sliceSize   = int(unsafe.Sizeof([]float64(nil)))
	totalSize   = int(unsafe.Sizeof(kernel.Total{}))
	arraySize   = int(unsafe.Sizeof(kernel.Array{}))
	arrayData   = int(unsafe.Offsetof(kernel.Array{}.Data))
	arrayRows   = int(unsafe.Offsetof(kernel.Array{}.Rows))
	arrayStride = int(unsafe.Offsetof(kernel.Array{}.Stride))
)

// shape holds an array's dimensions, as integers in every lane.
type shape struct{ lastRow, stride vreg }

// describeFrame makes the values that accesses need, ahead of every loop.
func (x *expander) describeFrame() {
	for c := range x.copies {
		x.iotas = append(x.iotas, x.resident(at(rPool, len(x.pool)*wordSize)))
		for i := range x.width {
			x.pool = append(x.pool, math.Float64frombits(uint64(c*x.width+i)))
		}
	}
	x.shapes = make([]shape, x.program.Arrays)
	for i := range x.program.Values {
		in := &x.program.Values[i]
		if in.Op != ir.OpTableAt && in.Op != ir.OpArrayAt && in.Op != ir.OpArraySet {
			continue
		}
		s := &x.shapes[in.Slot]
		if s.lastRow == none {
			s.lastRow = x.binary(vpsubq, x.spread(at(rArrays, in.Slot*arraySize+arrayRows)), x.constant(1))
		}
		if s.stride == none && in.Op != ir.OpTableAt {
			s.stride = x.spread(at(rArrays, in.Slot*arraySize+arrayStride))
		}
	}
}

// spread returns a number in every lane, from memory that is fixed for the call.
func (x *expander) spread(mem operand) vreg {
	mem.broadcast = true
	if x.evex {
		return x.resident(mem)
	}
	return x.load(mem)
}

func (x *expander) load(mem operand) vreg { return x.compute(step{kind: stepLoad, mem: mem}) }

// access expands the copies from..to of a primitive that meets the frame.
func (x *expander) access(r ir.Ref, from, to int) {
	switch in := &x.program.Values[r]; in.Op {
	case ir.OpConst:
		x.name(r, 0, x.constant(in.Imm))
	case ir.OpParam:
		x.name(r, 0, x.spread(at(rParams, in.Slot*wordSize)))
	case ir.OpLane:
		first := x.compute(step{kind: stepFirstLane})
		for c := from; c < to; c++ {
			x.name(r, c, x.binary(vpaddq, first, x.iotas[c]))
		}
	case ir.OpLoad:
		x.point(rIn, in.Slot*sliceSize)
		x.loadColumn(r, from, to)
	case ir.OpStore:
		x.point(rOut, in.Slot*sliceSize)
		x.storeColumn(in.Args[0], from, to)
	case ir.OpSum:
		x.accumulate(vaddpd, in, from, to)
	case ir.OpPeak:
		x.accumulate(vmaxpd, in, from, to)
	case ir.OpArraySet:
		x.pointAtRow(in)
		x.storeColumn(in.Args[1], from, to)
	case ir.OpTableAt, ir.OpArrayAt:
		x.element(r, from, to)
	}
}

func (x *expander) point(base register, disp int) { x.do(step{kind: stepPointer, mem: at(base, disp)}) }

func (x *expander) loadColumn(r ir.Ref, from, to int) {
	for c := from; c < to; c++ {
		x.name(r, c, x.load(indexed(rPointer, rLane, c*x.vectorSize())))
	}
}

func (x *expander) storeColumn(r ir.Ref, from, to int) {
	for c := from; c < to; c++ {
		x.do(step{kind: stepStore, args: [3]vreg{x.of(r)[c]}, mem: indexed(rPointer, rLane, c*x.vectorSize())})
	}
}

func (x *expander) accumulate(op opcode, in *ir.Instr, from, to int) {
	x.do(step{kind: stepStripe})
	for c := from; c < to; c++ {
		stripes := at(rPointer, in.Slot*totalSize+c*x.vectorSize()%totalSize)
		total := x.compute(step{kind: stepBinary, op: op, args: [3]vreg{x.of(in.Args[0])[c]}, mem: stripes})
		x.do(step{kind: stepStore, args: [3]vreg{total}, mem: stripes})
	}
}

// rowStart returns where the clamped row of copy c starts, counted in numbers.
// Bounds.Check has seen to it that rows and strides fit 31 bits.
func (x *expander) rowStart(in *ir.Instr, c int) vreg {
	s := x.shapes[in.Slot]
	row := x.binary(vpminu, x.binary(vpand, x.of(in.Args[0])[c], x.constant(math.MaxInt32)), s.lastRow)
	if in.Op == ir.OpTableAt {
		return row
	}
	return x.binary(vpmuludq, row, s.stride)
}

func (x *expander) pointAtRow(in *ir.Instr) {
	start := x.rowStart(in, 0)
	x.point(rArrays, in.Slot*arraySize+arrayData)
	x.do(step{kind: stepAdvance, args: [3]vreg{start}})
}

func (x *expander) element(r ir.Ref, from, to int) {
	in := &x.program.Values[r]
	switch {
	case !x.program.Values[in.Args[0]].Uniform:
		x.gather(r, from, to)
	case in.Op == ir.OpArrayAt:
		x.pointAtRow(in)
		x.loadColumn(r, from, to)
	default:
		x.pointAtRow(in)
		number := at(rPointer, 0)
		number.broadcast = true
		v := x.load(number)
		for c := from; c < to; c++ {
			x.name(r, c, v)
		}
	}
}

func (x *expander) gather(r ir.Ref, from, to int) {
	in := &x.program.Values[r]
	x.point(rArrays, in.Slot*arraySize+arrayData)
	if in.Op == ir.OpArrayAt {
		x.do(step{kind: stepAdvance})
	}
	for c := from; c < to; c++ {
		offsets := x.rowStart(in, c)
		if in.Op == ir.OpArrayAt {
			offsets = x.binary(vpaddq, offsets, x.iotas[c])
		}
		x.name(r, c, x.compute(step{kind: stepGather, op: vgatherqpd, args: [3]vreg{offsets}}))
	}
}
