package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// scaledBessel returns exp(-x)·Iₙ(x), for order n of 0 or 1 and x ≥ 0: by the power
// series up to 20, and by the asymptotic series from there.
func scaledBessel(n int, x vec.Value) vec.Value {
	const crossover, powerTerms, asymptoticTerms = 20, 36, 24
	power, asymptotic := []float64{1}, []float64{1}
	for k := 1; k < powerTerms; k++ {
		power = append(power, power[k-1]/float64(k*(k+n)))
	}
	for k := 1; k < asymptoticTerms; k++ {
		asymptotic = append(asymptotic, asymptotic[k-1]*float64((2*k-1)*(2*k-1)-4*n*n)/float64(8*k))
	}
	near := polynomial(x.Square().Scale(0.25), power...).Mul(vec.Exp(x.Neg()))
	if n == 1 {
		near = near.Mul(x.Scale(0.5))
	}
	far := polynomial(vec.Div(1, x), asymptotic...).Div(vec.Sqrt(x).Scale(math.Sqrt2 * math.SqrtPi))
	return vec.Where(vec.Less(x, crossover), near, far)
}
