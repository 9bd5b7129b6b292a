package result

import (
	"context"
	"math"
	"sync"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/maths"
)

// Weights are the weights of N particles, kept as logs. Taking the exponential again
// costs less than the memory for a second column.
type Weights struct {
	N      int
	Config lanes.Config
	// Logs is a whole column, or nil if all are zero.
	Logs []float64
	// The weights add up to Sum times 2^Exponent.
	Sum, Exponent float64

	once       sync.Once
	normalised []float64
}

// Weight returns the exponential of logWeight over 2^exponent, or 0 if that is too
// small to square. If exponent is the floor of the largest log weight times
// math.Log2E, that weight lands in [1, 2) however large it is.
func Weight(logWeight, exponent *ir.Node) *ir.Node { return weight.Of(logWeight, exponent) }

var weight = &ir.Function{Name: "weight", Expand: func(args []*ir.Node) *ir.Node {
	w := maths.Exp2(args[0].Mul(ir.Const(math.Log2E)).Sub(args[1]))
	return w.And(ir.Const(0x1p-500).Lt(w))
}}

var normaliseKernel = backend.NewSource(func() ir.Graph {
	return ir.Graph{Stores: []*ir.Node{Weight(ir.Load(0), ir.Param(0)).Div(ir.Param(1))}}
})

// Normalised returns weights that add up to one, with room after them for padding.
func (w *Weights) Normalised() []float64 {
	w.once.Do(func() {
		w.normalised = lanes.Allocate(kernel.Pad(w.N))[:w.N]
		w.run(normaliseKernel, func(c *lanes.Call) {
			c.Params, c.Out = append(c.Params, w.Sum), append(c.Out, column(w.normalised))
		})
	})
	return w.normalised
}

// NormalisedLogs returns the logs of the normalised weights, even of those that underflow.
func (w *Weights) NormalisedLogs() []float64 {
	logs, total := make([]float64, w.N), math.FMA(w.Exponent, math.Ln2, maths.Host(maths.Log, w.Sum))
	copy(logs, w.Logs)
	for i := range logs {
		logs[i] = min(logs[i]-total, 0)
	}
	return logs
}

// typical returns a particle whose weight is near the largest.
func (w *Weights) typical() int {
	for i, logWeight := range w.Logs {
		if logWeight*math.Log2E >= w.Exponent-4 {
			return i
		}
	}
	return 0
}

func column(x []float64) *lanes.Column { return &lanes.Column{Data: x[:kernel.Pad(len(x))], Rows: 1} }

func (w *Weights) runner() *lanes.Runner {
	return lanes.NewRunner(context.Background(), w.Config, w.N, lanes.MaxBlock)
}

// run runs a kernel whose first column is the log weights and whose first parameter is
// the exponent; bind gives it the rest. Only the lack of executable memory can stop
// such a kernel, and then the interpreter gives the same bits.
func (w *Weights) run(k *backend.Source, bind func(*lanes.Call)) {
	r := w.runner()
	defer r.Close()
	c := r.Queue(nil)
	c.Params, c.In = append(c.Params, w.Exponent), append(c.In, lanes.Flat)
	if w.Logs != nil {
		c.In[0] = column(w.Logs)
	}
	bind(c)
	var err error
	if c.Kernel, err = k.On(w.Config.Backend); err != nil {
		c.Kernel, err = k.On(portable.Backend{})
	}
	if r.Fail(err); r.Flush() != nil {
		panic(r.Err())
	}
}
