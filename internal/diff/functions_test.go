package diff_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mathext"

	"github.com/mote/mote/vec"
)

// digamma is gonum's, at an argument large enough for its series to be exact.
func digamma(x float64) float64 {
	if x < 200 {
		return digamma(x+1) - 1/x
	}
	return mathext.Digamma(x)
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func TestEachFunctionHasItsSlope(t *testing.T) {
	anywhere, positive, unit := []float64{-30, -1.3, 0, 0.4, 7}, []float64{1e-9, 0.4, 1, 1e9}, []float64{-0.99, 0, 0.5}
	offPoles := []float64{-4.3, -0.5, 1e-3, 1, 2.5, 40}
	for name, c := range map[string]struct {
		f     func(value) value
		slope func(float64) float64
		at    []float64
	}{
		"Sqrt":  {vec.Sqrt[value], func(x float64) float64 { return 0.5 / math.Sqrt(x) }, positive},
		"Cbrt":  {vec.Cbrt[value], func(x float64) float64 { return math.Cbrt(x) / (3 * x) }, offPoles},
		"Exp":   {vec.Exp[value], math.Exp, anywhere},
		"Exp2":  {vec.Exp2[value], func(x float64) float64 { return math.Ln2 * math.Exp2(x) }, anywhere},
		"Expm1": {vec.Expm1[value], math.Exp, anywhere},
		"Log":   {vec.Log[value], func(x float64) float64 { return 1 / x }, positive},
		"Log2":  {vec.Log2[value], func(x float64) float64 { return 1 / (x * math.Ln2) }, positive},
		"Log10": {vec.Log10[value], func(x float64) float64 { return 1 / (x * math.Ln10) }, positive},
		"Log1p": {vec.Log1p[value], func(x float64) float64 { return 1 / (1 + x) }, unit},
		"Sin":   {vec.Sin[value], math.Cos, anywhere},
		"Cos":   {vec.Cos[value], func(x float64) float64 { return -math.Sin(x) }, anywhere},
		"Tan":   {vec.Tan[value], func(x float64) float64 { return math.Pow(math.Cos(x), -2) }, anywhere},
		"Asin":  {vec.Asin[value], func(x float64) float64 { return 1 / math.Sqrt(1-x*x) }, unit},
		"Acos":  {vec.Acos[value], func(x float64) float64 { return -1 / math.Sqrt(1-x*x) }, unit},
		"Atan":  {vec.Atan[value], func(x float64) float64 { return 1 / (1 + x*x) }, anywhere},
		"Sinh":  {vec.Sinh[value], math.Cosh, anywhere},
		"Cosh":  {vec.Cosh[value], math.Sinh, anywhere},
		"Tanh":  {vec.Tanh[value], func(x float64) float64 { return math.Pow(math.Cosh(x), -2) }, anywhere},
		"Asinh": {vec.Asinh[value], func(x float64) float64 { return 1 / math.Sqrt(x*x+1) }, anywhere},
		"Acosh": {vec.Acosh[value], func(x float64) float64 { return 1 / math.Sqrt(x*x-1) }, []float64{1.1, 50}},
		"Atanh": {vec.Atanh[value], func(x float64) float64 { return 1 / (1 - x*x) }, unit},
		"Erf":   {vec.Erf[value], func(x float64) float64 { return 2 / math.SqrtPi * math.Exp(-x*x) }, anywhere},
		"Erfc":  {vec.Erfc[value], func(x float64) float64 { return -2 / math.SqrtPi * math.Exp(-x*x) }, anywhere},
		"NormalQuantile": {vec.NormalQuantile[value], func(p float64) float64 {
			return math.Sqrt(2*math.Pi) * math.Exp(math.Pow(mathext.NormalQuantile(p), 2)/2)
		}, []float64{1e-9, 0.5, 0.9}},
		"Gamma":    {vec.Gamma[value], func(x float64) float64 { return math.Gamma(x) * digamma(x) }, offPoles},
		"Lgamma":   {vec.Lgamma[value], digamma, offPoles},
		"Digamma":  {vec.Digamma[value], func(x float64) float64 { return mathext.Zeta(2, x) }, offPoles},
		"Sigmoid":  {vec.Sigmoid[value], func(x float64) float64 { return sigmoid(x) * sigmoid(-x) }, anywhere},
		"Logit":    {vec.Logit[value], func(p float64) float64 { return 1 / (p * (1 - p)) }, []float64{1e-9, 0.25, 0.5, 0.6, 0.99}},
		"Softplus": {vec.Softplus[value], sigmoid, anywhere},
		"Abs":      {vec.Abs[value], func(x float64) float64 { return math.Copysign(1, x) }, anywhere},
		"steps": {func(x value) value {
			return vec.Sum(vec.Sign(x), vec.Floor(x), vec.Ceil(x), vec.Trunc(x), vec.Round(x))
		}, func(float64) float64 { return 0 }, anywhere},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, gradient mode) {
				got := gradients(t, gradient, certain(func(x []value) value { return c.f(x[0]) }), transpose([][]float64{c.at})...)
				for i, x := range c.at {
					if want := c.slope(x); !(math.Abs(got[i][0]-want) <= 1e-13*math.Abs(want)) {
						t.Errorf("the slope at %v is %v, want %v", x, got[i][0], want)
					}
				}
			})
		})
	}
}

func TestFunctionsOfTwoArguments(t *testing.T) {
	for name, c := range map[string]struct {
		f        func(x, y value) value
		at, want []float64
	}{
		"Pow":             {vec.Pow[value, value], []float64{2, 3}, []float64{12, 8 * math.Ln2}},
		"Pow of 0":        {vec.Pow[value, value], []float64{0, 3}, []float64{0, 0}},
		"Pow of 0 to 0":   {vec.Pow[value, value], []float64{0, 0}, []float64{0, 0}},
		"Pow to numbers":  {func(x, y value) value { return vec.Sum(vec.Pow(x, 2), vec.Pow(x, 1), vec.Pow(x, 0), vec.Pow(y, 3)) }, []float64{-3, -2}, []float64{-5, 12}},
		"Hypot":           {vec.Hypot[value, value], []float64{3e200, -4e200}, []float64{0.6, -0.8}},
		"Hypot at 0":      {vec.Hypot[value, value], []float64{0, 0}, []float64{0, 0}},
		"Atan2":           {vec.Atan2[value, value], []float64{3, -4}, []float64{-4.0 / 25, -3.0 / 25}},
		"Mod":             {vec.Mod[value, value], []float64{-7.5, 2}, []float64{1, 3}},
		"Mod near a jump": {vec.Mod[value, value], []float64{1, 0.1}, []float64{1, -9}},
		"Min":             {vec.Min[value, value], []float64{2, 1}, []float64{0, 1}},
		"Max":             {vec.Max[value, value], []float64{1, 2}, []float64{0, 1}},
		"Max at a tie":    {vec.Max[value, value], []float64{1, 1}, []float64{1, 0}},
		"LogSumExp":       {func(x, y value) value { return vec.LogSumExp(x, y) }, []float64{800, 801}, []float64{sigmoid(-1), sigmoid(1)}},
	} {
		t.Run(name, func(t *testing.T) { wantGradient(t, func(x []value) value { return c.f(x[0], x[1]) }, c.at, c.want) })
	}
}

func derivative(f scalar) scalar { return func(x []value) value { return reverse(f, x)[0] } }

func TestHigherDerivativesOfLgamma(t *testing.T) {
	f, factorial := derivative(func(x []value) value { return vec.Lgamma(x[0]) }), 1.0
	for n := 1.0; n <= 6; n++ {
		f, factorial = derivative(f), factorial*n
		for _, x := range []float64{-2.3, 0.01, 1.7, 300} {
			got := evaluateAt(t, func(x []value) []value { return list(f(x)) }, x)[0]
			if want := math.Pow(-1, n+1) * factorial * mathext.Zeta(n+1, x); !near(got/want, 1, 1e-13) {
				t.Errorf("derivative %v of Digamma at %v is %v, want %v", n, x, got, want)
			}
		}
	}
	wantFault(t, "no derivative of polygamma", func(x []value) []value { return reverse(f, x) }, 1)
}

func TestDigamma(t *testing.T) {
	for x := -5.013; x < 30; x += 0.0731 {
		if got, _ := vec.Digamma(x).Constant(); !near(got, digamma(x), 1e-14) {
			t.Errorf("Digamma(%v) is %v, want %v", x, got, digamma(x))
		}
	}
	got := evaluateAt(t, func(x []value) []value { return list(vec.Digamma(x[0]), vec.Digamma(x[1]), vec.Digamma(x[2])) }, 0, -3, math.Inf(1))
	if !math.IsNaN(got[0]) || !math.IsNaN(got[1]) || !math.IsInf(got[2], 1) {
		t.Errorf("Digamma of 0, -3 and +Inf is %v", got)
	}
}
