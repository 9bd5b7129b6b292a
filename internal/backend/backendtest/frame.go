package backendtest

import (
	"math"
	"math/rand/v2"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

var specials = []float64{
	0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 1.5, 2.5, math.Inf(1), math.Inf(-1), math.NaN(),
	math.MaxFloat64, math.SmallestNonzeroFloat64, 0x1p-1022, 0x1p52, 0x1p52 - 0.5, 0x1.8p52 + 3,
	math.Float64frombits(math.MaxUint64), math.Float64frombits(math.MaxInt32), math.Float64frombits(1 << 31),
}

func randomNumber(rng *rand.Rand) float64 {
	switch rng.IntN(8) {
	case 0:
		return specials[rng.IntN(len(specials))]
	case 1:
		return math.Float64frombits(rng.Uint64())
	case 2:
		return float64(rng.IntN(7) - 2)
	}
	return 8*rng.Float64() - 3
}

// NewFrame returns a frame of random numbers that fits p. Columns and rows are
// a little too long, so that a stray write shows.
func NewFrame(p *ir.Program, lanes int, seed uint64) *kernel.Frame {
	rng := rand.New(rand.NewPCG(seed, 2))
	numbers := func(n int) []float64 {
		x := make([]float64, n)
		for i := range x {
			x[i] = randomNumber(rng)
		}
		return x
	}
	f := &kernel.Frame{First: int(rng.Int32()) >> rng.IntN(32), Lanes: lanes, Params: numbers(p.Params), Host: Host{}}
	for range p.Inputs {
		f.In = append(f.In, numbers(lanes))
	}
	for range p.Outputs {
		f.Out = append(f.Out, numbers(lanes+1))
	}
	f.Totals = make([]kernel.Total, p.Totals)
	for i := range f.Totals {
		copy(f.Totals[i][:], numbers(kernel.Stripes))
	}
	isTable := make([]bool, p.Arrays)
	for _, in := range p.Values {
		if in.Op == ir.OpTableAt {
			isTable[in.Slot] = true
		}
	}
	for _, table := range isTable {
		a := kernel.Array{Rows: 1 + rng.IntN(7), Stride: 1}
		if !table {
			a.Stride = lanes + rng.IntN(3)
		}
		a.Data = numbers(a.Rows * a.Stride)
		f.Arrays = append(f.Arrays, a)
	}
	return f
}

// Host is a kernel.Host that never fails.
type Host struct{}

// Call sets each result to a hash of the slot and the lane's arguments.
func (Host) Call(slot int, in, out [][]float64) error {
	for k, results := range out {
		for i := range results {
			hash := uint64(slot<<8 + k)
			for _, args := range in {
				hash = (hash ^ hash>>29 ^ math.Float64bits(args[i])) * 0x9e3779b97f4a7c15
			}
			results[i] = float64(int32(hash>>32)) / (1 << 29)
		}
	}
	return nil
}

// Poll returns nil.
func (Host) Poll() error { return nil }
