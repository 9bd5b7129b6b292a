package ir

import (
	"fmt"
	"math"
)

// value is an instruction before scheduling. Besides the primitives it may be an
// OpResult (a variable, read after its loop or call) or an OpStack (its loop's
// completed array). The first argument of both is the loop or call.
type value struct {
	Instr
	in    *region // the loop that computes it; nil for none
	exact bool    // it must not be fused
	needs []Ref   // values that must be computed first, though it does not read them
}

// region is a loop while it is lowered.
type region struct {
	scope  *Scope
	parent *region
	vars   []Ref // by the Imm of their nodes
	mask   Ref   // the lanes still running, if masked
	masked bool
	loop   Ref
	// stacked holds the outputs, which are lowered only if their array is used.
	stacked []*Node
}

type valueKey struct {
	op    Op
	exact bool
	slot  int
	imm   uint64
	args  [3]Ref
}

// lowering turns a graph into a table of distinct values.
type lowering struct {
	values  []value
	byNode  map[*Node]Ref
	byKey   map[valueKey]Ref
	applied map[applicationKey]Ref
	regions map[*Scope]*region
	live    *Node
	exact   bool // inside the expansion of a Function
	err     error
}

func newLowering(live *Node) *lowering {
	if live == nil {
		live = True
	}
	l := &lowering{
		byNode: map[*Node]Ref{}, byKey: map[valueKey]Ref{}, applied: map[applicationKey]Ref{},
		regions: map[*Scope]*region{}, live: live,
	}
	l.constant(0) // what failed nodes lower to
	return l
}

func (l *lowering) append(v value) Ref {
	if len(l.values) == MaxValues {
		l.err = ErrTooLarge
	}
	l.values = append(l.values, v)
	return Ref(len(l.values) - 1)
}

func (l *lowering) constant(bits uint64) Ref { return l.pure(OpConst, 0, bits) }

// pure returns the one value for an operation that depends on nothing else.
func (l *lowering) pure(op Op, slot int, imm uint64, args ...Ref) Ref {
	if op.Elementwise() {
		if r, ok := l.simplify(op, imm, args); ok {
			return r
		}
	}
	key := valueKey{op: op, slot: slot, imm: imm, exact: l.exact && (op == OpMul || op == OpAdd || op == OpSub)}
	copy(key.args[:], args)
	if op.Commutes() && key.args[0] > key.args[1] {
		key.args[0], key.args[1] = key.args[1], key.args[0]
	}
	if r, ok := l.byKey[key]; ok {
		return r
	}
	v := value{Instr: Instr{Op: op, Slot: slot, Imm: imm, Args: args}, exact: key.exact}
	v.Uniform = op != OpLane && op != OpLoad && op != OpArrayAt
	for _, arg := range args {
		v.Uniform = v.Uniform && l.values[arg].Uniform
		v.in = inner(v.in, l.values[arg].in)
	}
	r := l.append(v)
	l.byKey[key] = r
	return r
}

func inner(a, b *region) *region {
	if a == nil || b != nil && b.scope.opened > a.scope.opened {
		return b
	}
	return a
}

// simplify applies the identities that hold for every bit pattern but NaN.
func (l *lowering) simplify(op Op, imm uint64, args []Ref) (Ref, bool) {
	var bits [3]uint64
	constants := 0
	for i, arg := range args {
		if v := &l.values[arg]; v.Op == OpConst {
			bits[i] = v.Imm
			constants++
		}
	}
	if constants == len(args) {
		return l.constant(fold(op, imm, bits)), true
	}
	is := func(i int, want uint64) bool { return l.values[args[i]].Op == OpConst && bits[i] == want }
	if op == OpSelect {
		switch {
		case is(0, 0):
			return args[2], true
		case is(0, math.MaxUint64) || args[1] == args[2]:
			return args[1], true
		case is(1, 0):
			return l.pure(OpAndNot, 0, 0, args[2], args[0]), true
		case is(1, math.MaxUint64):
			return l.pure(OpOr, 0, 0, args[2], args[0]), true
		case is(2, 0):
			return l.pure(OpAnd, 0, 0, args[1], args[0]), true
		}
	}
	if unit, ok := rightIdentity(op); ok {
		if is(1, unit) {
			return args[0], true
		}
		if op.Commutes() && is(0, unit) {
			return args[1], true
		}
	}
	return 0, false
}

func rightIdentity(op Op) (bits uint64, ok bool) {
	switch op {
	case OpMul, OpDiv:
		return math.Float64bits(1), true
	case OpSub, OpOr, OpXor, OpAndNot, OpIAdd, OpISub:
		return 0, true
	case OpAnd:
		return math.MaxUint64, true
	}
	return 0, false
}

func (l *lowering) nodes(nodes []*Node) []Ref {
	refs := make([]Ref, len(nodes))
	for i, n := range nodes {
		refs[i] = l.node(n)
	}
	return refs
}

func (l *lowering) node(n *Node) Ref {
	r, ok := l.byNode[n]
	if !ok && l.err == nil {
		r = l.lower(n)
		l.byNode[n] = r
	}
	return r
}

func (l *lowering) lower(n *Node) Ref {
	switch n.Op {
	case OpGuard, OpRule:
		return l.node(n.Args[0])
	case OpFunc:
		return l.function(n)
	case OpTableAt, OpArrayAt:
		return l.element(n)
	case OpVar:
		if in := l.regions[n.Aux.(*Scope)]; in != nil {
			return in.vars[n.Imm]
		}
		l.err = ErrLeaked
		return 0
	case OpLoop:
		return l.loop(n)
	case OpCall:
		return l.call(n)
	case OpResult:
		return l.result(n)
	case OpStack:
		return l.stack(n)
	case OpExtern:
		l.err = fmt.Errorf("ir: unbound %T", n.Aux)
		return 0
	}
	return l.pure(n.Op, int(n.Slot), n.Imm, l.nodes(n.Args)...)
}

// function expands each application once, since the loops in two expansions of
// it would not merge.
func (l *lowering) function(n *Node) Ref {
	key, args := applicationKey{f: n.Aux.(*Function)}, l.nodes(n.Args)
	mergeable := copy(key.args[:], args) == len(args)
	key.count = len(args)
	r, ok := l.applied[key]
	if !ok || !mergeable {
		was := l.exact
		l.exact = true
		r = l.node(key.f.Expand(n.Args))
		l.exact, l.applied[key] = was, r
	}
	return r
}

type applicationKey struct {
	f     *Function
	count int
	args  [4]Ref
}

func (l *lowering) element(n *Node) Ref {
	array, index := n.Args[0], l.node(n.Args[1])
	for array.Op == OpGuard {
		array = array.Args[0]
	}
	if array.Op != OpStack {
		return l.pure(n.Op, int(array.Slot), 0, index)
	}
	filled := l.node(array)
	return l.append(value{
		Instr: Instr{Op: OpArrayAt, Slot: int(array.Slot), Args: []Ref{index}},
		in:    inner(l.values[filled].in, l.values[index].in),
		needs: []Ref{filled},
	})
}
