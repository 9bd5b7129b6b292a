package vec_test

import (
	"context"
	"fmt"
	"math"

	"github.com/mote/mote/vec"
)

func Example() {
	// The Huber loss is quadratic near zero and linear beyond.
	huber := func(x []vec.Value) []vec.Value {
		size := vec.Abs(x[0])
		return []vec.Value{vec.Where(vec.Less(size, 1), size.Square().Scale(0.5), size.Shift(-0.5))}
	}
	fmt.Println(vec.Map(context.Background(), huber, []float64{-3, 0.5, 2}))
	// Output: [[2.5 0.125 1.5]] <nil>
}

func ExampleWhile() {
	// Newton's method solves Kepler's equation, E - 0.5 sin E = M.
	kepler := func(m []vec.Value) []vec.Value {
		residual := func(e vec.Value) vec.Value { return e.Sub(vec.Sin(e).Scale(0.5)).Sub(m[0]) }
		return vec.While(20, m,
			func(e []vec.Value) vec.Bool { return vec.Greater(vec.Abs(residual(e[0])), 1e-12) },
			func(_ vec.Value, e []vec.Value) []vec.Value {
				slope := vec.Sub(1, vec.Cos(e[0]).Scale(0.5))
				return []vec.Value{e[0].Sub(residual(e[0]).Div(slope))}
			})
	}
	anomalies, err := vec.Map(context.Background(), kepler, []float64{0, 1, math.Pi})
	fmt.Printf("%.4f %v\n", anomalies, err)
	// Output: [[0.0000 1.4987 3.1416]] <nil>
}

func ExampleCall() {
	bessel := func(x []vec.Value) []vec.Value { return []vec.Value{vec.Call(math.J0, x[0])} }
	values, err := vec.Map(context.Background(), bessel, []float64{0, 1})
	fmt.Printf("%.4f %v\n", values, err)
	// Output: [[1.0000 0.7652]] <nil>
}
