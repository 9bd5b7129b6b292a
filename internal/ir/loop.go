package ir

import "slices"

// MaxIterations bounds the count of a loop, so that an index fits 31 bits.
const MaxIterations = 1<<31 - 1

// Loop describes an OpLoop node. The node's arguments are the count, the first
// values of the variables, their next values, and the stacked outputs.
type Loop struct {
	Scope *Scope
	Vars  int
	// Masked means that variable 0 is a mask, and a lane stops once it is clear.
	Masked bool
	// Rare marks a masked loop of one iteration that lanes seldom enter.
	Rare bool
}

// Split returns the parts of a loop node's arguments.
func (l *Loop) Split(args []*Node) (count *Node, first, next, stacked []*Node) {
	return args[0], args[1 : 1+l.Vars], args[1+l.Vars : 1+2*l.Vars], args[1+2*l.Vars:]
}

// Body builds one iteration from the index, a float, and the variables. It
// returns as many next values as there are variables, and any outputs to stack.
type Body func(index *Node, vars []*Node) (next, stacked []*Node)

// Repeat runs body count times and returns the last values of the variables and
// an array for each stacked output. The count may differ between lanes if
// nothing is stacked.
func Repeat(count *Node, first []*Node, body Body) (last []*Node, stacks []Array) {
	return newLoop(&Loop{}, count, first, body)
}

// While is Repeat for lanes that stop early: first[0] is a mask, and a lane's
// variables keep their values once it is clear. Body must stack nothing.
func While(limit *Node, first []*Node, body Body) []*Node {
	last, _ := newLoop(&Loop{Masked: true}, limit, first, body)
	return last
}

// Run is [While] if masked and otherwise [Repeat]. A masked loop may stack outputs
// here if its count is Fixed; the rows after a lane has stopped are arbitrary.
func Run(masked bool, count *Node, first []*Node, body Body) (last []*Node, stacks []Array) {
	return newLoop(&Loop{Masked: masked}, count, first, body)
}

// Rare returns vars, replaced by f(vars) in the lanes where mask is set. It skips
// the part of f that depends on vars unless some lane nearby needs it.
func Rare(mask *Node, vars []*Node, f func(vars []*Node) []*Node) []*Node {
	if mask.Op == OpConst && mask.Imm == 0 {
		return vars
	}
	if mask.Fixed() { // once for each call costs less than a branch for each group
		out := slices.Clone(f(vars))
		for i := range out {
			out[i] = Select(mask, out[i], vars[i])
		}
		return out
	}
	last, _ := newLoop(&Loop{Masked: true, Rare: true}, Const(1), slices.Concat([]*Node{mask}, vars),
		func(_ *Node, vars []*Node) (next, stacked []*Node) {
			return slices.Concat([]*Node{False}, f(vars[1:])), nil
		})
	return last[1:]
}

// indexVar is the Imm of the OpVar node for a loop's index; variable k has k+1.
const indexVar = 0

func newLoop(l *Loop, count *Node, first []*Node, body Body) (last []*Node, stacks []Array) {
	index, vars := l.open(len(first))
	next, stacked := body(index, vars)

	// The first fault in any iteration marks every result, by way of one more
	// variable. Later iterations run on nonsense, so their faults mean nothing.
	fault := mergeFaults(count.Fault, FaultOf(first...))
	inner := mergeFaults(FaultOf(next...), FaultOf(stacked...))
	sound := True
	if inner != nil {
		status := l.variable(len(vars) + 1)
		sound = status.Eq(zero)
		next = append(slices.Clip(next), pick(sound, inner, status))
		first = append(slices.Clip(first), orZero(fault))
	}
	l.Vars = len(first)
	inside, sampled := bindIteration(l.Scope, index, sound, slices.Concat(next, stacked))
	loop := l.node(slices.Concat([]*Node{count}, first, inside))
	if inner != nil {
		fault = newNode(OpResult, uint64(len(vars)), nil, loop)
	}

	if sampled {
		fault = Require(zero, False, Cause{Text: "a site is sampled inside a vec loop: use Model.Scan"}).Fault
	}

	for k := range vars {
		result := newNode(OpResult, uint64(k), nil, loop)
		result.Fault = fault
		last = append(last, result)
	}
	for k := range stacked {
		stack := newNode(OpStack, uint64(k), nil, loop)
		stack.Fault = fault
		stacks = append(stacks, NewArray(stack, count))
	}
	return last, stacks
}

// open gives l a new scope, and returns its index and n variables.
func (l *Loop) open(n int) (index *Node, vars []*Node) {
	l.Scope = NewScope()
	l.Scope.loop = true
	vars = make([]*Node, n)
	for k := range vars {
		vars[k] = l.variable(k + 1)
	}
	return l.variable(indexVar), vars
}

func (l *Loop) variable(imm int) *Node {
	return &Node{Op: OpVar, Imm: uint64(imm), Aux: l.Scope, Varying: imm != indexVar, free: &l.Scope.alone}
}

func (l *Loop) node(args []*Node) *Node {
	n := newNode(OpLoop, 0, l, args...)
	n.Varying, n.Heavy = true, true
	n.free = n.free.without(l.Scope)
	return n
}

// bindIteration folds index into the draws that were made inside scope, limits the
// Go calls there to the lanes that are still sound, and reports whether a site was
// made there.
func bindIteration(scope *Scope, index, sound *Node, roots []*Node) (out []*Node, sampled bool) {
	var r *Rewriter
	r = NewRewriter(func(n *Node) *Node {
		switch {
		case n.Depth > MaxDepth: // never compiled
			return n
		case n.lastDraw < scope.opened && (sound == True || !n.Heavy || !n.Within(scope)):
			return n
		case n.Op == OpCall:
			args := r.All(n.Args)
			args[0] = primitive(OpAnd, 0, args[0], sound)
			return n.With(args)
		case n.Op == OpFunc && n.Imm > scope.opened:
			return n.With(append(r.All(n.Args), index))
		case n.Op == OpExtern:
			sampled = true
		}
		return nil
	})
	return r.All(roots), sampled
}

// Count returns n where it can be the count of a loop, and elsewhere 0 with a fault.
func Count(n *Node) *Node {
	ok := zero.Le(n).And(n.Le(Const(MaxIterations))).And(n.Floor().Eq(n))
	return Require(Select(ok, n, zero), ok, Cause{Text: "a count is not a whole number from 0 to 2^31-1"})
}
