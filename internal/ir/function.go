package ir

import (
	"math"
	"slices"
	"sync/atomic"
)

// Function is an operation that stays one node in a graph and becomes primitives
// only when compiled. Its expansion is compiled exactly as written, with no
// fusion into multiply-add, so it may rely on how each step rounds.
type Function struct {
	// Name identifies the function: no two may share one.
	Name string
	// Expand builds the result from primitives and other functions.
	Expand func(args []*Node) *Node
	// Draw marks a random draw. Each loop whose body makes the draw appends its
	// index to the arguments, so that every iteration draws afresh.
	Draw bool
	// Partial returns the derivative of y, the function of args, with respect to
	// argument i. It is nil for a function that has none.
	Partial func(y *Node, args []*Node, i int) *Node

	// scalar is the function of parameters, which folds it on constants.
	scalar atomic.Pointer[Program]
}

// Of returns f applied to args.
func (f *Function) Of(args ...*Node) *Node {
	n := f.node(args)
	if f.Draw {
		n.lastDraw = clock.Add(1)
		n.Imm = n.lastDraw
	}
	n.Fault = FaultOf(args...)
	return n
}

func (f *Function) node(args []*Node) *Node {
	if f.Draw || slices.ContainsFunc(args, isVariable) {
		n := newNode(OpFunc, 0, f, args...)
		n.Varying = n.Varying || f.Draw
		return n
	}
	return Bits(f.fold(args))
}

func isVariable(n *Node) bool { return n.Op != OpConst }

// fold runs the function's primitives on one lane. On parameters it has no branch.
func (f *Function) fold(args []*Node) uint64 {
	p := f.scalar.Load()
	if p == nil {
		params := make([]*Node, len(args))
		for i := range params {
			params[i] = Param(i)
		}
		var err error
		if p, err = Compile(Graph{Stores: []*Node{f.node(params)}}); err != nil || len(p.Body) != 1 {
			panic("ir: " + f.Name + " does not expand to straight-line code")
		}
		f.scalar.Store(p)
	}
	values := make([]float64, 0, 256)
	for _, in := range p.Values[:p.Body[0]] {
		switch r := len(values); in.Op {
		case OpConst:
			values = append(values, math.Float64frombits(in.Imm))
		case OpParam:
			values = append(values, math.Float64frombits(args[in.Slot].Imm))
		default:
			values = append(values, 0)
			last := len(in.Args) - 1
			Apply(in.Op, in.Imm, values[r:], values[in.Args[0]:], values[in.Args[min(1, last)]:], values[in.Args[last]:])
		}
	}
	return math.Float64bits(values[p.Values[p.Body[0]].Args[0]])
}
