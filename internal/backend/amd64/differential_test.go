//go:build amd64

package amd64

import (
	"math/bits"
	"testing"

	"pgregory.net/rapid"

	"github.com/mote/mote/internal/backend/backendtest"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

func eachISA(t *testing.T, test func(t *testing.T, set isa)) {
	for _, set := range []isa{avx2, avx512} {
		t.Run(set.name, func(t *testing.T) { test(t, set) })
	}
}

func eachNativeISA(t *testing.T, test func(t *testing.T, set isa)) {
	eachISA(t, func(t *testing.T, set isa) {
		if !set.supported() {
			t.Skip("the processor lacks", set.name)
		}
		test(t, set)
	})
}

// translateAnyhow translates p by any plan, and may leave it no fuel, so that it
// yields in every iteration of every loop.
func translateAnyhow(t *rapid.T, set isa, p *ir.Program) (*compiled, []byte) {
	divisor := func(n int, label string) int { return 1 << rapid.IntRange(0, bits.Len(uint(n))-1).Draw(t, label) }
	pl := plan{copies: divisor(kernel.Align/set.width, "copies")}
	pl.batch = divisor(2*pl.copies, "twice the batch") / 2
	k, text := translate(analyse(set, p), pl)
	k.fuel = rapid.SampledFrom([]int{fuelPerPoll, 0, 500}).Draw(t, "fuel")
	return k, text
}

func TestRandomPrograms(t *testing.T) {
	eachNativeISA(t, func(t *testing.T, set isa) {
		backendtest.Check(t, 500, func(_ *rapid.T, p *ir.Program) (kernel.Kernel, error) { return set.Compile(p) })
	})
}

func TestRandomProgramsByEveryPlan(t *testing.T) {
	eachNativeISA(t, func(t *testing.T, set isa) {
		backendtest.Check(t, 3000, func(t *rapid.T, p *ir.Program) (kernel.Kernel, error) {
			k, text := translateAnyhow(t, set, p)
			return k, k.load(text)
		})
	})
}
