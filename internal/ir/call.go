package ir

import (
	"errors"
	"slices"
)

// ErrFailed is what a Go function wraps to give up on one lane.
var ErrFailed = errors.New("the computation failed")

// GoFunc is a plain Go function as a node.
type GoFunc struct {
	Outputs int
	// Open returns a function that one goroutine may call for lane after lane.
	Open func() func(out, in []float64) error
}

// The status of a lane after a call.
const (
	CallOK     = 0
	CallError  = 1
	CallFailed = 2
)

// Call returns the outputs of f on args. The node's first argument is a mask, so
// that f never sees a lane with a fault, and its last result is the status.
func (f *GoFunc) Call(args []*Node) []*Node {
	fault := FaultOf(args...)
	sound := primitive(OpEq, 0, orZero(fault), zero)
	call := newNode(OpCall, uint64(f.Outputs+1), f, slices.Concat([]*Node{sound}, args)...)
	call.Varying, call.Heavy = true, true

	status := newNode(OpResult, uint64(f.Outputs), nil, call)
	status.Fault = fault
	checked := Require(status, status.Ne(Const(CallError)), Cause{Text: "a Go function went wrong", Func: f})
	checked = Require(checked, status.Ne(Const(CallFailed)), Cause{Text: "a Go function gave up", Failure: true})

	out := make([]*Node, f.Outputs)
	for k := range out {
		out[k] = newNode(OpResult, uint64(k), nil, call)
		out[k].Fault = checked.Fault
	}
	return out
}
