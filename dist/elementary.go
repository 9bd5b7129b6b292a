package dist

import (
	"math"
	"slices"

	"github.com/mote/mote/vec"
)

// atLeast is a cheaper vec.Max, for a bound that is not NaN.
func atLeast[B vec.Operand](x vec.Value, bound B) vec.Value {
	return vec.Where(vec.Less(x, bound), bound, x)
}

// atMost is a cheaper vec.Min, for a bound that is not NaN.
func atMost[B vec.Operand](x vec.Value, bound B) vec.Value {
	return vec.Where(vec.Greater(x, bound), bound, x)
}

func strictlyBetween(x, lo, hi vec.Value) vec.Bool { return vec.Less(lo, x).And(vec.Less(x, hi)) }

// over returns x/y. Its division is done once for all particles that share y.
func over(x, y vec.Value) vec.Value { return x.Mul(vec.Div(1, y)) }

// times returns a·b, where zero times anything is zero.
func times(a, b vec.Value) vec.Value {
	return vec.Where(vec.Equal(a, 0).And(vec.IsFinite(b).Not()), 0, a.Mul(b))
}

// polynomial returns c[0] + c[1]·x + c[2]·x² + ...
func polynomial(x vec.Value, c ...float64) vec.Value {
	sum := vec.Of(c[len(c)-1])
	for _, coefficient := range slices.Backward(c[:len(c)-1]) {
		sum = sum.Mul(x).Shift(coefficient)
	}
	return sum
}

// logOfProduct returns log(x·y), even where a small x makes the product underflow.
func logOfProduct(x, y vec.Value) vec.Value {
	const lift = 900
	lost := vec.Less(x.Mul(y), tiny)
	return vec.Log(x.Mul(vec.Where(lost, math.Ldexp(1, lift), 1)).Mul(y)).Sub(vec.Where(lost, lift*math.Ln2, 0))
}

// log1mExp returns log(1 - eˣ) for x ≤ 0.
func log1mExp(x vec.Value) vec.Value {
	return vec.Where(vec.Greater(x, -math.Ln2), vec.Log(vec.Abs(vec.Expm1(x))), vec.Log1p(vec.Exp(x).Neg()))
}

// log1pSquare returns log(1 + x²), with no overflow.
func log1pSquare(x vec.Value) vec.Value {
	huge := vec.Greater(vec.Abs(x), 1e100)
	return vec.Log1p(vec.Where(huge, atMost(vec.Abs(x), math.MaxFloat64), x.Square())).Mul(vec.Where(huge, 2, 1))
}

// exponentialDraw returns a draw from the exponential distribution with mean 1.
func exponentialDraw(r *vec.Rand) vec.Value { return vec.Log(r.Uniform()).Neg() }
