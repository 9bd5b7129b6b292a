package diff

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// branches returns the two values that n picks from, if it is a choice.
func branches(n *ir.Node) []*ir.Node {
	switch {
	case n.Op == ir.OpSelect:
		return n.Args[1:]
	case n.Op == ir.OpMin || n.Op == ir.OpMax:
		return n.Args
	case n.Op == ir.OpOr && n.Args[0].Op == ir.OpMin && n.Args[1].Op == ir.OpMin:
		return n.Args[0].Args // vec.Min, which joins the two orders to keep a NaN
	}
	return nil
}

// takesFirst returns the mask of the lanes where a choice takes its first branch.
func takesFirst(n *ir.Node) *ir.Node {
	from := branches(n)
	switch n.Op {
	case ir.OpSelect:
		return bare(n.Args[0])
	case ir.OpMin:
		return bare(from[0].Lt(from[1]))
	case ir.OpMax:
		return bare(from[1].Lt(from[0]))
	}
	return bare(from[0].Le(from[1]))
}

// operands returns the values that the derivative of n flows from, for any n but the
// variables and results of loops and the solutions of equations.
func operands(n *ir.Node) []*ir.Node {
	if from := branches(n); from != nil {
		return from
	}
	switch n.Op {
	case ir.OpRound, ir.OpFloor, ir.OpCeil, ir.OpTrunc, ir.OpLt, ir.OpLe, ir.OpEq, ir.OpNe:
		return nil
	case ir.OpTableAt, ir.OpArrayAt:
		return n.Args[:1]
	case ir.OpResult:
		return n.Args[0].Args[1:]
	case ir.OpFunc:
		if n.Aux.(*ir.Function).Draw {
			return nil
		}
	case ir.OpRule:
		var inputs []*ir.Node
		for i := 1; i < len(n.Args); i += 3 {
			inputs = append(inputs, n.Args[i])
		}
		return inputs
	}
	return n.Args
}

// partial returns the derivative of n with respect to operand i, for an n that is no
// choice and reads no array. Its fault is only that of the derivative itself.
func partial(n *ir.Node, i int) term {
	switch n.Op {
	case ir.OpResult:
		return termOf(invalid("a derivative is needed of a plain Go function: give it one with vec.Custom, or use vec.StopGradient"))
	case ir.OpRule:
		return termOf(after(bare(n.Args[2+3*i]), carrier(n.Args[3+3*i])))
	case ir.OpFunc:
		f := n.Aux.(*ir.Function)
		if f.Partial == nil {
			return termOf(invalid("there is no derivative of " + f.Name))
		}
		return termOf(bare(f.Partial(n, n.Args, i))).gatedIf(f == firstGates || f == eitherGates)
	}
	if p := primitivePartial(n, i); p != nil {
		return termOf(bare(p))
	}
	return termOf(invalid("there is no derivative of the operation " + n.Op.String()))
}

func primitivePartial(n *ir.Node, i int) *ir.Node {
	args := n.Args
	switch n.Op {
	case ir.OpGuard, ir.OpAdd:
		return one
	case ir.OpSub:
		return [2]*ir.Node{one, minusOne}[i]
	case ir.OpMul:
		return args[1-i]
	case ir.OpDiv:
		if i == 0 {
			return one.Div(args[1])
		}
		return n.Neg().Mul(one.Div(args[1]))
	case ir.OpSqrt:
		return ir.Const(0.5).Div(n)
	case ir.OpFMA:
		return [3]*ir.Node{args[1], args[0], one}[i]
	case ir.OpFMS:
		return [3]*ir.Node{args[1], args[0], minusOne}[i]
	case ir.OpFNMA:
		return [3]*ir.Node{args[1].Neg(), args[0].Neg(), one}[i]
	case ir.OpXor:
		if args[1].Op == ir.OpConst && args[1].Imm == 1<<63 {
			return minusOne
		}
	case ir.OpAnd:
		if args[1].Op == ir.OpConst && args[1].Imm == math.MaxInt64 {
			return ir.Select(args[0].Lt(zero), minusOne, one)
		}
	}
	return nil
}

func isElement(n *ir.Node) bool { return n.Op == ir.OpArrayAt || n.Op == ir.OpTableAt }

// loopOf returns the loop that n is a result of, or that holds the equations which n
// solves, or nil.
func loopOf(n *ir.Node) *ir.Node {
	switch {
	case isImplicit(n):
		return n.Args[1]
	case (n.Op == ir.OpResult || n.Op == ir.OpStack) && n.Args[0].Op == ir.OpLoop:
		return n.Args[0]
	}
	return nil
}

func isImplicit(n *ir.Node) bool { return n.Op == ir.OpRule && n.Aux == ir.RuleImplicit }
