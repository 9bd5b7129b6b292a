package ir

// Value is the underlying type of vec.Value. It lets mote's packages reach the
// node of a public value, which users cannot.
type Value struct {
	_    [0]func() // makes == a compile error
	node *Node
}

// Wrap returns n as a Value.
func Wrap(n *Node) Value { return Value{node: n} }

// Node returns the node of v. The zero Value is the constant zero.
func (v Value) Node() *Node {
	if v.node == nil {
		return zero
	}
	return v.node
}

// Wrapper is a public type that is defined as Value.
type Wrapper interface {
	~struct {
		_    [0]func()
		node *Node
	}
}

// Nodes returns the node of each value.
func Nodes[V Wrapper](values []V) []*Node {
	nodes := make([]*Node, len(values))
	for i, v := range values {
		nodes[i] = Value(v).Node()
	}
	return nodes
}

// Values wraps each node.
func Values[V Wrapper](nodes []*Node) []V {
	values := make([]V, len(nodes))
	for i, n := range nodes {
		values[i] = V(Wrap(n))
	}
	return values
}
