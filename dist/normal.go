package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// NormalDist is the distribution that [Normal] returns.
type NormalDist struct{ family[scaled[standardNormal]] }

// Normal returns the normal distribution with a mean and a standard deviation:
//
//	p(x) = exp(-z²/2) / (sd·√(2π)),  z = (x - mean)/sd.
func Normal[M, S vec.Operand](mean M, sd S) NormalDist {
	var d NormalDist
	d.valid = positive(sd, "Normal: the sd")
	d.law.location, d.law.scale = vec.Of(mean), d.valid
	return d
}

// Sample returns a draw.
func (d NormalDist) Sample(r *vec.Rand) vec.Value { return d.law.sample(r) }

// LogProb returns the log density at x.
func (d NormalDist) LogProb(x vec.Value) vec.Value {
	// Most models are made of this, so it skips the test of the support, and sums
	// the terms that particles share first.
	return d.law.standardise(x).Square().Scale(-0.5).Sub(vec.Log(d.law.scale).Shift(logSqrt2Pi))
}

type standardNormal struct{ onReals }

// farTail is where the normal tail is about to underflow.
const farTail = 37

func (standardNormal) sample(r *vec.Rand) vec.Value { return r.Normal() }

func (standardNormal) logProb(z vec.Value) vec.Value {
	return z.Square().Scale(-0.5).Shift(-logSqrt2Pi)
}

func (standardNormal) moments() (mean, variance vec.Value) { return vec.Of(0), one }

func (l standardNormal) tails(z vec.Value) split {
	size := vec.Abs(z)
	p := splitAt(vec.Erfc(size.Scale(1 / math.Sqrt2)).Scale(0.5))
	p.logBelow = vec.Where(vec.Greater(size, farTail), l.logFarTail(atLeast(size, farTail)), p.logBelow)
	return p.mirroredWhere(vec.GreaterEqual(z, 0))
}

// logFarTail returns log P(Z > z), by the asymptotic series of Mills's ratio.
func (l standardNormal) logFarTail(z vec.Value) vec.Value {
	return l.logProb(z).Add(vec.Log(polynomial(vec.Div(1, z.Square()), 1, -1, 3, -15, 105, -945).Div(z)))
}

func (l standardNormal) quantile(p split) vec.Value {
	return symmetricQuantile(p, func(p split) vec.Value {
		const edge = -farTail * farTail / 2.0
		logP := atMost(p.logBelow, edge)
		z := vec.Sqrt(logP.Scale(-2).Sub(vec.Log(logP.Scale(-4 * math.Pi))))
		for range 2 { // Newton's method
			z = z.Add(l.logFarTail(z).Sub(logP).Div(z.Add(vec.Div(1, z))))
		}
		return vec.Where(vec.Less(p.logBelow, edge), z.Neg(), vec.NormalQuantile(p.below))
	})
}
