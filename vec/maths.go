package vec

import (
	"math"

	"github.com/mote/mote/internal/maths"
)

// Sqrt returns the square root of x.
func Sqrt[X Operand](x X) Value { return wrap(node(x).Sqrt()) }

// Cbrt returns the cube root of x.
func Cbrt[X Operand](x X) Value { return wrap(maths.Cbrt(node(x))) }

// Exp returns e to the power x.
func Exp[X Operand](x X) Value { return wrap(maths.Exp(node(x))) }

// Exp2 returns 2 to the power x.
func Exp2[X Operand](x X) Value { return wrap(maths.Exp2(node(x))) }

// Expm1 returns Exp(x) - 1, accurately near zero.
func Expm1[X Operand](x X) Value { return wrap(maths.Expm1(node(x))) }

// Log returns the natural logarithm of x.
func Log[X Operand](x X) Value { return wrap(maths.Log(node(x))) }

// Log2 returns the binary logarithm of x.
func Log2[X Operand](x X) Value { return wrap(maths.Log2(node(x))) }

// Log10 returns the decimal logarithm of x.
func Log10[X Operand](x X) Value { return wrap(maths.Log10(node(x))) }

// Log1p returns Log(1 + x), accurately near zero.
func Log1p[X Operand](x X) Value { return wrap(maths.Log1p(node(x))) }

// Sin returns the sine of x radians.
func Sin[X Operand](x X) Value { return wrap(maths.Sin(node(x))) }

// Cos returns the cosine of x radians.
func Cos[X Operand](x X) Value { return wrap(maths.Cos(node(x))) }

// Tan returns the tangent of x radians.
func Tan[X Operand](x X) Value { return wrap(maths.Tan(node(x))) }

// Asin returns the arcsine of x.
func Asin[X Operand](x X) Value { return wrap(maths.Asin(node(x))) }

// Acos returns the arccosine of x.
func Acos[X Operand](x X) Value { return wrap(maths.Acos(node(x))) }

// Atan returns the arctangent of x.
func Atan[X Operand](x X) Value { return wrap(maths.Atan(node(x))) }

// Sinh returns the hyperbolic sine of x.
func Sinh[X Operand](x X) Value { return wrap(maths.Sinh(node(x))) }

// Cosh returns the hyperbolic cosine of x.
func Cosh[X Operand](x X) Value { return wrap(maths.Cosh(node(x))) }

// Tanh returns the hyperbolic tangent of x.
func Tanh[X Operand](x X) Value { return wrap(maths.Tanh(node(x))) }

// Asinh returns the inverse hyperbolic sine of x.
func Asinh[X Operand](x X) Value { return wrap(maths.Asinh(node(x))) }

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh[X Operand](x X) Value { return wrap(maths.Acosh(node(x))) }

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh[X Operand](x X) Value { return wrap(maths.Atanh(node(x))) }

// Erf returns the error function of x.
func Erf[X Operand](x X) Value { return wrap(maths.Erf(node(x))) }

// Erfc returns 1 - Erf(x), accurately in the tail.
func Erfc[X Operand](x X) Value { return wrap(maths.Erfc(node(x))) }

// NormalQuantile returns the point below which a standard normal has probability x.
func NormalQuantile[X Operand](x X) Value { return wrap(maths.NormalQuantile(node(x))) }

// Gamma returns the gamma function of x.
func Gamma[X Operand](x X) Value { return wrap(maths.Gamma(node(x))) }

// Lgamma returns Log(|Gamma(x)|). Near its zeros below -2, the error is absolute:
// under 2^-55.
func Lgamma[X Operand](x X) Value { return wrap(maths.Lgamma(node(x))) }

// Digamma returns the derivative of [Lgamma]. Its error is below 1e-14 of the result
// or of 1, whichever is larger.
func Digamma[X Operand](x X) Value { return wrap(maths.Digamma(node(x))) }

// Pow returns x to the power y.
func Pow[X, Y Operand](x X, y Y) Value { return wrap(maths.Pow(node(x), node(y))) }

// Hypot returns Sqrt(x*x + y*y), with no needless overflow or underflow.
func Hypot[X, Y Operand](x X, y Y) Value { return wrap(maths.Hypot(node(x), node(y))) }

// Mod returns the remainder of x/y, with the sign of x.
func Mod[X, Y Operand](x X, y Y) Value { return wrap(maths.Mod(node(x), node(y))) }

// Atan2 returns the angle of the point (x, y), from -Pi to Pi.
func Atan2[Y, X Operand](y Y, x X) Value { return wrap(maths.Atan2(node(y), node(x))) }

// Sigmoid returns 1 / (1 + Exp(-x)), within 3 ulp.
func Sigmoid[X Operand](x X) Value {
	e := Exp(Abs(x).Neg())
	return Where(Less(x, 0), e, 1).Div(e.Shift(1))
}

// Logit returns Log(p / (1 - p)), the inverse of Sigmoid.
func Logit[P Operand](p P) Value {
	near := Min(Sub(1, p), p) // a tie takes the first one's derivative, to suit the sign below
	size := Where(Less(near, 0.25), Log1p(near.Neg()).Sub(Log(near)), Log1p(Sub(1, near.Scale(2)).Div(near)))
	return Where(Less(p, 0.5), size.Neg(), size)
}

// Softplus returns Log(1 + Exp(x)), with no overflow.
func Softplus[X Operand](x X) Value { return Max(x, 0).Add(Log1p(Exp(Abs(x).Neg()))) }

// LogSumExp returns the logarithm of the sum of Exp(x) over xs, with no overflow.
// Its error is that of a sum: at most about an ulp for each term, of the result or
// of 1, whichever is larger.
func LogSumExp(xs ...Value) Value {
	if len(xs) == 0 {
		return Of(math.Inf(-1))
	}
	peak := xs[0].node()
	for _, x := range xs[1:] {
		peak = peak.Max(x.node()) // a NaN that this drops comes back through the sum
	}
	shift := StopGradient(Where(IsFinite(wrap(peak)), wrap(peak), 0))
	terms := make([]Value, len(xs))
	for i, x := range xs {
		terms[i] = Exp(x.Sub(shift))
	}
	return shift.Add(Log(Sum(terms...)))
}
