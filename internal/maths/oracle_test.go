package maths_test

import (
	"math"
	"math/big"
	"sync"
)

// The oracle sums textbook series in math/big. It shares no method or constant
// with the package, and uses package math only for first guesses.

// bits is the precision of the oracle. An operation keeps the larger precision
// of its arguments.
const bits = 192

type number = *big.Float

func wide(x float64, precision uint) number { return new(big.Float).SetPrec(precision).SetFloat64(x) }
func exact(x float64) number                { return wide(x, bits) }
func add(a, b number) number                { return new(big.Float).Add(a, b) }
func sub(a, b number) number                { return new(big.Float).Sub(a, b) }
func mul(a, b number) number                { return new(big.Float).Mul(a, b) }
func div(a, b number) number                { return new(big.Float).Quo(a, b) }
func neg(a number) number                   { return new(big.Float).Neg(a) }
func abs(a number) number                   { return new(big.Float).Abs(a) }
func sqrt(a number) number                  { return new(big.Float).Sqrt(a) }
func ldexp(a number, k int) number          { return new(big.Float).SetMantExp(a, k) }
func whole(n int) number                    { return wide(float64(n), 64) }

func float(a number) float64 {
	x, _ := a.Float64()
	return x
}

func signed(a number, negative bool) number {
	if negative {
		return neg(a)
	}
	return a
}

var (
	one = exact(1)
	// Machin's formula, to enough bits to reduce the largest angle.
	widePi = sub(ldexp(oddSeries(div(wide(1, 1400), whole(5)), -1), 4), ldexp(oddSeries(div(wide(1, 1400), whole(239)), -1), 2))
	pi     = exact(0).Set(widePi)
	ln2    = ldexp(oddSeries(div(one, whole(3)), 1), 1)
	ln10   = bigLog(exact(10))
	rootPi = sqrt(pi)
)

// series sums terms of which the nth is the one before times x·above(n)/below(n).
func series(term, x number, ratio func(n int) (above, below int)) number {
	total := term
	for n := 1; term.Sign() != 0 && term.MantExp(nil) > total.MantExp(nil)-int(total.Prec()); n++ {
		above, below := ratio(n)
		term = div(mul(mul(term, x), whole(above)), whole(below))
		total = add(total, term)
	}
	return total
}

// oddSeries returns atanh x for sign 1, and atan x for sign -1.
func oddSeries(x number, sign int) number {
	return series(x, mul(x, x), func(n int) (int, int) { return sign * (2*n - 1), 2*n + 1 })
}

func bigExpm1(x number) number {
	if math.Abs(float(x)) > 0.5 {
		return sub(bigExp(x), one)
	}
	return series(x, x, func(n int) (int, int) { return 1, n + 1 })
}

func bigExp(x number) number {
	k := math.Round(float(x) / math.Ln2)
	if math.Abs(k) > 5000 {
		return ldexp(one, int(math.Copysign(5000, k)))
	}
	return ldexp(add(one, bigExpm1(sub(x, mul(exact(k), ln2)))), int(k))
}

func bigLog1p(x number) number {
	if math.Abs(float(x)) > 0.45 {
		return bigLog(add(x, one))
	}
	return ldexp(oddSeries(div(x, add(x, whole(2))), 1), 1)
}

func bigLog(x number) number {
	if x.Sign() <= 0 {
		panic("the oracle has no logarithm of " + x.String())
	}
	k := mul(x, exact(0.7)).MantExp(nil)
	return add(mul(whole(k), ln2), bigLog1p(sub(ldexp(x, -k), one)))
}

// bigSin returns sin(x + quarters·π/2).
func bigSin(x number, quarters int) number {
	x = add(x, mul(ldexp(widePi, -1), whole(quarters)))
	k, _ := add(div(x, widePi), signed(exact(0.5), x.Sign() < 0)).Int(nil)
	r := exact(0).Sub(x, mul(new(big.Float).SetInt(k), widePi))
	return signed(series(r, mul(r, r), func(n int) (int, int) { return -1, 2 * n * (2*n + 1) }), k.Bit(0) == 1)
}

func bigHypot(x, y number) number { return sqrt(add(mul(x, x), mul(y, y))) }

func bigAtan2(y, x number) number {
	if x.Sign() < 0 {
		return sub(signed(pi, y.Signbit()), bigAtan2(y, neg(x)))
	}
	const halvings = 4
	for range halvings {
		x = add(x, bigHypot(x, y))
	}
	return ldexp(oddSeries(div(y, x), -1), halvings)
}

func bigAsin(x number) number { return bigAtan2(x, sqrt(sub(one, mul(x, x)))) }
func bigAcos(x number) number { return bigAtan2(sqrt(sub(one, mul(x, x))), x) }
func bigSinh(x number) number { return ldexp(sub(bigExpm1(x), bigExpm1(neg(x))), -1) }
func bigCosh(x number) number { return ldexp(add(bigExp(x), bigExp(neg(x))), -1) }

func bigAsinh(x number) number {
	return signed(bigLog1p(add(abs(x), div(mul(x, x), add(one, bigHypot(x, one))))), x.Sign() < 0)
}

func bigPow(x, y number) number {
	return signed(bigExp(mul(y, bigLog(abs(x)))), x.Sign() < 0 && !ldexp(y, -1).IsInt())
}

func bigErf(x number) number {
	if math.Abs(float(x)) > 5 {
		return signed(sub(one, bigErfc(abs(x))), x.Sign() < 0)
	}
	z := mul(x, x)
	total := series(x, z, func(n int) (int, int) { return 2, 2*n + 1 })
	return div(ldexp(mul(total, bigExp(neg(z))), 1), rootPi)
}

func bigErfc(x number) number {
	if float(x) <= 5 {
		return sub(one, bigErf(x))
	}
	// Laplace's continued fraction.
	fraction := x
	for n := 60; n > 0; n-- {
		fraction = add(x, div(ldexp(whole(n), -1), fraction))
	}
	return div(bigExp(neg(mul(x, x))), mul(fraction, rootPi))
}

func bigNormalQuantile(p number) number {
	if float(p) > 0.5 {
		return neg(bigNormalQuantile(sub(one, p)))
	}
	// Newton's method on log erfc y = log 2p, which is concave.
	target := bigLog(ldexp(p, 1))
	y := exact(math.Erfcinv(2 * float(p)))
	if float(p) < 1e-15 {
		y = sqrt(neg(target))
	}
	for {
		tail := bigErfc(y)
		step := ldexp(mul(mul(sub(bigLog(tail), target), tail), mul(rootPi, bigExp(mul(y, y)))), -1)
		if y = add(y, step); math.Abs(float(step)) <= 1e-13*float(y) {
			return neg(mul(y, sqrt(exact(2))))
		}
	}
}

// stirling holds B(2n)/(2n·(2n-1)), with Bernoulli numbers by Akiyama and Tanigawa.
var stirling = sync.OnceValue(func() (terms []number) {
	var row []*big.Rat
	for m := range int64(31) {
		row = append(row, big.NewRat(1, m+1))
		for j := m; j > 0; j-- {
			row[j-1].Mul(big.NewRat(j, 1), row[j-1].Sub(row[j-1], row[j]))
		}
		if m > 0 && m%2 == 0 {
			terms = append(terms, div(exact(0).SetRat(row[0]), whole(int(m*(m-1)))))
		}
	}
	return terms
})

var logRootTwoPi = ldexp(bigLog(ldexp(pi, 1)), -1)

func bigLgamma(x number) number {
	if x.Sign() < 0 {
		return sub(bigLog(div(pi, abs(bigSin(mul(x, widePi), 0)))), bigLgamma(sub(one, x)))
	}
	if x.Cmp(one) == 0 || x.Cmp(whole(2)) == 0 {
		return exact(0)
	}
	factors := one
	for ; float(x) < 40; x = add(x, one) {
		factors = mul(factors, x)
	}
	total, power := add(sub(mul(sub(x, exact(0.5)), bigLog(x)), x), logRootTwoPi), x
	for _, c := range stirling() {
		total, power = add(total, div(c, power)), mul(power, mul(x, x))
	}
	return sub(total, bigLog(factors))
}

func bigGamma(x number) number {
	return signed(bigExp(bigLgamma(x)), x.Sign() < 0 && math.Mod(math.Floor(float(x)), 2) != 0)
}
