package ir

// scheduler orders the live values depth first, which keeps few of them alive
// at once, and puts each in the list of the loop that computes it.
type scheduler struct {
	values  []value
	uses    []int32
	placed  []Ref // one more than the value's Ref in the program
	bodies  map[Ref][]Ref
	program *Program
}

func schedule(values []value, uses []int32, roots []Ref) *Program {
	s := &scheduler{values, uses, make([]Ref, len(values)), map[Ref][]Ref{}, &Program{}}
	s.all(roots)
	return s.program
}

func (s *scheduler) all(refs []Ref) []Ref {
	var out []Ref
	for _, r := range refs {
		out = append(out, s.visit(r))
	}
	return out
}

func (s *scheduler) visit(r Ref) Ref {
	if s.placed[r] == 0 {
		s.placed[r] = s.place(r) + 1
	}
	return s.placed[r] - 1
}

func (s *scheduler) place(r Ref) Ref {
	v, p := &s.values[r], s.program
	if v.Op == OpVar {
		p.Values = append(p.Values, Instr{Op: OpVar, Uniform: v.Uniform})
		return Ref(len(p.Values) - 1)
	}
	in := v.Instr
	in.Args, in.Results = s.all(v.Args), s.all(v.Results)
	if v.Op == OpResult || v.Op == OpStack {
		return in.Args[len(in.Args)-1]
	}
	if v.Op == OpLoop {
		in.Loop = s.loop(r)
	}
	s.all(v.needs)

	out := Ref(len(p.Values))
	p.Values = append(p.Values, in)
	p.count(&in)
	switch {
	case v.in != nil:
		s.bodies[v.in.loop] = append(s.bodies[v.in.loop], out)
	case v.Uniform:
		p.Setup = append(p.Setup, out)
	default:
		p.Body = append(p.Body, out)
	}
	return out
}

func (s *scheduler) loop(r Ref) *LoopInfo {
	old := s.values[r].Loop
	loop := &LoopInfo{Rare: old.Rare}
	for k, variable := range old.Vars {
		if s.uses[variable] > 0 {
			loop.Vars = append(loop.Vars, s.visit(variable))
			loop.First = append(loop.First, s.visit(old.First[k]))
		}
	}
	s.all(s.values[r].needs)
	for k, variable := range old.Vars {
		if s.uses[variable] > 0 {
			loop.Next = append(loop.Next, s.visit(old.Next[k]))
		}
	}
	loop.Body = s.bodies[r]
	return loop
}

// count widens the program's slots to hold the one that in uses.
func (p *Program) count(in *Instr) {
	var slots *int
	switch in.Op {
	case OpParam:
		slots = &p.Params
	case OpLoad:
		slots = &p.Inputs
	case OpStore:
		slots = &p.Outputs
	case OpSum, OpPeak:
		slots = &p.Totals
	case OpTableAt, OpArrayAt, OpArraySet:
		slots = &p.Arrays
	default:
		return
	}
	*slots = max(*slots, in.Slot+1)
}
