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
	switch v := any(x).(type) {
	case Value:
		return v.node()
	case float64:
		return ir.Const(v)
	case int:
		return ir.Const(float64(v))
	}
	return ir.Const(reflect.ValueOf(x).Convert(reflect.TypeFor[float64]()).Float())
}

func nodes(xs []Value) []*ir.Node { return ir.Nodes(xs) }

func values(ns []*ir.Node) []Value { return ir.Values[Value](ns) }
