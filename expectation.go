package mote

import (
	"fmt"
	"math"

	"github.com/mote/mote/internal/kernel"
	"github.com/mote/mote/internal/lanes"
)

// Expectation returns the posterior mean of f. It gives f the elements of the named
// sites in order, for each particle whose weight is not zero, on the calling
// goroutine. The slice is reused between calls.
func (r *Result) Expectation(f func(x []float64) float64, names ...string) (float64, error) {
	rows, err := r.rows(names)
	if err != nil {
		return 0, err
	}
	weights := r.data().Weights
	columns := make([][]float64, len(rows))
	for k, row := range rows {
		columns[k] = row.Values(weights)
	}
	y, err := evaluate(f, columns, weights.Normalised())
	if err != nil {
		return 0, fmt.Errorf("mote: %w in a function of %q: %w", ErrInvalid, names, err)
	}
	return weights.Mean(y), nil
}

// Probability returns the posterior probability that event holds; see [Result.Expectation].
func (r *Result) Probability(event func(x []float64) bool, names ...string) (float64, error) {
	p, err := r.Expectation(func(x []float64) float64 {
		if event(x) {
			return 1
		}
		return 0
	}, names...)
	return min(max(p, 0), 1), err
}

func evaluate(f func([]float64) float64, columns [][]float64, weights []float64) (y []float64, err error) {
	defer lanes.Recover(&err)
	y, x := make([]float64, len(weights), kernel.Pad(len(weights))), make([]float64, len(columns))
	for i, w := range weights {
		if w == 0 {
			continue
		}
		for k, column := range columns {
			x[k] = column[i]
		}
		if y[i] = f(x); math.IsNaN(y[i]) {
			return nil, fmt.Errorf("it is NaN at %v", x)
		}
	}
	return y, nil
}
