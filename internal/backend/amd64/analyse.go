//go:build amd64

package amd64

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// facts is what instruction selection needs to know about a value.
type facts struct {
	uses int32
	list int32 // which list computes it
	seen int32 // the clock at its definition or latest use
	// mask means that each lane is certainly all ones or all zeros.
	mask bool
	// absorbed means that its only user computes it on the way.
	absorbed bool
	// absorbs is one more than the index of its absorbed argument.
	absorbs uint8
}

// analysis is a program, with facts about its values, for an instruction set.
type analysis struct {
	isa
	program *ir.Program
	facts   []facts
	lists   int32
	clock   int32 // counts the values that farReads has passed
}

func analyse(set isa, p *ir.Program) *analysis {
	a := &analysis{isa: set, program: p, facts: make([]facts, len(p.Values))}
	a.visit(p.Setup)
	a.visit(p.Body)
	if set.evex {
		a.absorb(p.Setup)
		a.absorb(p.Body)
	}
	return a
}

func (a *analysis) visit(refs []ir.Ref) {
	a.lists++
	list := a.lists
	for _, r := range refs {
		in := &a.program.Values[r]
		a.facts[r].list, a.facts[r].mask = list, a.isMask(in)
		a.use(in.Args)
		if l := in.Loop; l != nil {
			a.facts[l.Vars[0]].mask = true
			a.use(l.First)
			a.visit(l.Body)
			a.use(l.Next)
		}
	}
}

func (a *analysis) use(refs []ir.Ref) {
	for _, r := range refs {
		a.facts[r].uses++
	}
}

func (a *analysis) isMask(in *ir.Instr) bool {
	if !isLogic(in.Op) && in.Op != ir.OpSelect {
		return isComparison(in.Op) || in.Op == ir.OpConst && (in.Imm == 0 || in.Imm == math.MaxUint64)
	}
	for _, arg := range in.Args {
		if !a.facts[arg].mask {
			return false
		}
	}
	return true
}

// absorb finds the pairs that AVX-512 does at once: two bitwise operations are one
// vpternlogq, and a comparison for a select can stay in a mask register.
func (a *analysis) absorb(refs []ir.Ref) {
	for _, r := range refs {
		in := &a.program.Values[r]
		if in.Loop != nil {
			a.absorb(in.Loop.Body)
		}
		for i, arg := range in.Args {
			inner, f := &a.program.Values[arg], &a.facts[arg]
			pair := isLogic(in.Op) && isLogic(inner.Op) || in.Op == ir.OpSelect && i == 0 && isComparison(inner.Op)
			if pair && f.uses == 1 && f.absorbs == 0 && f.list == a.facts[r].list && inner.Uniform == in.Uniform {
				f.absorbed, a.facts[r].absorbs = true, uint8(i+1)
				break
			}
		}
	}
}

func isLogic(op ir.Op) bool {
	return op == ir.OpAnd || op == ir.OpOr || op == ir.OpXor || op == ir.OpAndNot
}

func isComparison(op ir.Op) bool {
	return op == ir.OpLt || op == ir.OpLe || op == ir.OpEq || op == ir.OpNe
}
