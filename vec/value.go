package vec

import (
	"reflect"

	"golang.org/x/exp/constraints"
	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote/internal/ir"
)

// Value is a float64 in each particle. It is immutable, and its zero value is 0.
type Value ir.Value

// Operand is a number or a Value.
type Operand interface {
	constraints.Integer | constraints.Float | Value
}

// Of returns x as a Value.
func Of[X Operand](x X) Value { return wrap(node(x)) }

// Vector returns its arguments as Values.
func Vector[X Operand](xs ...X) []Value {
	out := make([]Value, len(xs))
	for i, x := range xs {
		out[i] = Of(x)
	}
	return out
}

// Rows returns the rows of a gonum matrix as Values.
func Rows(m mat.Matrix) [][]Value {
	n, _ := m.Dims()
	rows := make([][]Value, n)
	for i := range rows {
		rows[i] = Vector(mat.Row(nil, i, m)...)
	}
	return rows
}

// Constant returns the number that x holds, if x is made of constants alone and
// meets every [Require] on the way.
func (x Value) Constant() (float64, bool) {
	if f, ok := x.node().Float(); ok && x.node().Fault == nil {
		return f, true
	}
	return 0, false
}

func (x Value) node() *ir.Node { return ir.Value(x).Node() }

func wrap(n *ir.Node) Value { return Value(ir.Wrap(n)) }

func node[X Operand](x X) *ir.Node {
	if v, ok := any(x).(Value); ok {
		return v.node()
	}
	c, _ := constant(x)
	return ir.Const(c)
}

func constant[X Operand](x X) (float64, bool) {
	switch v := any(x).(type) {
	case Value:
		return v.Constant()
	case float64:
		return v, true
	case int:
		return float64(v), true
	}
	return reflect.ValueOf(x).Convert(reflect.TypeFor[float64]()).Float(), true
}

// binary returns op(x, y). Most of a trace is constants, which here need no nodes.
func binary[X, Y Operand](op ir.Op, x X, y Y) *ir.Node {
	if a, ok := constant(x); ok {
		if b, ok := constant(y); ok {
			return ir.Fold(op, a, b)
		}
	}
	return ir.New(op, 0, node(x), node(y))
}

func nodes(xs []Value) []*ir.Node { return ir.Nodes(xs) }

func values(ns []*ir.Node) []Value { return ir.Values[Value](ns) }
