package ir

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// Ref names a value in a Program: its index in Values.
type Ref int32

// Program is a kernel in single-assignment form, ready for a back end.
//
// Setup runs once for each call. Body then runs for each group of lanes, in
// rising order; a back end picks the size of a group, and no result depends on it.
// Every value is scheduled in exactly one list, before its uses, except that an
// OpVar is in none: its loop or call defines it.
type Program struct {
	Values []Instr
	// Setup holds every constant and parameter, and what follows from them alone.
	Setup []Ref
	Body  []Ref

	// The number of slots of each kind that a caller must fill.
	Params, Inputs, Outputs, Arrays, Totals int
}

// Instr is one primitive.
type Instr struct {
	Op Op
	// Uniform reports that all the lanes of a group hold the same value.
	Uniform bool
	Slot    int
	Imm     uint64
	Args    []Ref
	// Results are the OpVar values that an OpCall sets.
	Results []Ref
	Loop    *LoopInfo
}

// LoopInfo describes an OpLoop:
//
//	Vars = First
//	while Vars[0] is set in any lane of the group { Body; Vars = Next }
//
// Each assignment is simultaneous. Vars may be read after the loop; the values in
// Body may not.
type LoopInfo struct {
	Vars, First, Next []Ref
	Body              []Ref
	// Rare marks a loop that is seldom entered and runs at most once.
	Rare bool
}

// AppendKey appends bytes that no other program gives.
func (p *Program) AppendKey(b []byte) []byte {
	lists := func(lists ...[]Ref) {
		for _, refs := range lists {
			b = binary.AppendUvarint(b, uint64(len(refs)))
			for _, r := range refs {
				b = binary.AppendUvarint(b, uint64(r))
			}
		}
	}
	lists(p.Setup, p.Body)
	for _, in := range p.Values {
		b = binary.AppendUvarint(binary.AppendUvarint(append(b, byte(in.Op)), uint64(in.Slot)), in.Imm)
		lists(in.Args, in.Results)
		if l := in.Loop; l != nil {
			lists(l.Vars, l.First, l.Next, l.Body)
		}
	}
	return b
}

// String lists the program.
func (p *Program) String() string {
	var b strings.Builder
	fmt.Fprintln(&b, "slots", p.Params, p.Inputs, p.Outputs, p.Arrays, p.Totals)
	p.list(&b, p.Setup, "")
	b.WriteString("lanes\n")
	p.list(&b, p.Body, "  ")
	return b.String()
}

func (p *Program) list(b *strings.Builder, refs []Ref, indent string) {
	for _, r := range refs {
		in := &p.Values[r]
		fmt.Fprintf(b, "%s%d = %s %v slot %d imm %#x", indent, r, in.Op, in.Args, in.Slot, in.Imm)
		if in.Results != nil {
			fmt.Fprint(b, " -> ", in.Results)
		}
		b.WriteByte('\n')
		if l := in.Loop; l != nil {
			fmt.Fprintln(b, indent+"  vars", l.Vars, "first", l.First, "next", l.Next, "rare", l.Rare)
			p.list(b, l.Body, indent+"  ")
		}
	}
}
