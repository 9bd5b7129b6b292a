package vec

import "github.com/mote/mote/internal/ir"

// Add returns x + y.
func (x Value) Add(y Value) Value { return wrap(x.node().Add(y.node())) }

// Sub returns x - y.
func (x Value) Sub(y Value) Value { return wrap(x.node().Sub(y.node())) }

// Mul returns x * y.
func (x Value) Mul(y Value) Value { return wrap(x.node().Mul(y.node())) }

// Div returns x / y.
func (x Value) Div(y Value) Value { return wrap(x.node().Div(y.node())) }

// Shift returns x + c.
func (x Value) Shift(c float64) Value { return Add(x, c) }

// Scale returns x * c.
func (x Value) Scale(c float64) Value { return Mul(x, c) }

// Neg returns -x.
func (x Value) Neg() Value { return wrap(x.node().Neg()) }

// Square returns x * x.
func (x Value) Square() Value { return x.Mul(x) }

// Add returns x + y.
func Add[X, Y Operand](x X, y Y) Value { return wrap(binary(ir.OpAdd, x, y)) }

// Sub returns x - y.
func Sub[X, Y Operand](x X, y Y) Value { return wrap(binary(ir.OpSub, x, y)) }

// Mul returns x * y.
func Mul[X, Y Operand](x X, y Y) Value { return wrap(binary(ir.OpMul, x, y)) }

// Div returns x / y.
func Div[X, Y Operand](x X, y Y) Value { return wrap(binary(ir.OpDiv, x, y)) }

// Min returns the smaller of x and y, or NaN if either is NaN.
func Min[X, Y Operand](x X, y Y) Value {
	// The primitive gives its second argument for a NaN or a tie. Both orders
	// together keep the bits of a NaN, and the sign of -0.
	a, b := node(x), node(y)
	return wrap(a.Min(b).Or(b.Min(a)))
}

// Max returns the larger of x and y, or NaN if either is NaN.
func Max[X, Y Operand](x X, y Y) Value { return Min(Of(x).Neg(), Of(y).Neg()).Neg() }

// Clamp returns x, moved into the range from lower to upper.
func Clamp[X, L, U Operand](x X, lower L, upper U) Value { return Min(Max(x, lower), upper) }

// Abs returns |x|.
func Abs[X Operand](x X) Value { return wrap(node(x).Abs()) }

// Sign returns -1 or 1 by the sign of x, or x itself if it is zero or NaN.
func Sign[X Operand](x X) Value {
	return Where(Less(x, 0), -1, Where(Greater(x, 0), 1, StopGradient(Of(x))))
}

// Floor returns x rounded down.
func Floor[X Operand](x X) Value { return wrap(node(x).Floor()) }

// Ceil returns x rounded up.
func Ceil[X Operand](x X) Value { return wrap(node(x).Ceil()) }

// Trunc returns x rounded towards zero.
func Trunc[X Operand](x X) Value { return wrap(node(x).Trunc()) }

// Round returns the whole number nearest to x, with ties away from zero.
func Round[X Operand](x X) Value { return wrap(round.Of(node(x))) }

var round = &ir.Function{Name: "round half away", Expand: func(args []*ir.Node) *ir.Node {
	const underHalf = 0.5 - 0x1p-54
	sign := args[0].And(ir.Bits(1 << 63))
	return args[0].Add(sign.Or(ir.Const(underHalf))).Trunc()
}, Partial: func(*ir.Node, []*ir.Node, int) *ir.Node { return ir.Const(0) }}
