package plan_test

import (
	"runtime"
	"strconv"
	"testing"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

func numbered(prefix string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i)
	}
	return names
}

func regression(n int) func(*mote.Model) {
	names := numbered("y", n)
	return func(m *mote.Model) {
		a, b := m.Sample("a", dist.Normal(0, 1)), m.Sample("b", dist.Normal(0, 1))
		for i, name := range names {
			x := float64(i) / float64(n)
			m.Observe(name, dist.Normal(a.Add(b.Scale(x)), 1), 1-x)
		}
	}
}

func sites(n int) func(*mote.Model) {
	names := numbered("x", n)
	return func(m *mote.Model) {
		for _, name := range names {
			m.Sample(name, dist.Normal(0, 1))
		}
	}
}

func filter(n int) func(*mote.Model) {
	states, observations := numbered("x", n), numbered("y", n)
	return func(m *mote.Model) {
		var x vec.Value
		for t := range n {
			x = m.Sample(states[t], dist.Normal(x.Scale(0.9), 1))
			m.Observe(observations[t], dist.Normal(x, 1), float64(t%3))
		}
	}
}

func runningSum(n int) func(*mote.Model) {
	return func(m *mote.Model) {
		x, sum := m.Sample("x", dist.Normal(0, 1)), vec.Of(0)
		for i := range n {
			sum = sum.Add(x.Scale(float64(i)))
		}
		m.Deterministic("sum", sum)
	}
}

func multivariateNormal(n int) func(*mote.Model) {
	covariance := make([][]float64, n)
	for i := range covariance {
		for j := range n {
			covariance[i] = append(covariance[i], float64(1+min(i, j)))
		}
	}
	return func(m *mote.Model) { m.SampleVector("x", dist.MultivariateNormal(make([]float64, n), covariance)) }
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkCompile(b *testing.B) {
	for _, c := range []struct {
		name  string
		model func(n int) func(*mote.Model)
		sizes []int
	}{
		{"observations", regression, []int{1000, 100_000}},
		{"sites", sites, []int{1000, 100_000}},
		{"filter", filter, []int{1000, 10_000}},
		{"sum", runningSum, []int{1000, 100_000}},
		{"normal", multivariateNormal, []int{50}},
	} {
		for _, n := range c.sizes {
			b.Run(c.name+"/"+strconv.Itoa(n), func(b *testing.B) {
				b.ReportAllocs()
				var program *mote.Program
				model := c.model(n)
				before := heapInUse()
				for b.Loop() {
					var err error
					if program, err = mote.Compile(model); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(heapInUse()-before, "B-kept")
				runtime.KeepAlive(program)
				runtime.KeepAlive(model)
			})
		}
	}
}
