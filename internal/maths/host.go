package maths

import "github.com/mote/mote/internal/ir"

// Host returns f(x) for code outside kernels. Unlike package math, it gives the
// same bits on every processor; it takes about a microsecond.
func Host(f func(*ir.Node) *ir.Node, x float64) float64 {
	y, _ := f(ir.Const(x)).Float()
	return y
}
