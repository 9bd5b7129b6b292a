package maths

import (
	"fmt"
	"math"

	"github.com/mote/mote/internal/ir"
)

// Digamma returns ψ(x), the derivative of log |Γ(x)|, or NaN at a pole. Its error is
// below 1e-14 of the result or of 1, whichever is larger.
func Digamma(x *ir.Node) *ir.Node { return digammaFunc.Of(x) }

// highestOrder is the last derivative of ψ that exists here.
const highestOrder = 6

var digammaFunc = polygammaFunc(0)

// polygammaFunc returns derivative n of ψ, with a rule that leads to the next.
func polygammaFunc(n int) *ir.Function {
	f := unary(fmt.Sprint("polygamma ", n), func(x *ir.Node) *ir.Node { return polygamma(n, x) })
	if n < highestOrder {
		next := polygammaFunc(n + 1)
		f.Partial = func(_ *ir.Node, args []*ir.Node, _ int) *ir.Node { return next.Of(args[0]) }
	}
	return f
}

// polygamma reflects x ≤ 0 by the derivatives of ψ(x) = ψ(1 - x) - π·cot πx.
func polygamma(n int, x *ir.Node) *ir.Node {
	left := x.Le(zero)
	y := polygammaPositive(n, ir.Select(left, one.Sub(x), x))
	return unless(left, y, x, func(x *ir.Node) *ir.Node {
		cot := one.Div(reduce(x.Sub(x.Round()).Mul(num(math.Pi))).tan())
		return ir.Select(isPole(x), nan, y.Mul(num(alternating(n))).Sub(horner(cot, cotDerivative(n))))
	})
}

// alternating returns (-1)^n.
func alternating(n int) float64 { return float64(1 - 2*(n%2)) }

// cotDerivative returns derivative n of π·cot πx as a polynomial in cot πx.
func cotDerivative(n int) []float64 {
	p := []float64{0, math.Pi}
	for range n {
		next := make([]float64, len(p)+1)
		for k := 1; k < len(p); k++ {
			c := float64(-math.Pi * float64(k) * p[k]) // the conversion forbids fusion
			next[k-1] += c
			next[k+1] += c
		}
		p = next
	}
	return p
}

// bernoulli holds B₂, B₄ and so on.
var bernoulli = []float64{1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6, -3617.0 / 510}

// polygammaPositive steps x up by ψ(x) = ψ(x + 1) - 1/x to a z at which
// ψ(z) = log z - 1/2z - Σ B₂ₖ/(2k·z²ᵏ) has converged, and differentiates both n times.
func polygammaPositive(n int, x *ir.Node) *ir.Node {
	power := func(r *ir.Node, k int) *ir.Node {
		y := one
		for range k {
			y = y.Mul(r)
		}
		return y
	}
	// rising returns k(k + 1)...(k + m - 1).
	rising := func(k, m int) float64 {
		y := 1
		for i := range m {
			y *= k + i
		}
		return float64(y)
	}
	steps := 9 + 2*n
	z := x.Add(num(float64(steps)))
	r := one.Div(z)
	series := make([]float64, len(bernoulli)+1)
	for k := 1; k < len(series); k++ {
		series[k] = bernoulli[k-1] * rising(2*k, n) / float64(2*k)
	}
	near := power(r, n+1).Mul(half)
	for k := steps - 1; k >= 0; k-- {
		near = near.Add(power(one.Div(x.Add(num(float64(k)))), n+1))
	}
	sum := ir.FMA(horner(r.Mul(r), series), power(r, n), near.Mul(num(rising(1, n))))
	if n == 0 {
		return logCases(z, logOfSplit(split(z))).Sub(sum)
	}
	return ir.FMA(power(r, n), num(rising(1, n-1)), sum).Mul(num(alternating(n + 1)))
}
