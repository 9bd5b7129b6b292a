package ir

import (
	"math"
	"sync/atomic"
)

// MaxDepth bounds the Depth of a node that is compiled, since passes recurse on it.
const MaxDepth = 1 << 18

// Node is one immutable value in an expression graph.
type Node struct {
	Op Op
	// Varying reports that lanes may differ in this value.
	Varying bool
	// Heavy reports that a loop or a Go call lies behind this value.
	Heavy bool
	// Depth is the length of the longest chain of arguments.
	Depth int32
	Slot  int32
	claim atomic.Uint32 // see Notes
	Imm   uint64
	Args  []*Node
	// Aux is the *Function, *Loop, *GoFunc, *Scope or Extern behind the node.
	Aux any
	// Fault is the lane's status, or nil if it is always sound; see Require.
	Fault *Node

	free     *scopeList
	lastDraw uint64 // the tick of the newest draw below this node
	lastMark uint64 // the tick of the newest Mark or supplied column below this node
}

var zero = Bits(0)

// The constant masks.
var (
	True  = Bits(math.MaxUint64)
	False = Bits(0)
)

// Const returns the constant x.
func Const(x float64) *Node { return Bits(math.Float64bits(x)) }

// Bits returns the constant with the given bits.
func Bits(bits uint64) *Node { return &Node{Op: OpConst, Imm: bits} }

// Param returns the kernel's parameter in the given slot.
func Param(slot int) *Node { return &Node{Op: OpParam, Slot: int32(slot)} }

// Load returns the kernel's input column in the given slot.
func Load(slot int) *Node { return &Node{Op: OpLoad, Slot: int32(slot), Varying: true} }

// Lane returns the index of each lane, as an integer.
func Lane() *Node { return &Node{Op: OpLane, Varying: true} }

// Float returns the value of a constant, and whether n is one.
func (n *Node) Float() (float64, bool) { return math.Float64frombits(n.Imm), n.Op == OpConst }

// newNode returns a node that inherits what its arguments depend on, but not
// their faults. It does no folding.
func newNode(op Op, imm uint64, aux any, args ...*Node) *Node {
	whole := &struct { // one allocation, and constants need no room for arguments
		Node
		args [3]*Node
	}{Node: Node{Op: op, Imm: imm, Aux: aux}}
	n := &whole.Node
	n.Args = append(whole.args[:0], args...)
	for _, arg := range args {
		n.Varying = n.Varying || arg.Varying
		n.Heavy = n.Heavy || arg.Heavy
		n.Depth = max(n.Depth, min(arg.Depth, MaxDepth)+1)
		n.free = n.free.union(arg.free)
		n.lastDraw = max(n.lastDraw, arg.lastDraw)
		n.lastMark = max(n.lastMark, arg.lastMark)
	}
	return n
}

// primitive returns an element-wise node with no fault, folded if it can be.
// It leaves x*1 and its like to Compile, so that the shape of a graph does not
// depend on the values of its constants.
func primitive(op Op, imm uint64, args ...*Node) *Node {
	var in [3]uint64
	for i, arg := range args {
		if arg.Op != OpConst {
			return newNode(op, imm, nil, args...)
		}
		in[i] = arg.Imm
	}
	return folded(op, fold(op, imm, in))
}

// Fold returns the constant op(a, b).
func Fold(op Op, a, b float64) *Node {
	return folded(op, fold(op, 0, [3]uint64{math.Float64bits(a), math.Float64bits(b)}))
}

func folded(op Op, bits uint64) *Node {
	switch {
	case op < OpLt || op > OpNe:
		return Bits(bits)
	case bits == 0: // models check constant parameters in every statement
		return False
	}
	return True
}

func fold(op Op, imm uint64, in [3]uint64) uint64 {
	v := [4]float64{0, math.Float64frombits(in[0]), math.Float64frombits(in[1]), math.Float64frombits(in[2])}
	Apply(op, imm, v[:1], v[1:], v[2:], v[3:])
	return math.Float64bits(v[0])
}

// New returns the element-wise op of args, with the faults of them all.
func New(op Op, imm uint64, args ...*Node) *Node {
	if op == OpSelect {
		return Select(args[0], args[1], args[2])
	}
	n := primitive(op, imm, args...)
	if n.Op == OpConst {
		return WithFault(n, FaultOf(args...))
	}
	n.Fault = FaultOf(args...)
	return n
}
