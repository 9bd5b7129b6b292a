package vec

import (
	"context"
	"fmt"
	"runtime"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/smc"
	"github.com/mote/mote/internal/trace"
)

// Map computes f outside any model. For each i it gives f element i of every column,
// and returns a column for each of its results. A result may be NaN, but one that is
// invalid or has failed is an error; see [Require].
func Map(ctx context.Context, f func(x []Value) []Value, columns ...[]float64) ([][]float64, error) {
	if len(columns) == 0 {
		return Draw(ctx, 1, 0, func(*Rand, []Value) []Value { return f(nil) })
	}
	return Draw(ctx, len(columns[0]), 0, func(_ *Rand, x []Value) []Value { return f(x) }, columns...)
}

// Draw is [Map] for a random function, computed n times. Any columns have n elements.
func Draw(ctx context.Context, n int, seed uint64, f func(r *Rand, x []Value) []Value, columns ...[]float64) ([][]float64, error) {
	out, err := draw(ctx, n, seed, f, columns)
	if err != nil {
		return nil, fmt.Errorf("vec: %w", err)
	}
	return out, nil
}

func draw(ctx context.Context, n int, seed uint64, f func(*Rand, []Value) []Value, columns [][]float64) ([][]float64, error) {
	if n < 0 || n > lanes.MaxLanes {
		return nil, fmt.Errorf("the count is %d: it must be from 0 to %d", n, lanes.MaxLanes)
	}
	for k, column := range columns {
		if len(column) != n {
			return nil, fmt.Errorf("column %d has %d elements, not %d", k, len(column), n)
		}
	}
	outputs := 0
	t, err := trace.Build(func(b *trace.Builder) {
		x := make([]Value, len(columns))
		for k := range x {
			x[k] = wrap(b.Given(false))
		}
		y := f((*Rand)(&b.Rand), x)
		outputs = len(y)
		b.Record(nodes(y), true).AllowNaN = true
	})
	if err != nil || n == 0 {
		return make([][]float64, outputs), err
	}
	config := lanes.Config{Workers: runtime.GOMAXPROCS(0), Memory: lanes.DefaultMemory()}
	if config.Backend, err = backend.Choose(""); err != nil {
		return nil, err
	}
	return smc.Evaluate(ctx, plan.New(t), config, n, seed, columns)
}
