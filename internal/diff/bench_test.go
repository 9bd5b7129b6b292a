package diff_test

import (
	"testing"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

// flight returns the range of a shot with quadratic drag after some Euler steps.
func flight(steps int) scalar {
	return func(x []value) value {
		dt := 2 / float64(steps)
		return vec.Loop(steps, list(value{}, x[0], x[1]), func(_ value, s []value) []value {
			loss := vec.Norm(s[1:]).Mul(x[2]).Scale(dt)
			return list(s[0].Add(s[1].Scale(dt)), s[1].Sub(s[1].Mul(loss)), s[2].Sub(s[2].Mul(loss)).Sub(x[3].Scale(dt)))
		})[0]
	}
}

// regression returns the log likelihood of 200 rows of a logistic regression.
func regression(x []value) value {
	return sumOver(200, func(i value) value {
		row := make([]value, len(x))
		for j := range row {
			row[j] = i.Scale(0.001 * float64(j+1))
		}
		return dist.BernoulliLogit(vec.Dot(x, row)).LogProb(vec.Of(1))
	})
}

func BenchmarkGradient(b *testing.B) {
	for _, c := range []struct {
		name              string
		f                 scalar
		inputs, particles int
	}{
		{"regression", regression, 20, 4096},
		{"flight200", flight(200), 4, 16384},
		{"flight100000", flight(100_000), 4, 128},
	} {
		run := func(outputs func(x []value) []value) func(*testing.B) {
			return func(b *testing.B) {
				program, err := mote.Compile(func(m *mote.Model) {
					m.Deterministic("sum", vec.Sum(outputs(m.SampleVector("x", dist.IID(c.inputs, dist.Uniform(0.5, 1))))...))
				})
				for err == nil && b.Loop() {
					_, err = program.Run(b.Context(), mote.Particles(c.particles), mote.Workers(1))
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		}
		b.Run(c.name+"/value", run(func(x []value) []value { return list(c.f(x)) }))
		b.Run(c.name+"/gradient", run(func(x []value) []value {
			y, dy := vec.Gradient(c.f, x)
			return append(dy, y)
		}))
	}
}
