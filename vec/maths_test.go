package vec_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mathext"

	"github.com/mote/mote/vec"
)

func closeTo(got, want, tolerance float64) bool {
	return same(got, want) || want != 0 && math.Abs(got-want) <= tolerance*math.Abs(want)
}

// The tolerance here is that of package math; internal/maths tests accuracy.
func TestEachFunctionIsTheOneItNames(t *testing.T) {
	unary := func(f func(val) val) func(x, _ val) val { return func(x, _ val) val { return f(x) } }
	plain := func(f func(float64) float64) func(x, _ float64) float64 {
		return func(x, _ float64) float64 { return f(x) }
	}
	lgamma := func(x float64) float64 {
		y, _ := math.Lgamma(x)
		return choose(math.IsInf(x, -1), x, y)
	}
	quantile := func(p float64) float64 {
		if !(p >= 0 && p <= 1) {
			return nan
		}
		return mathext.NormalQuantile(p)
	}
	xs, ys := pairs(withNegatives(0, 0.3, 0.8, 1, 1.7, 12.5, inf, nan))
	for name, c := range map[string]struct {
		f     func(x, y val) val
		plain func(x, y float64) float64
	}{
		"Cbrt":           {unary(vec.Cbrt[val]), plain(math.Cbrt)},
		"Exp":            {unary(vec.Exp[val]), plain(math.Exp)},
		"Exp2":           {unary(vec.Exp2[val]), plain(math.Exp2)},
		"Expm1":          {unary(vec.Expm1[val]), plain(math.Expm1)},
		"Log":            {unary(vec.Log[val]), plain(math.Log)},
		"Log2":           {unary(vec.Log2[val]), plain(math.Log2)},
		"Log10":          {unary(vec.Log10[val]), plain(math.Log10)},
		"Log1p":          {unary(vec.Log1p[val]), plain(math.Log1p)},
		"Sin":            {unary(vec.Sin[val]), plain(math.Sin)},
		"Cos":            {unary(vec.Cos[val]), plain(math.Cos)},
		"Tan":            {unary(vec.Tan[val]), plain(math.Tan)},
		"Asin":           {unary(vec.Asin[val]), plain(math.Asin)},
		"Acos":           {unary(vec.Acos[val]), plain(math.Acos)},
		"Atan":           {unary(vec.Atan[val]), plain(math.Atan)},
		"Sinh":           {unary(vec.Sinh[val]), plain(math.Sinh)},
		"Cosh":           {unary(vec.Cosh[val]), plain(math.Cosh)},
		"Tanh":           {unary(vec.Tanh[val]), plain(math.Tanh)},
		"Asinh":          {unary(vec.Asinh[val]), plain(math.Asinh)},
		"Acosh":          {unary(vec.Acosh[val]), plain(math.Acosh)},
		"Atanh":          {unary(vec.Atanh[val]), plain(math.Atanh)},
		"Erf":            {unary(vec.Erf[val]), plain(math.Erf)},
		"Erfc":           {unary(vec.Erfc[val]), plain(math.Erfc)},
		"Gamma":          {unary(vec.Gamma[val]), plain(math.Gamma)},
		"Lgamma":         {unary(vec.Lgamma[val]), plain(lgamma)},
		"NormalQuantile": {unary(vec.NormalQuantile[val]), plain(quantile)},
		"Pow":            {vec.Pow[val, val], math.Pow},
		"Hypot":          {vec.Hypot[val, val], math.Hypot},
		"Atan2":          {vec.Atan2[val, val], math.Atan2},
		"Sigmoid":        {unary(vec.Sigmoid[val]), plain(func(x float64) float64 { return 1 / (1 + math.Exp(-x)) })},
		"Logit":          {unary(vec.Logit[val]), plain(func(p float64) float64 { return math.Log(p / (1 - p)) })},
		"Softplus":       {unary(vec.Softplus[val]), plain(func(x float64) float64 { return math.Log1p(math.Exp(x)) })},
		"LogSumExp":      {func(x, y val) val { return vec.LogSumExp(x, y) }, func(x, y float64) float64 { return math.Log(math.Exp(x) + math.Exp(y)) }},
	} {
		t.Run(name, func(t *testing.T) {
			folded := make([]float64, len(xs))
			for i, x := range xs {
				folded[i], _ = c.f(vec.Of(x), vec.Of(ys[i])).Constant()
				want := c.plain(x, ys[i])
				if nearZero := name == "LogSumExp" && math.Abs(folded[i]-want) < 1e-15; !nearZero && !closeTo(folded[i], want, 1e-13) {
					t.Errorf("on %v, %v it gives %v, want %v", x, ys[i], folded[i], want)
				}
			}
			onEachBackend(t, func(t *testing.T) {
				got := mapOne(t, func(x []val) val { return c.f(x[0], x[1]) }, xs, ys)
				wantEach(t, "compiled against folded", got, func(i int) float64 { return folded[i] })
			})
		})
	}
}

const precision = 160

func exact(x float64) *big.Float { return new(big.Float).SetPrec(precision).SetFloat64(x) }

func sum(a, b *big.Float) *big.Float      { return new(big.Float).Add(a, b) }
func product(a, b *big.Float) *big.Float  { return new(big.Float).Mul(a, b) }
func quotient(a, b *big.Float) *big.Float { return new(big.Float).Quo(a, b) }

// bigExp sums the series for x / 2^20, and squares that 20 times.
func bigExp(x *big.Float) *big.Float {
	const halvings, terms = 20, 12
	small, y := new(big.Float).SetMantExp(x, -halvings), exact(1)
	for n := terms; n > 0; n-- {
		y = sum(exact(1), quotient(product(y, small), exact(float64(n))))
	}
	for range halvings {
		y = product(y, y)
	}
	return y
}

// bigLog takes one Newton step from a float64 estimate, which leaves an error of 2^-80.
func bigLog(x *big.Float) *big.Float {
	mantissa := new(big.Float)
	exponent := x.MantExp(mantissa)
	m, _ := mantissa.Float64()
	guess := math.Log(m) + float64(exponent)*math.Ln2
	return sum(exact(guess), sum(product(x, bigExp(exact(-guess))), exact(-1)))
}

// ulps returns the error of got in units of the last place of scale.
func ulps(got float64, want *big.Float, scale float64) float64 {
	scale = math.Abs(scale)
	gap, _ := quotient(sum(exact(-got), want), exact(math.Nextafter(scale, inf)-scale)).Float64()
	return math.Abs(gap)
}

const accuracySamples = 3000

func TestCompoundFunctionsKeepTheirBounds(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	anySize := func() float64 { return []float64{1e-9, 1, 4, 40, 745}[rng.IntN(5)] * (2*rng.Float64() - 1) }
	for name, c := range map[string]struct {
		f      func(val) val
		oracle func(x float64) *big.Float
		draw   func() float64
		bound  float64
	}{
		"Sigmoid": {vec.Sigmoid[val], func(x float64) *big.Float { return quotient(exact(1), sum(exact(1), bigExp(exact(-x)))) }, anySize, 3},
		"Softplus": {vec.Softplus[val], func(x float64) *big.Float {
			e := bigExp(exact(x))
			if x < -30 { // too small to add to 1 even here
				return sum(e, product(exact(-0.5), product(e, e)))
			}
			return bigLog(sum(exact(1), e))
		}, anySize, 2},
		"Logit": {vec.Logit[val], func(p float64) *big.Float { return bigLog(quotient(exact(p), sum(exact(1), exact(-p)))) }, func() float64 {
			u := rng.Float64()
			return []float64{u, u, 0.5 + (u-0.5)*1e-4, math.Exp(-744 * u), 1 - math.Exp(-36*u)}[rng.IntN(5)]
		}, 2},
	} {
		xs, worst := make([]float64, accuracySamples), 0.0
		for i := range xs {
			xs[i] = c.draw()
		}
		for i, got := range mapOne(t, func(x []val) val { return c.f(x[0]) }, xs) {
			want := c.oracle(xs[i])
			scale, _ := want.Float64()
			worst = max(worst, ulps(got, want, scale))
		}
		if t.Logf("%s: %.2f ulp", name, worst); !(worst <= c.bound) {
			t.Errorf("%s is off by %.2f ulp, and promises %v", name, worst, c.bound)
		}
	}
}

func TestLogSumExp(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	columns := make([][]float64, 3)
	for range accuracySamples {
		centre, spread := []float64{0, -1, 900, -900}[rng.IntN(4)], []float64{0.1, 2, 50}[rng.IntN(3)]
		for k := range columns {
			columns[k] = append(columns[k], centre+spread*rng.NormFloat64())
		}
	}
	worst := 0.0
	for i, got := range mapOne(t, func(x []val) val { return vec.LogSumExp(x...) }, columns...) {
		total := exact(0)
		for _, column := range columns {
			total = sum(total, bigExp(exact(column[i])))
		}
		worst = max(worst, ulps(got, bigLog(total), max(math.Abs(got), 1)))
	}
	if t.Logf("%.2f ulp", worst); !(worst <= 3) {
		t.Errorf("three terms are off by %.2f ulp", worst)
	}
	if got, _ := vec.LogSumExp().Constant(); got != -inf {
		t.Errorf("no terms give %v", got)
	}
}
