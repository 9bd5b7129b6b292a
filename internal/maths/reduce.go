package maths

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// angle is q·π/2 + r, with |r| ≤ π/4.
type angle struct {
	// quadrant holds q mod 4 in its top two bits, and nothing else. As a float it
	// is ±0 for even q and ±2 for odd q.
	quadrant *ir.Node
	r        pair
}

// π/2 in three parts. All are positive, so that reducing -0 gives -0.
const (
	halfPi1 = 0x1.921fb54442d18p+0
	halfPi2 = 0x1.1a62633145c06p-54
	halfPi3 = math.Pi/2 - halfPi1 - halfPi2

	hugeAngle = 0x1p30
)

// reduce is the reduction of Cody and Waite, for |x| below hugeAngle.
func reduce(x *ir.Node) angle {
	shifted := ir.FMA(x, num(2/math.Pi), num(shifter))
	q := shifted.Sub(num(shifter))
	exact := ir.FNMA(q, num(halfPi1), x)
	high := ir.FNMA(q, num(halfPi3), ir.FNMA(q, num(halfPi2), exact))
	// Only Tan reads the low part, so these steps cost Sin and Cos nothing.
	fine := single(exact).add(single(q).mul(constant(-halfPi2, -halfPi3)))
	return angle{shifted.Shl(62), pair{high, fine.high.Sub(high).Add(fine.low)}}
}

const digitBits = 48

// twoOverPi holds the first digits of 2/π in base 2^digitBits.
var twoOverPi = []float64{
	0xa2f9836e4e44, 0x1529fc2757d1, 0xf534ddc0db62, 0x95993c439041, 0xfe5163abdebb,
	0xc561b7246e3a, 0x424dd2e00649, 0x2eea09d1921c, 0xfe1deb1cb129, 0xa73ee88235f5,
	0x2ebb4484e99c, 0x7026b45f7e41, 0x3991d6398353, 0x39f49c845f8b, 0xbdf9283b1ff8,
	0x97ffde05980f, 0xef2f118b5a0a, 0x6d1f6d367ecf, 0x27cb09b74f46, 0x3f669e5fea2d,
	0x7527bac7ebe5, 0xf17b3d0739f7, 0x8a5292ea6bfb, 0x5fb11f8d5d08, 0x56033046fc7b,
}

// reduceHuge is the reduction of Payne and Hanek. It multiplies x by only those
// digits of 2/π that matter mod 4. No float64 is nearer than 2^-62 to a multiple
// of π/2, so five digits, which leave an error of 2^-138, are enough.
func reduceHuge(x *ir.Node) angle {
	var digits []*ir.Node
	for _, d := range twoOverPi {
		digits = append(digits, num(d))
	}
	// Drop the leading digits whose product with x is a multiple of 4. A shifter
	// made of selects needs no table, and leaves |x| below 2^102.
	for _, step := range []int{10, 5, 3, 1, 1} {
		drop := num(math.Ldexp(1, fractionBits+2+step*digitBits)).Le(x.Abs())
		x = ir.Select(drop, x.Mul(num(math.Ldexp(1, -step*digitBits))), x)
		for i := range len(digits) - step {
			digits[i] = ir.Select(drop, digits[i+step], digits[i])
		}
		digits = digits[:len(digits)-step]
	}

	// Sum in fixed point: coarse and middle hold multiples of 2^-40 and 2^-80 exactly.
	coarse, middle, fine := zero, zero, zero
	for _, d := range digits {
		x = x.Mul(num(math.Ldexp(1, -digitBits)))
		p := product(x, d)
		for _, term := range []*ir.Node{p.high, p.low} {
			term = ir.FNMA(term.Mul(num(0.25)).Round(), num(4), term)
			a, rest := splitAt(term, 0x1p-40)
			b, rest := splitAt(rest, 0x1p-80)
			coarse, middle, fine = coarse.Add(a), middle.Add(b), fine.Add(rest)
		}
	}
	q, coarse := splitAt(coarse, 1)
	turns := sum(coarse, middle)
	turns = ordered(turns.high, turns.low.Add(fine))
	return angle{q.Int().Shl(62), turns.mul(halfPi).normalised()}
}

var halfPi = pair{num(halfPi1), num(math.Pi/2 - halfPi1)}

// splitAt returns the multiple of unit, a power of two, nearest to x, and the rest.
func splitAt(x *ir.Node, unit float64) (multiple, rest *ir.Node) {
	multiple = x.Add(num(shifter * unit)).Sub(num(shifter * unit))
	return multiple, x.Sub(multiple)
}
