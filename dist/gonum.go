package dist

import (
	"fmt"
	"math/rand/v2"

	"github.com/mote/mote/vec"
)

// LogProber is a distribution in plain Go, such as those of gonum's distuv.
type LogProber interface{ LogProb(x float64) float64 }

// GonumDist is the distribution that [Gonum] returns.
type GonumDist struct {
	support    Support
	build      func(parameters []float64, src rand.Source) LogProber
	parameters []vec.Value
}

// Gonum adapts a distribution from gonum's distuv, or any other with methods like
// theirs. For each particle, build makes it from the values of the parameters and
// from src, which it must use for any random numbers:
//
//	dist.Gonum(dist.Positive(), func(p []float64, src rand.Source) distuv.F {
//		return distuv.F{D1: p[0], D2: 10, Src: src}
//	}, d1)
//
// Draws come from its Rand method, or from Quantile if Rand is missing or leaves src
// unused. Any other method is invalid unless the distribution has one of that name.
// It runs at the speed of [vec.Call], and checks only that no parameter is NaN.
func Gonum[D LogProber](support Support, build func(parameters []float64, src rand.Source) D, parameters ...vec.Value) GonumDist {
	checked := apply(parameters, func(p vec.Value) vec.Value { return notNaN(p, "Gonum: the parameters") })
	return GonumDist{support, func(p []float64, src rand.Source) LogProber { return build(p, src) }, checked}
}

// watchedSource notes whether it has been used.
type watchedSource struct {
	rand.Source
	used bool
}

func (s *watchedSource) Uint64() uint64 {
	s.used = true
	return s.Source.Uint64()
}

type quantiler interface{ Quantile(p float64) float64 }

// Sample returns a draw.
func (d GonumDist) Sample(r *vec.Rand) vec.Value {
	return d.support.interior(vec.Simulate(r, 1, func(rng *rand.Rand, out, parameters []float64) error {
		src := &watchedSource{Source: rng}
		built := d.build(parameters, src)
		if sampler, ok := built.(interface{ Rand() float64 }); ok {
			if out[0] = sampler.Rand(); src.used {
				return nil
			}
		}
		q, ok := built.(quantiler)
		if !ok {
			return fmt.Errorf("a %T must draw from the source that it is given, or have a Quantile method", built)
		}
		out[0] = q.Quantile((float64(rng.Uint64N(1<<52)) + 0.5) / (1 << 52))
		return nil
	}, d.parameters...)[0])
}

// callGonum returns the named method, of interface M, at x. It returns otherwise,
// with no call, where wanted is false.
func callGonum[M any](d GonumDist, name string, method func(M, float64) float64, wanted vec.Bool, x, otherwise vec.Value) vec.Value {
	return vec.CallVector(1, func(out, in []float64) error {
		if out[0] = in[2]; in[0] == 0 {
			return nil
		}
		built := d.build(in[3:], nil)
		m, ok := built.(M)
		if !ok {
			return fmt.Errorf("a %T has no %s method", built, name)
		}
		out[0] = method(m, in[1])
		return nil
	}, append([]vec.Value{wanted.Indicator(), x, otherwise}, d.parameters...)...)[0]
}

// LogProb returns the log of the density, or of the mass, at x.
func (d GonumDist) LogProb(x vec.Value) vec.Value {
	inside := d.support.contains(x)
	return within(inside, x, callGonum(d, "LogProb", LogProber.LogProb, inside, x, x))
}

// Support returns the support that was given.
func (d GonumDist) Support() Support { return d.support }

// CDF returns P(X ≤ x).
func (d GonumDist) CDF(x vec.Value) vec.Value {
	type cdf interface{ CDF(float64) float64 }
	x, inside, below := d.support.locate(x)
	return callGonum(d, "CDF", cdf.CDF, inside, x, below)
}

// Survival returns P(X > x).
func (d GonumDist) Survival(x vec.Value) vec.Value {
	type survival interface{ Survival(float64) float64 }
	x, inside, below := d.support.locate(x)
	return callGonum(d, "Survival", survival.Survival, inside, x, vec.Sub(1, below))
}

// Quantile returns the least x with P(X ≤ x) ≥ p.
func (d GonumDist) Quantile(p vec.Value) vec.Value {
	return callGonum(d, "Quantile", quantiler.Quantile, vec.True(), probability(p, "Quantile: the probability"), p)
}

// Mean returns the mean.
func (d GonumDist) Mean() vec.Value {
	type mean interface{ Mean() float64 }
	return callGonum(d, "Mean", func(m mean, _ float64) float64 { return m.Mean() }, vec.True(), one, one)
}

// Variance returns the variance.
func (d GonumDist) Variance() vec.Value {
	type variance interface{ Variance() float64 }
	return callGonum(d, "Variance", func(v variance, _ float64) float64 { return v.Variance() }, vec.True(), one, one)
}
