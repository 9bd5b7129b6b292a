package plan

import (
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/trace"
)

// ages tells how new the randomness in a value is. A value that is computed anew at each
// step, but from no new draw, thins out just as a fixed parameter does.
type ages struct {
	*builder
	known map[*ir.Node]int
}

// noDraw is the age of a value that no draw has a part in.
const noDraw = -1

// newest returns the last op that makes a draw on which n depends. What a block hands
// on counts as drawn by the op that supplies it.
func (a ages) newest(n *ir.Node) int {
	op, ok := a.known[n]
	if ok {
		return op
	}
	if !n.Varying {
		return noDraw
	}
	op = noDraw
	switch aux := n.Aux.(type) {
	case *trace.Site:
		op = a.homes.Find(n).owner.op
	case *trace.Column:
		op = a.columns[a.homes.Find(n).column].def
	case *ir.Function:
		if aux.Draw {
			op = a.homes.Find(n).owner.op
		}
	}
	for _, arg := range n.Operands() {
		op = max(op, a.newest(arg))
	}
	a.known[n] = op
	return op
}

// staleCarries returns the elements of a scan's state that no draw in its body reaches,
// even by way of the other elements.
func (b *builder) staleCarries(block *Block) (stale []int) {
	fresh := make([]bool, len(block.Carry))
	for changed := true; changed; {
		a := ages{b, map[*ir.Node]int{}}
		for k, leaf := range block.Carry {
			if a.known[leaf] = noDraw; fresh[k] {
				a.known[leaf] = block.End
			}
		}
		changed, stale = false, nil
		for k := range block.Carry {
			if a.newest(block.Next[k]) <= block.Begin {
				stale = append(stale, k)
			} else if !fresh[k] {
				fresh[k], changed = true, true
			}
		}
	}
	return stale
}
