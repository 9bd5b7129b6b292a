package lanes

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

func TestEachParticleGetsItsOwnHalfOfAPair(t *testing.T) {
	// A pair that names its lane and its half gives each particle its own index.
	pair := backend.NewSource(func() ir.Graph { return ir.Graph{Stores: []*ir.Node{ir.Lane(), ir.Lane().IAdd(ir.Bits(partner))}} })
	keep := backend.NewSource(func() ir.Graph { return ir.Graph{Stores: []*ir.Node{ir.Load(0)}} })
	rapid.Check(t, func(rt *rapid.T) {
		n, size := rapid.IntRange(1, 3000).Draw(rt, "lanes"), kernel.Align<<rapid.IntRange(0, 4).Draw(rt, "block")
		r := NewRunner(t.Context(), Config{Backend: portable.Backend{}, Workers: 1, Memory: 1 << 20}, n, size)
		defer r.Close()
		from := kernel.Align * rapid.IntRange(0, (n-1)/kernel.Align).Draw(rt, "from")
		r.Restrict(from, r.Padded)
		c, out := r.Queue(keep), r.Column()
		c.Noise, c.Out = append(c.Noise, Noise{Kernel: r.Kernel(pair)}), append(c.Out, out)
		if err := r.Flush(); err != nil {
			rt.Fatal(err)
		}
		for i := from; i < n; i++ {
			if got := ir.AsBits(out.Data)[i]; got != uint64(i) {
				rt.Fatalf("particle %d has the draw of %d", i, got)
			}
		}
	})
}
