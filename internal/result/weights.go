package result

import (
	"math"
	"sync"
)

// Weights are the weights of some particles.
type Weights struct {
	once      sync.Once
	values    []float64
	scale     []float64
	blockSize int

	logs     []float64
	logTotal float64
}

// NewWeights returns weights that are normalised once each block of values has been
// multiplied by its scale. It keeps both.
func NewWeights(values, scale []float64, blockSize int) *Weights {
	return &Weights{values: values, scale: scale, blockSize: blockSize}
}

// WithLogs notes the log weights, which are nil if all are zero, and the log of their sum.
func (w *Weights) WithLogs(logs []float64, logTotal float64) *Weights {
	w.logs, w.logTotal = logs, logTotal
	return w
}

// Normalised returns weights that add up to one.
func (w *Weights) Normalised() []float64 {
	w.once.Do(func() {
		for b, scale := range w.scale {
			block := w.values[b*w.blockSize : min((b+1)*w.blockSize, len(w.values))]
			for i := range block {
				block[i] *= scale
			}
		}
	})
	return w.values
}

// Logs returns the logs of the normalised weights, even of those that underflow.
func (w *Weights) Logs() []float64 {
	logs := make([]float64, len(w.values))
	copy(logs, w.logs)
	for i := range logs {
		logs[i] = math.Min(logs[i]-w.logTotal, 0)
	}
	return logs
}
