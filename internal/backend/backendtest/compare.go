// Package backendtest checks a back end against the portable one, on random
// programs that use every primitive.
package backendtest

import (
	"flag"
	"fmt"
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

// Compiler compiles p. It may draw from t to vary how.
type Compiler func(t *rapid.T, p *ir.Program) (kernel.Kernel, error)

// Check compares compile with the portable back end on the given number of random
// programs. They are the same every time, unless the flags -rapid.seed and
// -rapid.checks ask for others.
func Check(t *testing.T, programs int, compile Compiler) {
	t.Helper()
	defaultFlag(t, "rapid.seed", "1")
	defaultFlag(t, "rapid.checks", strconv.Itoa(programs))
	defaultFlag(t, "rapid.nofailfile", "true")
	rapid.Check(t, func(t *rapid.T) {
		shape := Shape{
			Seed:  rapid.Uint64().Draw(t, "seed"),
			Size:  rapid.SampledFrom([]int{3, 10, 30, 60, 100, 250}).Draw(t, "size"),
			Reach: rapid.SampledFrom([]int{2, 5, 10, 20, 40, 100}).Draw(t, "reach"),
			Depth: rapid.SampledFrom([]int{1, 2, 3, 0}).Draw(t, "depth"),
			Vars:  rapid.SampledFrom([]int{2, 4, 8, 16, 40}).Draw(t, "vars"),
			Calls: rapid.Bool().Draw(t, "calls"),
		}
		p := Generate(shape)
		k, err := compile(t, p)
		if err == nil {
			err = Compare(p, k, kernel.Align*rapid.IntRange(1, 3).Draw(t, "groups"), shape.Seed)
		}
		if err != nil {
			t.Fatalf("%v\n%v", err, p)
		}
	})
}

// defaultFlag sets a flag for the length of a test, unless the user has set it.
func defaultFlag(t *testing.T, name, value string) {
	f := flag.Lookup(name)
	if f.Value.String() != f.DefValue {
		return
	}
	set := func(value string) {
		if err := f.Value.Set(value); err != nil {
			t.Fatal(err)
		}
	}
	set(value)
	t.Cleanup(func() { set(f.DefValue) })
}

// Compare runs k and the portable kernel for p on like frames from [NewFrame], and
// reports the first difference in what they leave there.
func Compare(p *ir.Program, k kernel.Kernel, lanes int, seed uint64) error {
	oracle, err := portable.Backend{}.Compile(p)
	if err != nil {
		return err
	}
	got, want := NewFrame(p, lanes, seed), NewFrame(p, lanes, seed)
	if err := oracle.Run(want); err != nil {
		return fmt.Errorf("portable: %w", err)
	}
	if err := k.Run(got); err != nil {
		return err
	}
	return Diff(got, want)
}

// Diff reports the first difference in the bits of two frames of one shape. In
// totals, all NaNs count as equal.
func Diff(got, want *kernel.Frame) (err error) {
	compare := func(what string, slot int, got, want []float64) {
		for i := 0; i < len(want) && err == nil; i++ {
			g, w := math.Float64bits(got[i]), math.Float64bits(want[i])
			if g != w && (what != "total" || !math.IsNaN(got[i]) || !math.IsNaN(want[i])) {
				err = fmt.Errorf("%s %d, element %d: got %v (%#x), want %v (%#x)", what, slot, i, got[i], g, want[i], w)
			}
		}
	}
	compare("parameters", 0, got.Params, want.Params)
	for slot := range want.In {
		compare("input", slot, got.In[slot], want.In[slot])
	}
	for slot := range want.Out {
		compare("output", slot, got.Out[slot], want.Out[slot])
	}
	for slot := range want.Arrays {
		compare("array", slot, got.Arrays[slot].Data, want.Arrays[slot].Data)
	}
	for slot := range want.Totals {
		compare("total", slot, got.Totals[slot][:], want.Totals[slot][:])
	}
	return err
}
