package ir

import (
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

	// Models repeat one constant, such as a scale, in thousands of statements.
	lastFolded atomic.Pointer[folded]
}

type folded struct {
	args   []*Node
	result uint64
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
	if f.Draw || slices.ContainsFunc(args, func(n *Node) bool { return n.Op != OpConst }) {
		n := newNode(OpFunc, 0, f, args...)
		n.Varying = n.Varying || f.Draw
		return n
	}
	last := f.lastFolded.Load()
	if last == nil || !slices.EqualFunc(args, last.args, func(a, b *Node) bool { return a.Imm == b.Imm }) {
		last = &folded{}
		for _, arg := range args {
			last.args = append(last.args, Bits(arg.Imm))
		}
		last.result = f.Expand(last.args).Imm
		f.lastFolded.Store(last)
	}
	return Bits(last.result)
}
