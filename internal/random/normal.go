package random

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// These are minimax fits of degree 6 in relative error, by the Remez exchange,
// from the constant term up.
var (
	// -4·atanh(s) = s·P(s²) for |s| ≤ 3 - 2√2.
	logPoly = []float64{
		-4.000000000000001, -1.3333333333304878, -0.8000000014877534, -0.571428280030919,
		-0.4444715723526192, -0.36234485152292806, -0.33789014818051544,
	}
	// √2·sin(πt/2) = t·P(t²) for |t| ≤ 1/2.
	sinPoly = []float64{
		2.221441469079183, -0.913531187499408, 0.11270239285738433, -0.006621000174195783,
		0.00022689793149121087, -5.088822379333369e-06, 7.910354717021503e-08,
	}
	// √2·cos(πt/2) = P(t²) for |t| ≤ 1/2.
	cosPoly = []float64{
		1.414213562373095, -1.744716049909683, 0.3587428584321128, -0.029505417408211713,
		0.001300029852203373, -3.563825791058059e-05, 6.582199967473305e-07,
	}
)

// boxMuller turns two words of 64 random bits into two independent standard
// normals. The first gives a radius; the second gives an angle in a half turn
// from its low 52 bits, and the half from its top bit.
func boxMuller(a, b *ir.Node) (x, y *ir.Node) {
	radius := minusTwoLog(unit(a)).Sqrt().Xor(b.And(ir.Bits(1 << 63)))
	t := b.And(ir.Bits(1<<52 - 1)).Or(ir.Const(1)).Sub(ir.Const(1.5))
	// Doubling the angle πt/2 is cheaper than polynomials on twice the range.
	z := t.Mul(t)
	sin, cos := t.Mul(horner(z, sinPoly)), horner(z, cosPoly)
	return radius.Mul(ir.FNMA(sin, sin, ir.Const(1))), radius.Mul(sin.Mul(cos))
}

// minusTwoLog returns -2·log u for a normal number u in (0, 1).
func minusTwoLog(u *ir.Node) *ir.Node {
	// With 2^k the power of two nearest to u in ratio, log u = k·ln 2 + 2·atanh(s).
	power := u.Mul(ir.Const(math.Sqrt2)).And(ir.Bits(0x7ff << 52))
	k := power.Shr(52).Or(ir.Const(0x1p52)).Sub(ir.Const(0x1p52 + 1023))
	s := u.Sub(power).Div(u.Add(power))
	return ir.FMA(s, horner(s.Mul(s), logPoly), k.Mul(ir.Const(-2*math.Ln2)))
}

// horner returns c[0] + c[1]*x + c[2]*x² + ...
func horner(x *ir.Node, c []float64) *ir.Node {
	sum := ir.Const(c[len(c)-1])
	for i := len(c) - 2; i >= 0; i-- {
		sum = ir.FMA(sum, x, ir.Const(c[i]))
	}
	return sum
}
