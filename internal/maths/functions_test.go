package maths_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
	"github.com/mote/mote/internal/maths"
)

// function is one row of the battery. Functions of one argument ignore y.
type function struct {
	name   string
	build  func(x, y *ir.Node) *ir.Node
	std    func(x, y float64) float64 // the authority on special cases
	oracle func(x, y number) number
	ranges []sampler
}

// sampler draws arguments from a part of a function's domain.
type sampler func(r *rand.Rand) (x, y float64)

func unary(name string, build func(*ir.Node) *ir.Node, std func(float64) float64, oracle func(number) number, ranges ...sampler) function {
	return function{
		name,
		func(x, _ *ir.Node) *ir.Node { return build(x) },
		func(x, _ float64) float64 { return std(x) },
		func(x, _ number) number { return oracle(x) },
		ranges,
	}
}

func between(low, high float64) sampler {
	return func(r *rand.Rand) (x, y float64) { return low + (high-low)*r.Float64(), 0 }
}

// binades draws positive numbers from 2^low to 2^high, uniform in their exponent.
func binades(low, high int) sampler {
	return func(r *rand.Rand) (x, y float64) { return math.Ldexp(1+r.Float64(), low+r.IntN(high-low)), 0 }
}

func eitherSign(s sampler) sampler {
	return func(r *rand.Rand) (x, y float64) {
		x, y = s(r)
		return math.Copysign(x, r.NormFloat64()), y
	}
}

// towards draws numbers that crowd round centre, on the side and at the scale of reach.
func towards(centre, reach float64) sampler {
	return func(r *rand.Rand) (x, y float64) {
		x, _ = binades(-50, 0)(r)
		return centre + reach*x, 0
	}
}

func both(first, second sampler) sampler {
	return func(r *rand.Rand) (x, y float64) {
		x, _ = first(r)
		y, _ = second(r)
		return x, y
	}
}

// reaching pairs each base with an exponent that takes it anywhere in the range of floats.
func reaching(base sampler) sampler {
	return func(r *rand.Rand) (x, y float64) {
		x, _ = base(r)
		return x, (1460*r.Float64() - 748) / math.Log(x)
	}
}

func nearQuarterTurns(r *rand.Rand) (x, y float64) {
	x, _ = binades(0, 40)(r)
	return float(mul(exact(math.Floor(x)), ldexp(pi, -1))), 0
}

func nearPoles(r *rand.Rand) (x, y float64) {
	x, _ = eitherSign(binades(-44, -1))(r)
	return x - float64(1+r.IntN(180)), 0
}

func negativeToWhole(r *rand.Rand) (x, y float64) {
	return -10 * r.Float64(), float64(r.IntN(200) - 100)
}

func stdLgamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}

func stdNormalQuantile(p float64) float64 {
	if 0 < p && p < 1e-10 {
		return -math.Sqrt(-2 * math.Log(p)) // finite, which is all that is asked of it
	}
	if p < 0 {
		return math.NaN()
	}
	return math.Sqrt2 * math.Erfinv(2*p-1)
}

var (
	positive  = binades(-1074, 1024)
	anySize   = eitherSign(positive)
	subnormal = binades(-1074, -1020)
	small     = eitherSign(binades(-60, 0))
	tiny      = eitherSign(binades(-1074, -60))

	logRanges   = []sampler{positive, subnormal, between(0.3, 3), towards(1, 1), towards(1, -0.5)}
	trigRanges  = []sampler{anySize, small, between(-7, 7), eitherSign(binades(0, 110)), eitherSign(nearQuarterTurns)}
	unitRanges  = []sampler{between(-1, 1), small, tiny, eitherSign(towards(1, -1))}
	coshRanges  = []sampler{between(-2, 2), between(-40, 40), small, anySize, eitherSign(between(700, 711))}
	planeRanges = []sampler{
		both(anySize, anySize), both(between(-1, 1), between(-1, 1)), both(small, small),
		both(subnormal, subnormal), both(subnormal, binades(-60, 10)), both(binades(1018, 1024), binades(1018, 1024)),
	}
	gammaRanges = []sampler{
		between(0, 3), between(2, 12), between(6, 175), between(-20, 0), between(-190, 0), small, tiny, positive, nearPoles,
		towards(1, 1), towards(1, -0.5), towards(2, 1), towards(2, -1),
	}
)

var functions = []function{
	unary("Exp", maths.Exp, math.Exp, bigExp, between(-2, 2), between(-750, 712), between(-746, -705), between(660, 710), small, anySize),
	unary("Exp2", maths.Exp2, math.Exp2, func(x number) number { return bigExp(mul(x, ln2)) },
		between(-2, 2), between(-1080, 1026), between(-1078, -1020), between(960, 1025), small, anySize),
	unary("Expm1", maths.Expm1, math.Expm1, bigExpm1, between(-2, 2), between(-45, 45), between(690, 711), small, anySize),
	unary("Log", maths.Log, math.Log, bigLog, logRanges...),
	unary("Log2", maths.Log2, math.Log2, func(x number) number { return div(bigLog(x), ln2) }, logRanges...),
	unary("Log10", maths.Log10, math.Log10, func(x number) number { return div(bigLog(x), ln10) }, logRanges...),
	unary("Log1p", maths.Log1p, math.Log1p, bigLog1p, positive, between(-1, 2), small, tiny, towards(-1, 1), binades(50, 56)),
	{"Pow", maths.Pow, math.Pow, bigPow, []sampler{
		both(between(0, 10), between(-10, 10)), both(positive, anySize), negativeToWhole,
		reaching(positive), reaching(between(0.6, 1.5)), reaching(towards(1, 1)), reaching(towards(1, -0.5)),
	}},
	unary("Cbrt", maths.Cbrt, math.Cbrt, func(x number) number { return signed(bigPow(abs(x), div(one, whole(3))), x.Sign() < 0) },
		anySize, subnormal, between(-9, 9)),
	{"Hypot", maths.Hypot, math.Hypot, bigHypot, planeRanges},
	unary("Sin", maths.Sin, math.Sin, func(x number) number { return bigSin(x, 0) }, trigRanges...),
	unary("Cos", maths.Cos, math.Cos, func(x number) number { return bigSin(x, 1) }, trigRanges...),
	unary("Tan", maths.Tan, math.Tan, func(x number) number { return div(bigSin(x, 0), bigSin(x, 1)) }, trigRanges...),
	unary("Asin", maths.Asin, math.Asin, bigAsin, unitRanges...),
	unary("Acos", maths.Acos, math.Acos, bigAcos, unitRanges...),
	unary("Atan", maths.Atan, math.Atan, func(x number) number { return bigAtan2(x, one) }, between(-3, 3), eitherSign(binades(-60, 60)), anySize),
	{"Atan2", maths.Atan2, math.Atan2, bigAtan2, planeRanges},
	unary("Sinh", maths.Sinh, math.Sinh, bigSinh, coshRanges...),
	unary("Cosh", maths.Cosh, math.Cosh, bigCosh, coshRanges...),
	unary("Tanh", maths.Tanh, math.Tanh, func(x number) number { return div(bigSinh(x), bigCosh(x)) }, coshRanges...),
	unary("Asinh", maths.Asinh, math.Asinh, bigAsinh, between(-3, 3), eitherSign(binades(-60, 60)), anySize, binades(1020, 1024)),
	unary("Acosh", maths.Acosh, math.Acosh, func(x number) number { return bigAsinh(sqrt(sub(mul(x, x), one))) },
		between(1, 3), towards(1, 1), binades(0, 60), binades(0, 1024)),
	unary("Atanh", maths.Atanh, math.Atanh, func(x number) number { return ldexp(sub(bigLog1p(x), bigLog1p(neg(x))), -1) }, unitRanges...),
	unary("Erf", maths.Erf, math.Erf, bigErf, between(-1.5, 1.5), between(-7, 7), small, anySize, subnormal),
	unary("Erfc", maths.Erfc, math.Erfc, bigErfc, between(-1, 1), between(-7, 7), between(0, 28), between(26, 28), small, anySize),
	unary("NormalQuantile", maths.NormalQuantile, stdNormalQuantile, bigNormalQuantile,
		between(0, 1), between(0.15, 0.3), binades(-60, -1), binades(-1074, -1), subnormal, towards(1, -1), towards(0.5, -0.25)),
	unary("Lgamma", maths.Lgamma, stdLgamma, bigLgamma, append(slices.Clip(gammaRanges), binades(1010, 1018))...),
	unary("Gamma", maths.Gamma, math.Gamma, bigGamma, gammaRanges...),
}

// Mod has no oracle, because package math is exact.
var mod = function{name: "Mod", build: maths.Mod, std: math.Mod}

var everyFunction = append(slices.Clip(functions), mod)

func named(name string) function {
	return everyFunction[slices.IndexFunc(everyFunction, func(f function) bool { return f.name == name })]
}

// sample returns n arguments from each of the ranges.
func sample(ranges []sampler, n int) (xs, ys []float64) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, draw := range ranges {
		for range n {
			x, y := draw(r)
			xs, ys = append(xs, x), append(ys, y)
		}
	}
	return xs, ys
}

type idleHost struct{ kernel.Host }

func (idleHost) Poll() error { return nil }

func compile(t testing.TB, stores ...*ir.Node) *ir.Program {
	t.Helper()
	p, err := ir.Compile(ir.Graph{Stores: stores})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// compiled returns f as a function on columns. A short ys is padded with zeros.
func (f function) compiled(t testing.TB) func(xs, ys []float64) []float64 {
	t.Helper()
	k, err := portable.Backend{}.Compile(compile(t, f.build(ir.Load(0), ir.Load(1))))
	if err != nil {
		t.Fatal(err)
	}
	return func(xs, ys []float64) []float64 {
		n := kernel.Pad(len(xs))
		x, y, out := make([]float64, n), make([]float64, n), make([]float64, n)
		copy(x, xs)
		copy(y, ys)
		if err := k.Run(&kernel.Frame{Lanes: n, In: [][]float64{x, y}, Out: [][]float64{out}, Host: idleHost{}}); err != nil {
			t.Fatal(err)
		}
		return out[:len(xs)]
	}
}

// same reports whether a and b have the same bits, or are both NaN.
func same(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}
