package ir

import "math"

// Add returns a + b.
func (a *Node) Add(b *Node) *Node { return New(OpAdd, 0, a, b) }

// Sub returns a - b.
func (a *Node) Sub(b *Node) *Node { return New(OpSub, 0, a, b) }

// Mul returns a * b.
func (a *Node) Mul(b *Node) *Node { return New(OpMul, 0, a, b) }

// Div returns a / b.
func (a *Node) Div(b *Node) *Node { return New(OpDiv, 0, a, b) }

// Min returns a if a < b, else b.
func (a *Node) Min(b *Node) *Node { return New(OpMin, 0, a, b) }

// Max returns a if a > b, else b.
func (a *Node) Max(b *Node) *Node { return New(OpMax, 0, a, b) }

// Lt returns the mask of a < b.
func (a *Node) Lt(b *Node) *Node { return New(OpLt, 0, a, b) }

// Le returns the mask of a <= b.
func (a *Node) Le(b *Node) *Node { return New(OpLe, 0, a, b) }

// Eq returns the mask of a == b.
func (a *Node) Eq(b *Node) *Node { return New(OpEq, 0, a, b) }

// Ne returns the mask of a != b, which holds for NaN.
func (a *Node) Ne(b *Node) *Node { return New(OpNe, 0, a, b) }

// And returns a & b.
func (a *Node) And(b *Node) *Node { return New(OpAnd, 0, a, b) }

// Or returns a | b.
func (a *Node) Or(b *Node) *Node { return New(OpOr, 0, a, b) }

// Xor returns a ^ b.
func (a *Node) Xor(b *Node) *Node { return New(OpXor, 0, a, b) }

// AndNot returns a &^ b.
func (a *Node) AndNot(b *Node) *Node { return New(OpAndNot, 0, a, b) }

// IAdd returns the integer a + b.
func (a *Node) IAdd(b *Node) *Node { return New(OpIAdd, 0, a, b) }

// ISub returns the integer a - b.
func (a *Node) ISub(b *Node) *Node { return New(OpISub, 0, a, b) }

// Mul32 returns the product of the unsigned low halves of a and b.
func (a *Node) Mul32(b *Node) *Node { return New(OpMul32, 0, a, b) }

// Sqrt returns the square root of a.
func (a *Node) Sqrt() *Node { return New(OpSqrt, 0, a) }

// Round returns the whole number nearest to a, with ties to even.
func (a *Node) Round() *Node { return New(OpRound, 0, a) }

// Floor returns a rounded down.
func (a *Node) Floor() *Node { return New(OpFloor, 0, a) }

// Ceil returns a rounded up.
func (a *Node) Ceil() *Node { return New(OpCeil, 0, a) }

// Trunc returns a rounded towards zero.
func (a *Node) Trunc() *Node { return New(OpTrunc, 0, a) }

// Shl returns a << k.
func (a *Node) Shl(k uint64) *Node { return New(OpShl, k, a) }

// Shr returns the unsigned a >> k.
func (a *Node) Shr(k uint64) *Node { return New(OpShr, k, a) }

// Neg returns -a.
func (a *Node) Neg() *Node { return a.Xor(Bits(1 << 63)) }

// Abs returns |a|.
func (a *Node) Abs() *Node { return a.And(Bits(math.MaxInt64)) }

// Not returns the opposite of the mask a.
func (a *Node) Not() *Node { return a.Xor(True) }

// Int returns bits whose low 51 are the whole number a, in two's complement.
// The others are arbitrary. |a| must be below 2^51.
func (a *Node) Int() *Node { return a.Add(Const(0x1.8p52)) }

// FMA returns a*b + c, rounded once.
func FMA(a, b, c *Node) *Node { return New(OpFMA, 0, a, b, c) }

// FMS returns a*b - c, rounded once.
func FMS(a, b, c *Node) *Node { return New(OpFMS, 0, a, b, c) }

// FNMA returns c - a*b, rounded once.
func FNMA(a, b, c *Node) *Node { return New(OpFNMA, 0, a, b, c) }

// Select returns a where mask is set and b elsewhere. A fault in the branch not
// taken is dropped.
func Select(mask, a, b *Node) *Node {
	var taken *Node
	if a.Fault != nil || b.Fault != nil {
		taken = pick(mask, orZero(a.Fault), orZero(b.Fault))
	}
	return WithFault(pick(mask, a, b), mergeFaults(mask.Fault, taken))
}

// pick is Select with no regard for faults.
func pick(mask, a, b *Node) *Node {
	switch {
	case mask.Op == OpConst && mask.Imm == 0:
		return b
	case mask.Op == OpConst || a == b:
		return a
	}
	return newNode(OpSelect, 0, nil, mask, a, b)
}
