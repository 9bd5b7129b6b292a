package vec

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// Bool is true or false in each particle. Its zero value is false.
type Bool ir.Value

func (b Bool) node() *ir.Node { return ir.Value(b).Node() }

func mask(n *ir.Node) Bool { return Bool(ir.Wrap(n)) }

// True returns the Bool that is true in every particle.
func True() Bool { return mask(ir.True) }

// Less reports whether x < y.
func Less[X, Y Operand](x X, y Y) Bool { return mask(binary(ir.OpLt, x, y)) }

// LessEqual reports whether x <= y.
func LessEqual[X, Y Operand](x X, y Y) Bool { return mask(binary(ir.OpLe, x, y)) }

// Greater reports whether x > y.
func Greater[X, Y Operand](x X, y Y) Bool { return mask(binary(ir.OpLt, y, x)) }

// GreaterEqual reports whether x >= y.
func GreaterEqual[X, Y Operand](x X, y Y) Bool { return mask(binary(ir.OpLe, y, x)) }

// Equal reports whether x == y.
func Equal[X, Y Operand](x X, y Y) Bool { return mask(binary(ir.OpEq, x, y)) }

// NotEqual reports whether x != y.
func NotEqual[X, Y Operand](x X, y Y) Bool { return mask(binary(ir.OpNe, x, y)) }

// Between reports whether lower <= x <= upper.
func Between[X, L, U Operand](x X, lower L, upper U) Bool {
	return LessEqual(lower, x).And(LessEqual(x, upper))
}

// IsNaN reports whether x is NaN.
func IsNaN[X Operand](x X) Bool { return mask(node(x).IsNaN()) }

// IsFinite reports whether x is neither infinite nor NaN.
func IsFinite[X Operand](x X) Bool { return Less(Abs(x), math.Inf(1)) }

// IsInteger reports whether x is a finite whole number.
func IsInteger[X Operand](x X) Bool { return Equal(Floor(x), x).And(IsFinite(x)) }

// And returns b && c. As in Go, c raises nothing where b is false.
func (b Bool) And(c Bool) Bool { return mask(ir.Select(b.node(), c.node(), ir.False)) }

// Or returns b || c. As in Go, c raises nothing where b is true.
func (b Bool) Or(c Bool) Bool { return mask(ir.Select(b.node(), ir.True, c.node())) }

// Not returns !b.
func (b Bool) Not() Bool { return mask(b.node().Not()) }

// Indicator returns 1 where b is true and 0 elsewhere.
func (b Bool) Indicator() Value { return Where(b, 1, 0) }

// Where returns x where cond is true and y elsewhere. Both are computed, but an
// error or a NaN in the one that is not taken has no effect.
func Where[X, Y Operand](cond Bool, x X, y Y) Value {
	return wrap(ir.Select(cond.node(), node(x), node(y)))
}

// Pick returns choices[i]. It computes every choice, so keep long lists of numbers
// in an [Array].
func Pick[I, X Operand](i I, choices ...X) Value {
	index := Of(i)
	var picked Value
	for k, choice := range choices {
		picked = Where(Equal(index, k), choice, picked)
	}
	return Require(IsInteger(index).And(Between(index, 0, len(choices)-1)), picked, "Pick: the index is not that of a choice")
}
