// Package portable is the back end that runs everywhere: an interpreter in plain
// Go that applies each primitive to a tile of lanes. It is the oracle for the rest.
package portable

import (
	"math"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

// Backend is the portable back end.
type Backend struct{}

// Name returns "portable".
func (Backend) Name() string { return "portable" }

// Compile prepares p for interpretation.
func (Backend) Compile(p *ir.Program) (kernel.Kernel, error) {
	k := &program{Program: p, bounds: kernel.BoundsOf(p)}
	k.tileOf, k.tiles = assignTiles(p)
	return k, nil
}

const (
	tile = kernel.Align
	// pollEvery is the number of instructions in about a millisecond.
	pollEvery = 20_000
)

type program struct {
	*ir.Program
	bounds kernel.Bounds
	tileOf []int // for a loop, the first of the tiles that hold its next values
	tiles  int
}

// machine is the state of one call.
type machine struct {
	*program
	frame   *kernel.Frame
	memory  []float64
	lane    int // the tile's first lane within the call
	fuel    int
	in, out [][]float64
}

func (k *program) Run(f *kernel.Frame) error {
	if err := k.bounds.Check(f); err != nil {
		return err
	}
	m, ok := f.State.(*machine)
	if !ok {
		m = new(machine)
		f.State = m
	}
	m.program, m.frame, m.memory, m.fuel = k, f, f.Scratch(k.tiles*tile), pollEvery
	err := m.run(k.Setup)
	for m.lane = 0; m.lane < f.Lanes && err == nil; m.lane += tile {
		err = m.run(k.Body)
	}
	return err
}

func (m *machine) tile(i int) []float64 { return m.memory[i*tile:][:tile] }

func (m *machine) value(r ir.Ref) []float64 { return m.tile(m.tileOf[r]) }

func (m *machine) run(refs []ir.Ref) (err error) {
	for _, r := range refs {
		switch in := &m.Values[r]; {
		case in.Op.Elementwise():
			last := len(in.Args) - 1
			ir.Apply(in.Op, in.Imm, m.value(r), m.value(in.Args[0]), m.value(in.Args[min(1, last)]), m.value(in.Args[last]))
		case in.Op == ir.OpLoop:
			err = m.loop(in.Loop, m.tileOf[r])
		case in.Op == ir.OpCall:
			m.in, m.out = m.values(m.in[:0], in.Args), m.values(m.out[:0], in.Results)
			err = m.frame.Host.Call(in.Slot, m.in, m.out)
		default:
			m.access(in, m.value(r))
		}
		if err != nil {
			return err
		}
	}
	if m.fuel -= len(refs) + 1; m.fuel < 0 {
		m.fuel = pollEvery
		return m.frame.Host.Poll()
	}
	return nil
}

func (m *machine) values(dst [][]float64, refs []ir.Ref) [][]float64 {
	for _, r := range refs {
		dst = append(dst, m.value(r))
	}
	return dst
}

func (m *machine) loop(l *ir.LoopInfo, spare int) error {
	for k, v := range l.Vars {
		copy(m.value(v), m.value(l.First[k]))
	}
	for anySet(m.value(l.Vars[0])) {
		if err := m.run(l.Body); err != nil {
			return err
		}
		for k, next := range l.Next {
			copy(m.tile(spare+k), m.value(next))
		}
		for k, v := range l.Vars {
			copy(m.value(v), m.tile(spare+k))
		}
	}
	return nil
}

func anySet(mask []float64) bool {
	for _, bits := range ir.AsBits(mask) {
		if bits != 0 {
			return true
		}
	}
	return false
}

// access runs a primitive that reads or writes the frame.
func (m *machine) access(in *ir.Instr, dst []float64) {
	f := m.frame
	var a []float64
	if len(in.Args) > 0 {
		a = m.value(in.Args[0])
	}
	switch in.Op {
	case ir.OpConst:
		fill(dst, math.Float64frombits(in.Imm))
	case ir.OpParam:
		fill(dst, f.Params[in.Slot])
	case ir.OpLane:
		for i := range dst {
			dst[i] = math.Float64frombits(uint64(f.First + m.lane + i))
		}
	case ir.OpLoad:
		copy(dst, f.In[in.Slot][m.lane:])
	case ir.OpStore:
		copy(f.Out[in.Slot][m.lane:], a)
	case ir.OpSum, ir.OpPeak:
		op, total := ir.OpAdd, f.Totals[in.Slot][:]
		if in.Op == ir.OpPeak {
			op = ir.OpMax
		}
		for i := 0; i < tile; i += kernel.Stripes {
			ir.Apply(op, 0, total, a[i:], total, total)
		}
	case ir.OpTableAt:
		table := &f.Arrays[in.Slot]
		for i, index := range a {
			dst[i] = table.Data[rowStart(table, index)]
		}
	case ir.OpArrayAt:
		array := &f.Arrays[in.Slot]
		for i, index := range a {
			dst[i] = array.Data[rowStart(array, index)+m.lane+i]
		}
	case ir.OpArraySet:
		array := &f.Arrays[in.Slot]
		copy(array.Data[rowStart(array, a[0])+m.lane:], m.value(in.Args[1]))
	}
}

func rowStart(a *kernel.Array, index float64) int {
	return min(int(math.Float64bits(index)&math.MaxInt32), a.Rows-1) * a.Stride
}

func fill(dst []float64, x float64) {
	for i := range dst {
		dst[i] = x
	}
}
