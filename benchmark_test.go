package mote_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

func lunar(sigma float64) func(*mote.Model) {
	return func(m *mote.Model) {
		speed := m.Sample("speed", dist.Uniform(15, 25))
		angle := m.Sample("angle", dist.Uniform(0, math.Pi/2))
		m.Observe("landing", dist.Normal(physics.Range(speed, angle, physics.MoonGravity), sigma), 200)
	}
}

// volatility is a stochastic volatility model.
func volatility(m *mote.Model) {
	const mu, rho, sigma = -1.02, 0.9702, 0.178
	y := m.Data("y")
	start := m.Sample("start", dist.Normal(mu, sigma/math.Sqrt(1-rho*rho)))
	m.Scan(y.Len(), []vec.Value{start}, func(t vec.Value, state []vec.Value) []vec.Value {
		x := m.Sample("x", dist.Normal(state[0].Shift(-mu).Scale(rho).Shift(mu), sigma))
		m.ObserveValue("y", dist.Normal(0, vec.Exp(x.Scale(0.5))), y.At(t))
		return []vec.Value{x}
	})
}

func simulateVolatility(steps int) []float64 {
	rng, x, y := rand.New(rand.NewPCG(1, 2)), -1.02, make([]float64, steps)
	for t := range y {
		x = -1.02 + 0.9702*(x+1.02) + 0.178*rng.NormFloat64()
		y[t] = math.Exp(x/2) * rng.NormFloat64()
	}
	return y
}

func benchmarkRun(b *testing.B, model func(*mote.Model), sizes []int, opts ...mote.Option) {
	program := must(mote.Compile(model))
	for _, n := range sizes {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				must(program.Run(b.Context(), append(opts, mote.Particles(n), mote.Seed(seed))...))
			}
		})
	}
}

func BenchmarkLunar(b *testing.B) { benchmarkRun(b, lunar(5), []int{10_000, 1_000_000}) }

func BenchmarkVolatility(b *testing.B) {
	benchmarkRun(b, volatility, []int{1000, 100_000}, mote.Data("y", simulateVolatility(750)...))
}

func BenchmarkSummary(b *testing.B) {
	res := run(b, lunar(5), mote.Particles(1_000_000))
	for b.Loop() {
		res.Summary()
	}
}

// BenchmarkRegression traces and runs a straight line with no move written, on each of
// 20 data sets in turn.
func BenchmarkRegression(b *testing.B) {
	for _, rows := range []int{1000, 10_000} {
		sets := make([]regression, 20)
		for i := range sets {
			sets[i] = simulateRegression(rows, 2, uint64(i))
		}
		for name, model := range map[string]func(regression, *mote.Model){"loop": regression.oneByOne, "column": regression.asColumn} {
			b.Run(fmt.Sprintf("%s/%d", name, rows), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					run(b, func(m *mote.Model) { model(sets[i%len(sets)], m) }, thousand, mote.Seed(uint64(i)))
				}
			})
		}
	}
}
