package ir

// Array is the underlying type of vec.Array: a sequence whose length does not
// show in the size of a program.
type Array struct {
	_          [0]func()
	node, size *Node
}

// NewArray returns the array that node stands for, with size elements. Each lane
// has its own elements if node is varying.
func NewArray(node, size *Node) Array { return Array{node: node, size: size} }

// NewTable returns an array of data, which it keeps.
func NewTable(data []float64) Array {
	return NewArray(NewExtern(&Table{Data: data}, false, nil), Const(float64(len(data))))
}

// Node returns the node that stands for the whole array.
func (a Array) Node() *Node {
	if a.node == nil {
		return NewTable(nil).node
	}
	return a.node
}

// Len returns the number of elements.
func (a Array) Len() *Node { return orZero(a.size) }

// Fixed reports whether n is known to the host before a kernel runs, as the
// length of an array must be.
func (n *Node) Fixed() bool { return !n.Varying && (n.free == nil || !n.free.scope.loop) }

// At returns element i, or a fault where there is none.
func (a Array) At(i *Node) *Node {
	ok := zero.Le(i).And(i.Lt(a.Len())).And(i.Floor().Eq(i))
	return Require(Element(a.Node(), i.Int()), ok, Cause{Text: "an index is not a whole number within its array"})
}

// Element returns the element of an array node at an integer index, unchecked.
func Element(array, index *Node) *Node {
	op := OpTableAt
	if array.Varying {
		op = OpArrayAt
	}
	n := newNode(op, 0, nil, array, index)
	n.Fault = FaultOf(array, index)
	return n
}

// Rows returns the length of an OpStack node.
func (n *Node) Rows() *Node { return n.Args[0].Args[0] }

// ArraySlot returns the kernel's array in the given slot.
func ArraySlot(slot int, perLane bool) *Node {
	return &Node{Op: OpArray, Slot: int32(slot), Varying: perLane}
}
