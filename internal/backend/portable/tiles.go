package portable

import "github.com/mote/mote/internal/ir"

// assignTiles gives each value a tile of scratch memory and returns how many
// there are. A value that is read only in its own list gives its tile up after
// its last use, which keeps the working set in the first-level cache.
func assignTiles(p *ir.Program) (tileOf []int, tiles int) {
	const pinned = -1
	listOf, lastUse := make([]int, len(p.Values)), make([]ir.Ref, len(p.Values))
	lists := [][]ir.Ref{p.Setup, p.Body}
	for i := 0; i < len(lists); i++ {
		for _, r := range lists[i] {
			listOf[r] = i + 1
			in := &p.Values[r]
			for _, arg := range in.Args {
				if listOf[arg] != i+1 || lastUse[arg] == pinned {
					lastUse[arg] = pinned
				} else {
					lastUse[arg] = r
				}
			}
			if l := in.Loop; l != nil {
				lists = append(lists, l.Body)
				for k := range l.Vars {
					lastUse[l.First[k]], lastUse[l.Next[k]] = pinned, pinned
				}
			}
		}
	}

	tileOf = make([]int, len(p.Values))
	for r, in := range p.Values {
		if in.Op == ir.OpVar {
			tileOf[r] = tiles
			tiles++
		}
	}
	for _, list := range lists {
		var free []int
		for _, r := range list {
			in := &p.Values[r]
			switch {
			case in.Loop != nil:
				tileOf[r] = tiles
				tiles += len(in.Loop.Vars)
			case len(free) > 0:
				tileOf[r], free = free[len(free)-1], free[:len(free)-1]
			default:
				tileOf[r] = tiles
				tiles++
			}
			for _, arg := range in.Args {
				if lastUse[arg] == r {
					lastUse[arg] = pinned
					free = append(free, tileOf[arg])
				}
			}
		}
	}
	return tileOf, tiles
}
