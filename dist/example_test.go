package dist_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

func Example() {
	// Outside a model, vec.Map evaluates a distribution on columns of numbers.
	wait := dist.Gamma(3, 2)
	out, err := vec.Map(context.Background(), func(x []vec.Value) []vec.Value {
		return []vec.Value{wait.LogProb(x[0]), wait.Survival(x[0]), wait.Quantile(vec.Of(0.5))}
	}, []float64{1, 30})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("log density %.4f\nupper tail %.4g\nmedian %.4f\n", out[0], out[1], out[2][0])
	// Output:
	// log density [-0.6137 -51.8113]
	// upper tail [0.6767 1.63e-23]
	// median 1.3370
}

// rayleigh is the distribution of the length of a pair of normal draws.
type rayleigh struct{ scale vec.Value }

func (d rayleigh) Sample(r *vec.Rand) vec.Value {
	return d.scale.Mul(vec.Sqrt(vec.Log(r.Uniform()).Scale(-2)))
}

func (d rayleigh) LogProb(x vec.Value) vec.Value {
	z := x.Div(d.scale)
	logProb := vec.Log(z.Div(d.scale)).Sub(z.Square().Scale(0.5))
	outside := vec.LessEqual(x, 0).Or(vec.Equal(x, math.Inf(1)))
	return vec.Where(outside, math.Inf(-1), logProb).After(d.scale)
}

func (rayleigh) Support() dist.Support { return dist.Positive() }

// CDF and Survival are optional. With them it can be truncated and censored.
func (d rayleigh) CDF(x vec.Value) vec.Value      { return vec.Expm1(d.logSurvival(x)).Neg() }
func (d rayleigh) Survival(x vec.Value) vec.Value { return vec.Exp(d.logSurvival(x)) }

func (d rayleigh) logSurvival(x vec.Value) vec.Value {
	return vec.Max(x, 0).Div(d.scale).Square().Scale(-0.5)
}

func newRayleigh(scale vec.Value) rayleigh {
	return rayleigh{vec.Require(vec.Greater(scale, 0), scale, "Rayleigh: the scale must be positive")}
}

// Any type with Sample, LogProb and Support is a distribution.
func Example_ownDistribution() {
	res, err := mote.Run(context.Background(), func(m *mote.Model) {
		scale := m.Sample("scale", dist.Uniform(1, 10))
		for i, speed := range []float64{3.1, 7.4, 5.2, 4.4} {
			m.Observe(fmt.Sprint("speed", i), newRayleigh(scale), speed)
		}
	}, mote.Particles(100_000), mote.Seed(1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("log evidence %.1f\n", res.LogEvidence())
	// Output: log evidence -9.5
}

func ExampleTable() {
	res, err := mote.Run(context.Background(), func(m *mote.Model) {
		cloudy := m.Sample("cloudy", dist.Bernoulli(0.5))
		// A row for each value of the parent, and a column for each value of the node.
		rain := m.Sample("rain", dist.Table([][]float64{{0.8, 0.2}, {0.2, 0.8}}, cloudy))
		// A node that is 0 or 1 needs only the chance of 1.
		sprinkler := m.Sample("sprinkler", dist.BernoulliTable([]float64{0.5, 0.1}, cloudy))
		m.Observe("wet", dist.BernoulliTable([][]float64{{0, 0.9}, {0.9, 0.99}}, sprinkler, rain), 1)
	}, mote.Particles(1_000_000), mote.Seed(1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("P(wet) = %.2f\n", math.Exp(res.LogEvidence()))
	// Output: P(wet) = 0.65
}
