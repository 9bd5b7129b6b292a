package maths_test

import (
	"fmt"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/maths"
)

// A function of constants is a constant, with the bits that a kernel would compute.
func Example() {
	fmt.Println(maths.Sin(ir.Const(1e22)).Float())
	fmt.Println(maths.Gamma(ir.Const(6)).Float())
	// Output:
	// -0.8522008497671888 true
	// 120 true
}
