// Package maths writes the elementary and special functions in IR primitives, so
// that every back end gives the same bits.
//
// Each function is one [ir.Function] node. It is within 2 ulp over its whole
// domain, subnormal numbers included, unless its comment says otherwise, and has
// the special cases of its namesake in package math. No result depends on the
// sign or payload of a NaN.
//
// The polynomials are minimax fits by the Remez exchange in 60-digit arithmetic.
// Each minimises the relative error of the form in its comment, and lists its
// coefficients from the constant term up. The first few were rounded to
// float64 one at a time, with the rest fitted again after each.
package maths

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

const (
	// Adding shifter to a number below 2^51 rounds it to a whole one, and leaves
	// that in the low bits of the sum.
	shifter = 0x1.8p52

	fractionBits = 52
	exponentBias = 1023
)

var (
	zero, half, one, two = num(0), num(0.5), num(1), num(2)
	inf, nan             = num(math.Inf(1)), num(math.NaN())
	signBit              = ir.Bits(1 << 63)
)

func num(x float64) *ir.Node { return ir.Const(x) }

func unary(name string, expand func(x *ir.Node) *ir.Node) *ir.Function {
	return &ir.Function{Name: name, Expand: func(args []*ir.Node) *ir.Node { return expand(args[0]) }}
}

func binary(name string, expand func(x, y *ir.Node) *ir.Node) *ir.Function {
	return &ir.Function{Name: name, Expand: func(args []*ir.Node) *ir.Node { return expand(args[0], args[1]) }}
}

// horner returns c[0] + c[1]*x + c[2]*x² + ...
func horner(x *ir.Node, c []float64) *ir.Node {
	sum := num(c[len(c)-1])
	for i := len(c) - 2; i >= 0; i-- {
		sum = ir.FMA(sum, x, num(c[i]))
	}
	return sum
}

// atLeast returns x, raised to limit if it is below. NaN stays NaN.
func atLeast(x *ir.Node, limit float64) *ir.Node { return num(limit).Max(x) }

// atMost returns x, lowered to limit if it is above. NaN stays NaN.
func atMost(x *ir.Node, limit float64) *ir.Node { return num(limit).Min(x) }

// withSign returns y, whose sign bit must be clear, with the sign of x.
func withSign(y, x *ir.Node) *ir.Node { return y.Or(x.And(signBit)) }

// unless returns usual, or slow(x) in the few lanes where mask is set. It comes
// last in an expansion, because nothing after a branch is merged with its like.
func unless(mask, usual, x *ir.Node, slow func(x *ir.Node) *ir.Node) *ir.Node {
	return ir.Rare(mask, []*ir.Node{usual, x}, func(vars []*ir.Node) []*ir.Node {
		return []*ir.Node{slow(vars[1]), vars[1]}
	})[0]
}

// powerOfTwo returns 2^k for a whole k from -1022 to 1023.
func powerOfTwo(k *ir.Node) *ir.Node { return k.Add(num(shifter + exponentBias)).Shl(fractionBits) }

// scale returns x·2^k for a whole k with |k| ≤ 2044.
func scale(x, k *ir.Node) *ir.Node {
	j := k.Mul(half).Floor()
	return x.Mul(powerOfTwo(j)).Mul(powerOfTwo(k.Sub(j)))
}
