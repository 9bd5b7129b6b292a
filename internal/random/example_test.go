package random_test

import (
	"fmt"

	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
	"github.com/mote/mote/internal/random"
)

func Example() {
	p, err := ir.Compile(ir.Graph{Stores: []*ir.Node{random.Normal(ir.Bits(3), 1)}})
	if err != nil {
		panic(err)
	}
	k, err := portable.Backend{}.Compile(p)
	if err != nil {
		panic(err)
	}
	draws := make([]float64, kernel.Align)
	if err := k.Run(&kernel.Frame{Lanes: len(draws), Out: [][]float64{draws}}); err != nil {
		panic(err)
	}
	fmt.Println(draws[:3])
	// Output: [-0.1206812178639175 -1.3898977628518119 0.8588624710916263]
}
