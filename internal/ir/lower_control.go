package ir

import "math"

// place returns the loop that computes n, or nil.
func (l *lowering) place(n *Node) *region {
	s := n.Scope()
	if s == nil || !s.loop {
		return nil
	}
	in := l.regions[s]
	if in == nil {
		l.err = ErrLeaked
	}
	return in
}

// running returns the mask of the lanes that matter inside a loop.
func (l *lowering) running(in *region) Ref {
	for ; in != nil; in = in.parent {
		if in.masked {
			return in.mask
		}
	}
	return l.node(l.live)
}

// loop lowers n to the one form that back ends know. Variable 0 says whether to
// go on and variable 1 is the index; the node's own variables follow.
func (l *lowering) loop(n *Node) Ref {
	spec := n.Aux.(*Loop)
	countNode, firstNodes, nextNodes, stacked := spec.Split(n.Args)
	count, first := l.node(countNode), l.nodes(firstNodes)
	in := &region{scope: spec.Scope, parent: l.place(n), stacked: stacked}
	if l.regions[spec.Scope] != nil {
		l.err = ErrLeaked
	}
	if l.err != nil {
		return 0
	}
	l.regions[spec.Scope] = in
	in.masked = spec.Masked || !l.values[count].Uniform

	start := l.pure(OpLt, 0, 0, l.constant(0), count)
	if spec.Masked {
		start = l.pure(OpAnd, 0, 0, start, first[0])
	}
	if in.masked && !spec.Rare {
		start = l.pure(OpAnd, 0, 0, start, l.running(in.parent))
	}
	info := &LoopInfo{Rare: spec.Rare, First: append([]Ref{start, l.constant(0)}, first...)}
	in.loop = l.append(value{Instr: Instr{Op: OpLoop, Loop: info}, in: in.parent})
	for k := range info.First {
		uniform := k == 1 || k == 0 && !in.masked
		v := value{Instr: Instr{Op: OpVar, Uniform: uniform, Slot: k, Args: []Ref{in.loop}}, in: in}
		info.Vars = append(info.Vars, l.append(v))
	}
	in.mask, in.vars = info.Vars[0], info.Vars[1:]

	next := l.nodes(nextNodes)
	index := l.pure(OpAdd, 0, 0, in.vars[indexVar], l.constant(math.Float64bits(1)))
	again := l.pure(OpLt, 0, 0, index, count)
	if spec.Masked {
		again = l.pure(OpAnd, 0, 0, again, next[0])
	}
	if in.masked {
		again = l.pure(OpAnd, 0, 0, again, in.mask)
		for k := range next {
			next[k] = l.pure(OpSelect, 0, 0, in.mask, next[k], in.vars[k+1])
		}
	}
	if spec.Rare {
		again = l.constant(0)
	}
	info.Next = append([]Ref{again, index}, next...)
	return in.loop
}

func (l *lowering) call(n *Node) Ref {
	args, in := l.nodes(n.Args), l.place(n)
	args[0] = l.pure(OpAnd, 0, 0, args[0], l.running(in))
	call := l.append(value{Instr: Instr{Op: OpCall, Slot: int(n.Slot), Args: args}, in: in})
	for range n.Imm {
		result := l.append(value{Instr: Instr{Op: OpVar}, in: in})
		l.values[call].Results = append(l.values[call].Results, result)
	}
	return call
}

func (l *lowering) result(n *Node) Ref {
	source := l.node(n.Args[0])
	if l.err != nil {
		return 0
	}
	v := l.values[source]
	variables := v.Results
	if v.Op == OpLoop {
		variables = v.Loop.Vars[2:]
	}
	return l.append(value{Instr: Instr{Op: OpResult, Args: []Ref{source, variables[n.Imm]}}, in: v.in})
}

// stack adds the store of one output to the body of its loop.
func (l *lowering) stack(n *Node) Ref {
	loop := l.node(n.Args[0])
	if l.err != nil {
		return 0
	}
	in := l.regions[n.Args[0].Aux.(*Loop).Scope]
	row := l.pure(OpAdd, 0, 0, in.vars[indexVar], l.constant(math.Float64bits(0x1.8p52)))
	set := l.append(value{Instr: Instr{Op: OpArraySet, Slot: int(n.Slot), Args: []Ref{row, l.node(in.stacked[n.Imm])}}, in: in})
	l.values[loop].needs = append(l.values[loop].needs, set)
	return l.append(value{Instr: Instr{Op: OpStack, Args: []Ref{loop}}, in: in.parent})
}
