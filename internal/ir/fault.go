package ir

import "slices"

// Cause is a reason for a lane's value to be unsound. As an Extern, its value
// is a positive code. A fault is the largest code among a value's causes, or
// zero, so the graph's owner numbers causes downwards in the order that it meets
// them, and the first thing to go wrong is the one reported.
type Cause struct {
	Text string
	// Failure marks a computation that gave up, which costs the lane its
	// weight. Any other cause is a mistake in the program or its data.
	Failure bool
	// Func is the Go function whose error this is, if any.
	Func *GoFunc
}

func (*Cause) extern() {}

// Require returns x, with a fault in the lanes where ok is not set.
func Require(x, ok *Node, cause Cause) *Node {
	fault := FaultOf(x, ok)
	if ok.Op != OpConst || ok.Imm == 0 {
		kept := cause
		fault = mergeFaults(fault, pick(ok, zero, NewExtern(&kept, false, nil)))
	}
	return WithFault(x, fault)
}

// WithFault returns x with its fault replaced.
func WithFault(x, fault *Node) *Node {
	if fault == zero {
		fault = nil
	}
	if x.Fault == fault {
		return x
	}
	var n *Node
	if x.Op == OpConst {
		n = Bits(x.Imm)
	} else {
		n = newNode(OpGuard, 0, nil, x)
	}
	n.Fault = fault
	return n
}

// FaultOf returns the combined fault of the nodes, or nil if they have none.
func FaultOf(nodes ...*Node) *Node {
	var fault *Node
	for _, n := range nodes {
		fault = mergeFaults(fault, n.Fault)
	}
	return fault
}

func mergeFaults(a, b *Node) *Node {
	switch {
	case b == nil || b == zero || covers(a, b):
		return a
	case a == nil || a == zero || covers(b, a):
		return b
	}
	return newNode(OpMax, 0, nil, a, b)
}

// covers reports whether the fault a plainly includes b.
func covers(a, b *Node) bool {
	return a == b || a != nil && a.Op == OpMax && slices.Contains(a.Args, b)
}

func orZero(n *Node) *Node {
	if n == nil {
		return zero
	}
	return n
}
