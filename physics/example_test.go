package physics_test

import (
	"context"
	"fmt"

	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

func Example() {
	// Two probes leave the origin, and a fixed planet bends their paths.
	flyBy := func(velocity []vec.Value) []vec.Value {
		probe := physics.Body{Position: vec.Vector(0, 0), Velocity: velocity}
		planet := physics.Body{Position: vec.Vector(5, 3), GM: vec.Of(30)}
		return physics.Leapfrog([]physics.Body{probe, planet}, 0.02, 299, 0.5).End()[0].Position
	}
	end, err := vec.Map(context.Background(), flyBy, []float64{-1.2, 2}, []float64{-0.1, 1})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("x = %.2f, y = %.2f\n", end[0], end[1])
	// Output: x = [7.83 11.21], y = [0.84 10.84]
}
