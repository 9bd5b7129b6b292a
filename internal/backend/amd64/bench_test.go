//go:build amd64

package amd64

import (
	"fmt"
	"testing"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

func BenchmarkRun(b *testing.B) {
	for _, backend := range Available() {
		for _, w := range workloads {
			for _, lanes := range []int{64, 1024} {
				b.Run(fmt.Sprintf("%s/%s/%d", backend.Name(), w.name, lanes), func(b *testing.B) {
					p := lower(b, w.graph())
					benchmarkKernel(b, compile(b, backend, p), tameFrame(p, lanes))
				})
			}
		}
	}
}

// BenchmarkPlans measures the choices that bestPlan has.
func BenchmarkPlans(b *testing.B) {
	for _, backend := range Available() {
		set := backend.(isa)
		for _, w := range workloads {
			for copies := 1; copies <= 8; copies *= 2 {
				for batch := 1; batch <= copies; batch *= 2 {
					b.Run(fmt.Sprintf("%s/%s/copies=%d/batch=%d", set.name, w.name, copies, batch), func(b *testing.B) {
						p := lower(b, w.graph())
						k, text := translate(analyse(set, p), plan{copies, batch})
						if err := k.load(text); err != nil {
							b.Fatal(err)
						}
						benchmarkKernel(b, k, tameFrame(p, 1024))
					})
				}
			}
		}
	}
}

func benchmarkKernel(b *testing.B, k kernel.Kernel, f *kernel.Frame) {
	for b.Loop() {
		if err := k.Run(f); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*f.Lanes), "ns/lane")
}

func BenchmarkCompile(b *testing.B) {
	for _, backend := range Available() {
		for _, g := range []ir.Graph{small(), volatility(), slingshot(), wide(24, 8), wide(200, 25), wide(2000, 25)} {
			p := lower(b, g)
			b.Run(fmt.Sprintf("%s/values=%d", backend.Name(), len(p.Values)), func(b *testing.B) {
				for b.Loop() {
					compile(b, backend, p)
				}
			})
		}
	}
}
