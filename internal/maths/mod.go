package maths

import "github.com/mote/mote/internal/ir"

// Mod returns the exact remainder of x/y, which has the sign of x.
func Mod(x, y *ir.Node) *ir.Node { return modFunc.Of(x, y) }

var modFunc = binary("mod", mod)

func mod(x, y *ir.Node) *ir.Node {
	a, b := x.Abs(), y.Abs()
	// A quotient below 2^52 is right or one too large, and the remainder is exact.
	q := a.Div(b).Floor()
	r := ir.Select(a.Lt(b), a, nonNegative(ir.FNMA(q, b, a), b))
	huge := num(0x1p52).Le(q).And(a.Lt(inf)).And(zero.Lt(b))
	r = ir.Rare(huge, []*ir.Node{r, a, b}, func(vars []*ir.Node) []*ir.Node {
		return []*ir.Node{modHuge(vars[1], vars[2]), vars[1], vars[2]}
	})[0]
	return withSign(r, x)
}

// nonNegative brings r from (-m, m) into [0, m).
func nonNegative(r, m *ir.Node) *ir.Node { return r.Add(m.And(r.Lt(zero))) }

// modHuge returns a mod b for finite a > b > 0. With a = n·2^i and b = m·2^j, that
// is 2^j·(n·2^(i-j) mod m), and the power takes one squaring for each bit of i - j.
func modHuge(a, b *ir.Node) *ir.Node {
	i, n := integerParts(a)
	j, m := integerParts(b)
	// Residues stay within about m/2 of zero, so every sum below is a whole number
	// under 2^53, and exact.
	residue := func(x *ir.Node) *ir.Node { return ir.FNMA(x.Div(m).Round(), m, x) }
	times := func(x, y *ir.Node) *ir.Node {
		p := product(x, y)
		return residue(p.high).Add(p.low)
	}
	// The top bits of the exponent need no reduction.
	const squarings = 7
	exponent := i.Sub(j)
	top := exponent.Mul(num(1.0 / (1 << squarings))).Floor()
	power, left := powerOfTwo(top), ir.FNMA(top, num(1<<squarings), exponent)
	for bit := 1 << (squarings - 1); bit > 0; bit /= 2 {
		set := num(float64(bit)).Le(left)
		left = left.Sub(set.And(num(float64(bit))))
		power = residue(times(power, power).Mul(ir.Select(set, two, one)))
	}
	return scale(nonNegative(residue(times(residue(n), power)), m), j)
}

// integerParts returns k and n with x = n·2^k and 2^52 ≤ n < 2^53.
func integerParts(x *ir.Node) (k, n *ir.Node) {
	k, m := splitAny(x)
	shift := ir.Select(m.Lt(one), num(fractionBits+1), num(fractionBits))
	return k.Sub(shift), m.Mul(powerOfTwo(shift))
}
