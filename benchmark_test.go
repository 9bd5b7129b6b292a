package mote_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/internal/filters"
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
	benchmarkRun(b, filters.Volatility, []int{1000, 100_000}, mote.Data("y", simulateVolatility(750)...))
}

func BenchmarkSchemes(b *testing.B) {
	for name, scheme := range map[string]mote.Scheme{"systematic": mote.Systematic, "stratified": mote.Stratified, "residual": mote.Residual, "multinomial": mote.Multinomial} {
		b.Run(name, func(b *testing.B) {
			benchmarkRun(b, filters.Volatility, []int{100_000}, mote.Data("y", simulateVolatility(20)...), mote.Resampling(scheme), mote.ResampleBelow(1))
		})
	}
}

func BenchmarkPortable(b *testing.B) {
	benchmarkRun(b, slingshot(299), []int{10_000}, mote.Backend("portable"))
}

func BenchmarkGoFunction(b *testing.B) {
	benchmarkRun(b, func(m *mote.Model) { m.Observe("y", dist.Normal(vec.Call(math.Abs, standard(m)), 1), 1) }, []int{1_000_000})
}

func BenchmarkResult(b *testing.B) {
	res := run(b, lunar(50), mote.Particles(1_000_000))
	for name, f := range map[string]func(){
		"Summary":     func() { res.Summary() },
		"Diagnostics": func() { res.Diagnostics() },
		"Mean":        func() { must(res.Mean("angle")) },
		"Quantiles":   func() { must(must(res.Marginal("angle")).Quantiles(0.05, 0.5, 0.95)) },
		"Expectation": func() { must(res.Expectation(func(x []float64) float64 { return x[0] * x[1] }, "angle", "speed")) },
		"Resample":    func() { must(must(res.Resample(1_000_000)).Matrix("angle", "speed")) },
		"Simulate":    func() { must(res.Simulate(b.Context(), lunar(50))) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f()
			}
		})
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
