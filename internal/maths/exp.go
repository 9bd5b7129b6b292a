package maths

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// Exp returns e^x.
func Exp(x *ir.Node) *ir.Node { return expFunc.Of(x) }

// Exp2 returns 2^x.
func Exp2(x *ir.Node) *ir.Node { return exp2Func.Of(x) }

// Expm1 returns e^x - 1, accurately for small x too.
func Expm1(x *ir.Node) *ir.Node { return expm1Func.Of(x) }

var (
	expFunc   = unary("exp", exp)
	exp2Func  = unary("exp2", exp2)
	expm1Func = unary("expm1", expm1)
)

// ln 2 = ln2High + ln2Low.
const (
	ln2High = 0x1.62e42fefa39efp-1
	ln2Low  = math.Ln2 - ln2High
)

// e^r = 1 + r·P(r) for |r| ≤ ln(2)/2, degree 10.
var expPoly = []float64{
	1.0, 0.5000000000000011, 0.16666666666666474, 0.04166666666652993,
	0.008333333333471318, 0.0013888888943344212, 0.0001984126953696455, 2.480149352872996e-05,
	2.7557569858149804e-06, 2.763007866647434e-07, 2.5003139249117145e-08,
}

// 2^r = 1 + r·P(r) for |r| ≤ 1/2, degree 10.
var exp2Poly = []float64{
	0.6931471805599453, 0.24022650695910108, 0.05550410866482173, 0.009618129107601807,
	0.0013333558146546532, 0.00015403530448602657, 1.525273363102053e-05, 1.3215439117475766e-06,
	1.0178162639003841e-07, 7.073176196237328e-09, 4.438241379600246e-10,
}

// e^r - 1 = r + r²·P(r) for |r| ≤ ln(2)/2, degree 10.
var expm1Poly = []float64{
	0.5, 0.16666666666666677, 0.04166666666666669, 0.008333333333321804,
	0.001388888888888786, 0.00019841269885216523, 2.4801587289958034e-05, 2.755724536277008e-06,
	2.755732184276511e-07, 2.510859313298786e-08, 2.08957370099422e-09,
}

// Exp and Exp2 form 2^k·p as 2^(k+lift) · (p/2^lift), with the division done
// on the coefficients. One product then rounds subnormal results properly, and at
// k = lowest its first factor is exactly zero, so underflow costs nothing. The
// price is that k above highest needs a branch.
const (
	lift    = 54
	lowest  = -exponentBias - lift
	highest = exponentBias - lift
	// Adding expShifter to k leaves the exponent field of 2^(k+lift) in the low bits.
	expShifter = shifter - lowest
)

func exp(x *ir.Node) *ir.Node {
	x = atLeast(x, lowest*math.Ln2)
	shifted := ir.FMA(x, num(math.Log2E), num(expShifter))
	k := shifted.Sub(num(expShifter))
	r := ir.FNMA(k, num(ln2Low), ir.FNMA(k, num(ln2High), x))
	return scaleExp(shifted, r, expPoly)
}

func exp2(x *ir.Node) *ir.Node {
	x = atLeast(x, lowest)
	shifted := x.Add(num(expShifter))
	return scaleExp(shifted, x.Sub(shifted.Sub(num(expShifter))), exp2Poly)
}

// scaleExp returns 2^k·(1 + r·poly(r)), given k + expShifter.
func scaleExp(shifted, r *ir.Node, poly []float64) *ir.Node {
	lowered := []float64{math.Ldexp(1, -lift)}
	for _, c := range poly {
		lowered = append(lowered, math.Ldexp(c, -lift))
	}
	p := horner(r, lowered)
	usual := p.Mul(shifted.Shl(fractionBits))
	return unless(num(expShifter+highest).Lt(shifted), usual, shifted, func(shifted *ir.Node) *ir.Node {
		y := p.Mul(shifted.Sub(num(64)).Shl(fractionBits)).Mul(num(0x1p64))
		return ir.Select(shifted.Le(num(expShifter+exponentBias+1)), y, inf)
	})
}

// expTerms returns k and p with e^x = 2^k·(1 + p), for |x| below 1400.
func expTerms(x pair) (k *ir.Node, p pair) {
	k = x.high.Mul(num(math.Log2E)).Round()
	r := sum(ir.FNMA(k, num(ln2High), x.high), ir.FNMA(k, num(ln2Low), x.rest()))
	tail := ir.FMA(r.high.Mul(r.high), horner(r.high, expm1Poly), ir.FMA(r.low, r.high, r.low))
	return k, ordered(r.high, tail)
}

// expSplit returns k and m with e^x = 2^k·m to about 2^-55, for |x| below 1400.
func expSplit(x pair) (k *ir.Node, m pair) {
	k, p := expTerms(x)
	return k, single(one).addSmaller(p)
}

// expOfPair returns e^x for any x, whatever the low part of a huge one.
func expOfPair(x pair) *ir.Node {
	const limit = 800
	k, m := expSplit(pair{atLeast(atMost(x.high, limit), -limit), x.low.And(x.high.Abs().Lt(num(limit)))})
	return scale(m.rounded(), k)
}

// expm1Split returns k and m with e^x - 1 = 2^k·m, for x from -700 to 710.
func expm1Split(x *ir.Node) (k *ir.Node, m pair) {
	k, p := expTerms(single(x))
	return k, sum(one, powerOfTwo(atLeast(k.Neg(), -200)).Neg()).addSmaller(p)
}

func expm1(x *ir.Node) *ir.Node {
	k, m := expm1Split(atLeast(atMost(x, 710), -40))
	return withSign(scale(m.rounded(), k).Abs(), x)
}
