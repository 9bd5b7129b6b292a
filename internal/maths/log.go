package maths

import (
	"math"

	"github.com/mote/mote/internal/ir"
)

// Log returns the natural logarithm of x.
func Log(x *ir.Node) *ir.Node { return logFunc.Of(x) }

// Log2 returns the binary logarithm of x, exactly for a power of two.
func Log2(x *ir.Node) *ir.Node { return log2Func.Of(x) }

// Log10 returns the decimal logarithm of x, exactly for a power of ten.
func Log10(x *ir.Node) *ir.Node { return log10Func.Of(x) }

// Log1p returns log(1 + x), accurately for small x too.
func Log1p(x *ir.Node) *ir.Node { return log1pFunc.Of(x) }

var (
	logFunc   = unary("log", log)
	log2Func  = logToBase("log2", single(one), constant(math.Log2E, math.Log2E-0x1.71547652b82fep0))
	log10Func = logToBase("log10", constant(log10Of2, log10Of2-0x1.34413509f79ffp-2), constant(math.Log10E, math.Log10E-0x1.bcb7b1526e50ep-2))
	log1pFunc = unary("log1p", log1p)
)

const log10Of2 = math.Ln2 / math.Ln10

var ln2 = constant(ln2High, ln2Low)

// 2·atanh(s) = 2s + s³·P(s²) for |s| ≤ 3 - 2√2, degree 6.
var logPoly = []float64{
	0.6666666666666734, 0.39999999999416935, 0.2857142874193439, 0.22222198615986555,
	0.1818356225929624, 0.15314099902141964, 0.14795488312270313,
}

// 2·atanh(s) = s·P(s²) for |s| ≤ 3 - 2√2, degree 9.
var logFinePoly = finePoly{[]float64{
	2.0, 0.6666666666666666, 0.39999999999999925, 0.28571428571460983,
	0.2222222221507864, 0.1818181908950187, 0.1538454517450996, 0.1333668624360613,
	0.1166848078401264, 0.12034759347769028,
}, []float64{-1.0267313706169413e-22, 3.770360956301174e-17}}

// split returns k and m with x = 2^k·m and √½ ≤ m < √2, for a positive normal x.
// For any other x, |k| is at least 1022.
func split(x *ir.Node) (k, m *ir.Node) {
	rootHalf := num(math.Sqrt2 / 2)
	moved := x.IAdd(one.ISub(rootHalf))
	k = moved.Shr(fractionBits).Or(num(shifter)).Sub(num(shifter + exponentBias))
	return k, moved.And(ir.Bits(1<<fractionBits - 1)).IAdd(rootHalf)
}

// splitAny is split for subnormal x too.
func splitAny(x *ir.Node) (k, m *ir.Node) {
	tiny := x.Lt(num(0x1p-1022))
	k, m = split(x.Mul(ir.Select(tiny, num(0x1p54), one)))
	return k.Sub(tiny.And(num(54))), m
}

// logTerms returns f, s and w with log m = f - s·w, for √½ ≤ m < √2. The larger
// term is exact, which hides the rounding of the other.
func logTerms(m *ir.Node) (f, s, w *ir.Node) {
	f = m.Sub(one)
	s = f.Div(m.Add(one))
	z := s.Mul(s)
	return f, s, ir.FNMA(z, horner(z, logPoly), f)
}

// logOfSplit returns log(2^k·m).
func logOfSplit(k, m *ir.Node) *ir.Node {
	f, s, w := logTerms(m)
	return ir.FMA(k, num(math.Ln2), ir.FNMA(s, w, f))
}

// logCases returns y where x is positive and finite, and log x elsewhere.
func logCases(x, y *ir.Node) *ir.Node {
	y = ir.Select(x.Lt(inf), y, x)
	return ir.Select(x.Le(zero), ir.Select(x.Eq(zero), inf.Neg(), nan), y)
}

func log(x *ir.Node) *ir.Node {
	k, m := split(x)
	return unless(num(1022).Le(k.Abs()), logOfSplit(k, m), x, func(x *ir.Node) *ir.Node {
		return logCases(x, logOfSplit(splitAny(x)))
	})
}

func log1p(x *ir.Node) *ir.Node {
	u := x.Add(one)
	lost := x.Sub(u.Sub(one)).Div(u)
	k, m := split(u)
	f, s, w := logTerms(m)
	small := ir.FNMA(s, w, ir.FMA(k, num(ln2Low), lost))
	y := ir.FMA(k, num(ln2High), f.Add(small))
	return logCases(u, y.Or(x.And(signBit))) // the sign keeps -0
}

// logOfMantissa returns log m to about 2^-54, for √½ ≤ m < √2.
func logOfMantissa(m *ir.Node) pair {
	f, s, w := logTerms(m)
	return single(f).addSmaller(product(s.Neg(), w))
}

// logToBase returns the logarithm that takes the given values at 2 and e.
func logToBase(name string, ofTwo, ofE pair) *ir.Function {
	return unary(name, func(x *ir.Node) *ir.Node {
		k, m := splitAny(x)
		return logCases(x, single(k).mul(ofTwo).addSmaller(logOfMantissa(m).mul(ofE)).rounded())
	})
}

// logOfPair returns log(2^shift·x), for a finite x of at least 1.
func logOfPair(x pair, shift *ir.Node) *ir.Node {
	k, m := split(x.high)
	return single(k.Add(shift)).mul(ln2).addSmaller(logOfMantissa(m)).nudged(x.low.Div(x.high)).rounded()
}

// fineLog returns log x to about 2^-64, for a positive finite x.
func fineLog(x pair) pair {
	k, m := splitAny(x.high)
	s := single(m.Sub(one)).div(ordered(one, m))
	y := single(k).mul(ln2).addSmaller(s.mul(logFinePoly.at(s.mul(s))))
	if x.low != nil {
		y = y.nudged(x.low.Div(x.high))
	}
	return y
}
