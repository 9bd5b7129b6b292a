package plan

import (
	"slices"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/ir"
)

// Noise is a draw that its step has no use for the twin of. Except under Replay, the
// kernel reads it from a column, after all its others; see lanes.Noise.
type Noise struct {
	Source *backend.Source
	// Key is the draw's key among the step's Uniforms, and Number its number.
	Key    int
	Number uint64

	node *ir.Node
}

// loneDraws finds the draws of d, outside loops, whose twins it does not make.
func loneDraws(d *draft) (lone []Noise) {
	type identity struct {
		f      *ir.Function
		key    *ir.Node
		number uint64
	}
	made := map[identity]bool{}
	for _, n := range d.draws {
		made[identity{n.Aux.(*ir.Function), n.Args[0], n.Args[1].Imm}] = true
	}
	for _, n := range d.draws {
		f, key, number := n.Aux.(*ir.Function), slices.Index(d.uniforms, n.Args[0]), n.Args[1].Imm
		if len(n.Args) > 2 || key < 0 || made[identity{f, n.Args[0], number ^ 1}] {
			continue
		}
		source := backend.NewSource(func() ir.Graph {
			return ir.Graph{Stores: []*ir.Node{f.Of(ir.Param(0), ir.Bits(0)), f.Of(ir.Param(0), ir.Bits(1))}}
		})
		lone = append(lone, Noise{source, key, number, n})
	}
	return lone
}
