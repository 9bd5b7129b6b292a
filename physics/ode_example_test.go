package physics_test

import (
	"context"
	"fmt"
	"math"

	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

func ExampleODE_Path() {
	// Lorenz's system, for two values of rho.
	x, err := vec.Map(context.Background(), func(rho []vec.Value) []vec.Value {
		lorenz := physics.ODE{Rate: func(_ vec.Value, s []vec.Value) []vec.Value {
			x, y, z := s[0], s[1], s[2]
			return []vec.Value{y.Sub(x).Scale(10), x.Mul(rho[0].Sub(z)).Sub(y), x.Mul(y).Sub(z.Scale(8.0 / 3))}
		}}
		x := lorenz.Path(vec.Vector(1, 1, 1), vec.Of(0), vec.NewArray([]float64{0.5, 1}))[0]
		return []vec.Value{x.At(vec.Of(0)), x.At(vec.Of(1))}
	}, []float64{14, 28})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("x(0.5) = %.2f, x(1) = %.2f\n", x[0], x[1])
	// Output: x(0.5) = [11.26 1.20], x(1) = [0.38 -9.38]
}

func ExampleODE_Until() {
	// When does a ball that is thrown up at 10 m/s land, and how much later for each m/s more?
	out, err := vec.Map(context.Background(), func(speed []vec.Value) []vec.Value {
		ball := physics.ODE{Rate: physics.Projectile{Gravity: vec.Of(9.81)}.Rate}
		height := func(_ vec.Value, y []vec.Value) vec.Value { return y[0] }
		time, slope := vec.Gradient(func(speed []vec.Value) vec.Value {
			time, _, _ := ball.Until([]vec.Value{vec.Of(0), speed[0]}, vec.Of(0), vec.Of(60), height)
			return time
		}, speed)
		return []vec.Value{time, slope[0]}
	}, []float64{10})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%.6f\n", out)
	// Output: [[2.038736] [0.203874]]
}

func ExampleHeld() {
	// A drug is infused from t = 1 to 1.05, and is cleared all the while.
	level, err := vec.Map(context.Background(), func(start []vec.Value) []vec.Value {
		dose := physics.Held(vec.NewArray([]float64{0, 1, 1.05}), vec.NewArray([]float64{0, 20, 0}))
		body := physics.ODE{
			Rate:   func(t vec.Value, y []vec.Value) []vec.Value { return []vec.Value{dose.At(t).Sub(y[0])} },
			Inputs: []physics.Input{dose},
		}
		return body.Solve(start, vec.Of(0), vec.Of(2))
	}, []float64{1})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%.6f\n", level[0][0])
	// Output: 0.512567
}

func ExampleProjectile_Landing() {
	// The range of a shot into a head wind, in still air and with a tail wind.
	ranges, err := vec.Map(context.Background(), func(wind []vec.Value) []vec.Value {
		shot := physics.Projectile{Gravity: vec.Of(physics.EarthGravity), QuadraticDrag: vec.Of(0.005), Wind: []vec.Value{wind[0], vec.Of(0)}}
		_, landed := shot.Landing(physics.Launch(40, math.Pi/4))
		return landed[:1]
	}, []float64{-10, 0, 10})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%.1f\n", ranges[0])
	// Output: [79.7 103.4 124.3]
}

func ExampleRecursion() {
	// The trapezoidal rule for y' = -y², whose solution from 1 is 1/(1+t).
	const h = 0.01
	trapezoid := physics.Recursion(func(_ vec.Value, previous, next []vec.Value) []vec.Value {
		return []vec.Value{next[0].Sub(previous[0]).Add(previous[0].Square().Add(next[0].Square()).Scale(h / 2))}
	})
	y, err := vec.Map(context.Background(), func(start []vec.Value) []vec.Value { return trapezoid.End(start, vec.Of(100)) }, []float64{1})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%.4f\n", y[0][0])
	// Output: 0.5000
}
