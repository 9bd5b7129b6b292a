package result

import (
	"math"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/lanes"
)

// momentKernel sums, for x in column 1: the weights; their products with the offset of
// x from parameter 1, times parameter 2; and their products with its square. It also
// finds the largest offset. A lane with no weight adds nothing, whatever it holds.
var momentKernel = backend.NewSource(func() ir.Graph {
	w := Weight(ir.Load(0), ir.Param(0))
	offset := ir.Load(1).Sub(ir.Param(1)).Mul(ir.Param(2)).And(ir.Const(0).Lt(w))
	return ir.Graph{Sums: []*ir.Node{w, w.Mul(offset), w.Mul(offset).Mul(offset)}, Peaks: []*ir.Node{offset.Abs()}}
})

// moments describes the offsets of some values from an origin.
type moments struct{ weight, mean, square, largest float64 }

// moments takes one pass over x on all cores, and needs no column of weights.
func (w *Weights) moments(x []float64, origin, scale float64) (m moments) {
	blocks := make([]moments, (w.N+lanes.MaxBlock-1)/lanes.MaxBlock)
	w.run(momentKernel, func(c *lanes.Call) {
		c.Params, c.In = append(c.Params, origin, scale), append(c.In, column(x))
		c.Then = func(b *lanes.Block, _ *lanes.Call) error {
			blocks[b.Index] = moments{b.Total(0).Sum(), b.Total(1).Sum(), b.Total(2).Sum(), b.Total(3).Peak()}
			return nil
		}
	})
	for _, b := range blocks {
		m = moments{m.weight + b.weight, m.mean + b.mean, m.square + b.square, max(m.largest, b.largest)}
	}
	m.mean, m.square = m.mean/m.weight, m.square/m.weight
	return m
}

// Mean returns the weighted mean of x, which must have room for padding. It sums
// offsets from one of the values, so a large common part costs no accuracy.
func (w *Weights) Mean(x []float64) float64 {
	origin := x[w.typical()]
	if mean := origin + w.moments(x, origin, 1).mean; math.Abs(mean) <= math.MaxFloat64 {
		return mean
	}
	const small = 0x1p-64 // no sum of finite values overflows at this scale
	return w.moments(x, 0, small).mean / small
}

// SD returns the weighted standard deviation of x about mean.
func (w *Weights) SD(x []float64, mean float64) float64 {
	if !(math.Abs(mean) <= math.MaxFloat64) {
		return math.Inf(1)
	}
	m := w.moments(x, mean, 1)
	if m.largest == 0 || math.IsInf(m.largest, 1) {
		return m.largest
	}
	if m.square > 1e-280 && m.square < math.Inf(1) {
		return math.Sqrt(m.square)
	}
	unit := max(m.largest, 0x1p-1000) // in which the squares neither overflow nor underflow
	return unit * math.Sqrt(w.moments(x, mean, 1/unit).square)
}
