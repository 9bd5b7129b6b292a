package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// VonMisesDist is the distribution that [VonMises] returns.
type VonMisesDist struct{ family[vonMises] }

// VonMises returns the distribution of an angle from -π to π, which is nearly normal
// with variance 1/concentration when that is small:
//
//	p(x) = exp(concentration·cos(x - direction)) / (2π·I₀(concentration)).
//
// The direction may be any angle. Mean and Variance are the circular ones: the
// direction, and 1 - E cos(x - direction). CDF counts from -π.
func VonMises[M, K vec.Operand](direction M, concentration K) VonMisesDist {
	l := vonMises{wrapAngle(vec.Of(direction)), vec.Of(concentration)}
	return VonMisesDist{newFamily(l, finite(direction, "VonMises: the direction"), notNegative(concentration, "VonMises: the concentration"))}
}

type vonMises struct{ direction, concentration vec.Value }

// wrapAngle returns the same angle from -π to π.
func wrapAngle(x vec.Value) vec.Value {
	return x.Sub(vec.Round(x.Scale(0.5 / math.Pi)).Scale(2 * math.Pi))
}

// haversine returns (1 - cos x)/2, accurately near zero.
func haversine(x vec.Value) vec.Value { return vec.Sin(x.Scale(0.5)).Square() }

// sample is the method of Best and Fisher, written in t = tan(θ/2) so that it holds
// for every concentration. The proposal for t is Cauchy.
func (l vonMises) sample(r *vec.Rand) vec.Value {
	twice := l.concentration.Scale(2)
	least := vec.Div(0.5, vec.Hypot(1, twice).Add(twice)).Shift(0.5)
	scale := vec.Sqrt(least.Div(least.Add(twice)))
	t := reject(func() ([]vec.Value, vec.Bool) {
		return []vec.Value{scale.Mul(cauchy{}.sample(r)), r.Uniform()}, vec.True()
	}, func(x []vec.Value) vec.Bool {
		square, u := x[0].Square(), x[1]
		w := least.Add(twice.Mul(square.Div(square.Shift(1))))
		return vec.Greater(u, w.Mul(vec.Exp(vec.Sub(1, w))))
	})[0]
	return wrapAngle(l.direction.Add(vec.Atan(t).Scale(2)))
}

func (l vonMises) logProb(x vec.Value) vec.Value {
	return l.logKernel(x.Sub(l.direction)).Sub(vec.Log(scaledBessel(0, l.concentration).Scale(2 * math.Pi)))
}

// logKernel returns the log density at an angle from the direction, less that at the direction.
func (l vonMises) logKernel(angle vec.Value) vec.Value {
	return l.concentration.Scale(-2).Mul(haversine(angle))
}

func (vonMises) support() Support { return Interval(-math.Pi, math.Pi) }

func (l vonMises) moments() (mean, variance vec.Value) {
	k := l.concentration
	series := polynomial(vec.Div(1, k), 0, 1.0/2, 1.0/8, 1.0/8)
	return l.direction, vec.Where(vec.Greater(k, 1e4), series, vec.Sub(1, scaledBessel(1, k).Div(scaledBessel(0, k))))
}

// tails adds up the three arcs on which the density is monotonic.
func (l vonMises) tails(x vec.Value) split {
	opposite := l.direction.Add(vec.Where(vec.Less(l.direction, 0), math.Pi, -math.Pi))
	ends := []vec.Value{vec.Of(-math.Pi), vec.Min(l.direction, opposite), vec.Max(l.direction, opposite), vec.Of(math.Pi)}
	var below, above []vec.Value
	for i, from := range ends[:3] {
		cut := vec.Clamp(x, from, ends[i+1])
		below, above = append(below, l.logArc(from, cut)), append(above, l.logArc(cut, ends[i+1]))
	}
	return splitAtLogit(vec.LogSumExp(below...).Sub(vec.LogSumExp(above...)))
}

// logArc integrates the kernel over such an arc from its higher end, until it is negligible.
func (l vonMises) logArc(from, to vec.Value) vec.Value {
	const fall = 45
	away := func(x vec.Value) vec.Value { return vec.Abs(wrapAngle(x.Sub(l.direction))) }
	start := vec.Min(away(from), away(to))
	last := haversine(start).Add(vec.Div(fall/2.0, l.concentration))
	reach := vec.Where(vec.Less(last, 1), vec.Asin(vec.Sqrt(last)).Scale(2).Sub(start), infinity)
	logTop := l.logKernel(start)
	return logTop.Add(logIntegral(vec.Min(to.Sub(from), reach), func(step vec.Value) vec.Value {
		// This is logKernel(start + step) - logTop, with nothing to cancel.
		half := step.Scale(0.5)
		return l.concentration.Scale(-2).Mul(vec.Sin(half)).Mul(vec.Abs(vec.Sin(start.Add(half))))
	}))
}

func (l vonMises) quantile(p split) vec.Value { return solve(l, p, normalGuess(l, p)) }
