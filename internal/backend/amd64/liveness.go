//go:build amd64

package amd64

import "slices"

// value is the life of a vreg, and where the emitter has it at present.
type value struct {
	def  int32 // the step that sets it, or -1 if it is in memory from the start
	last int32 // the last step that needs it, counting later iterations
	// Its uses that are still to come are uses[next:end].
	next, end int32
	home      operand
	reg       register
	hint      register // where a loop will want it
	housed    bool     // it has a home
	owner     bool     // its home is a spill slot that is free once it dies
	saved     bool     // its home holds it
	carried   bool     // it is a loop's variable, or the next value of one
	weight    int32    // zero, except while invariants are being counted
}

// eachUse visits every read of a vreg, in the order of the steps. loops are the
// regions that repeat the read, outermost first.
func (l *listing) eachUse(visit func(v vreg, pos int32, loops []*region)) {
	var loops []*region
	for i := range l.steps {
		s, pos := &l.steps[i], int32(i)
		for _, v := range s.args {
			if v != none {
				visit(v, pos, loops)
			}
		}
		if s.kind != stepBegin && s.kind != stepEnd {
			continue
		}
		g := l.regions[s.ref]
		for _, c := range g.carried {
			if s.kind == stepEnd {
				visit(c.next, pos, loops)
			}
			// A rare region reads its first values at its end, if it was skipped.
			if (s.kind == stepEnd) == (g.kind == regionRare) {
				visit(c.first, pos, loops)
			}
		}
		switch {
		case g.kind == regionRare:
		case s.kind == stepBegin:
			loops = append(loops, g)
		default:
			loops = loops[:len(loops)-1]
		}
	}
}

// findUses fills in the lives of the values and returns the steps that use them.
func (l *listing) findUses() []int32 {
	l.eachUse(func(v vreg, pos int32, loops []*region) {
		val := &l.values[v]
		val.end++
		if val.last >= pos {
			return
		}
		val.last = pos
		for _, g := range loops {
			if g.begin > val.def {
				val.last, g.outliving = g.end, append(g.outliving, v)
				break
			}
		}
	})
	var total int32
	for i := range l.values {
		val := &l.values[i]
		val.last = max(val.last, val.def)
		val.next, val.end, total = total, total, total+val.end
	}
	uses := make([]int32, total)
	l.eachUse(func(v vreg, pos int32, _ []*region) {
		uses[l.values[v].end] = pos
		l.values[v].end++
	})
	return uses
}

// pressure returns the most values of its own that the hot path of a loop has
// alive at once, with and without those that it carries.
func (l *listing) pressure(g *region) (all, temporaries int) {
	changes := make([]struct{ all, temporaries int32 }, g.end-g.begin+1)
	for v := g.firstLocal; v < g.endLocal; v++ {
		val := &l.values[v]
		if val.def < 0 || l.steps[val.def].cold > l.steps[g.begin].cold {
			continue
		}
		born, dies := &changes[val.def-g.begin], &changes[val.last-g.begin]
		born.all++
		dies.all--
		if !val.carried {
			born.temporaries++
			dies.temporaries--
		}
	}
	var a, t int
	for _, change := range changes {
		a, t = a+int(change.all), t+int(change.temporaries)
		all, temporaries = max(all, a), max(temporaries, t)
	}
	return all, temporaries
}

// invariants returns up to n of the values from outside a loop that its hot path
// reads most often.
func (l *listing) invariants(g *region, n int) []vreg {
	if n <= 0 {
		return nil
	}
	var found []vreg
	for i := g.begin; i < g.end; i++ {
		s := &l.steps[i]
		for _, v := range s.args {
			if val := &l.values[v]; v != none && val.def < g.begin && s.cold == l.steps[g.begin].cold {
				if val.weight++; val.weight == 1 {
					found = append(found, v)
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b vreg) int { return int(l.values[b].weight - l.values[a].weight) })
	for _, v := range found {
		l.values[v].weight = 0
	}
	return found[:min(n, len(found))]
}
