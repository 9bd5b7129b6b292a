package vec_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mote/mote/vec"
)

func ExampleGradient() {
	// The balance after ten years, from a deposit and a rate of interest.
	balance := func(x []vec.Value) vec.Value {
		return vec.Loop(10, x[:1], func(_ vec.Value, s []vec.Value) []vec.Value {
			return []vec.Value{s[0].Mul(x[1].Shift(1))}
		})[0]
	}
	out, err := vec.Map(context.Background(), func(x []vec.Value) []vec.Value {
		_, slopes := vec.Gradient(balance, x)
		return slopes
	}, []float64{100, 100}, []float64{0, 0.05})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("by deposit %.3f\nby rate %.1f\n", out[0], out[1])
	// Output:
	// by deposit [1.000 1.629]
	// by rate [1000.0 1551.3]
}

func ExampleImplicit() {
	// Kepler's equation, E - e·sin E = M, by Newton's method.
	anomaly := func(p []vec.Value) vec.Value {
		residual := func(x []vec.Value) []vec.Value {
			return []vec.Value{x[0].Sub(p[0].Mul(vec.Sin(x[0]))).Sub(p[1])}
		}
		solution := vec.Loop(8, p[1:], func(_ vec.Value, x []vec.Value) []vec.Value {
			r, dr := vec.Jacobian(residual, x)
			return []vec.Value{x[0].Sub(vec.Solve(dr, r)[0])}
		})
		return vec.Implicit(solution, residual)[0]
	}
	out, err := vec.Map(context.Background(), func([]vec.Value) []vec.Value {
		y, dy := vec.Gradient(anomaly, vec.Vector(0.5, 1))
		return append(dy, y)
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("E = %.4f, dE/de = %.4f, dE/dM = %.4f\n", out[2][0], out[0][0], out[1][0])
	// Output: E = 1.4987, dE/de = 1.0347, dE/dM = 1.0374
}
