package ir

import (
	"errors"
	"fmt"
)

// MaxValues bounds the primitives in one program.
const MaxValues = 1 << 20

// Errors from Compile.
var (
	ErrTooLarge = fmt.Errorf("the computation has more than %d operations: write long repeats as a loop", MaxValues)
	ErrLeaked   = errors.New("a Value is used outside the loop that made it")
)

// Graph is what one kernel computes. It holds no OpExtern.
type Graph struct {
	// Live masks the lanes that matter; nil means all. The others call no Go
	// function and skip masked loops, so what they store is arbitrary.
	Live *Node
	// Stores go to the output columns, in order.
	Stores []*Node
	// Sums, and then Peaks, go to the totals, in order.
	Sums, Peaks []*Node
	// Stacks are OpStack nodes to fill even if nothing reads them.
	Stacks []*Node
}

// Compile lowers g to primitives. On the way it merges common subexpressions,
// folds constants, drops dead code, fuses multiplies into adds, and hoists what
// is the same in every lane or iteration.
func Compile(g Graph) (*Program, error) {
	l := newLowering(g.Live)
	var roots []Ref
	sink := func(op Op, slot int, n *Node) {
		roots = append(roots, l.append(value{Instr: Instr{Op: op, Slot: slot, Args: []Ref{l.node(n)}}}))
	}
	for i, n := range g.Stores {
		sink(OpStore, i, n)
	}
	for i, n := range g.Sums {
		sink(OpSum, i, n)
	}
	for i, n := range g.Peaks {
		sink(OpPeak, len(g.Sums)+i, n)
	}
	for _, n := range g.Stacks {
		roots = append(roots, l.node(n))
	}
	for _, r := range roots {
		if l.values[r].in != nil || l.values[l.values[r].Args[0]].in != nil {
			l.err = ErrLeaked
		}
	}
	if l.err != nil {
		return nil, l.err
	}
	uses := countUses(l.values, roots)
	fuse(l.values, uses)
	return schedule(l.values, uses, roots), nil
}
