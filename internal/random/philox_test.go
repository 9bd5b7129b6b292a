package random

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

type nodes = []*ir.Node

type idleHost struct{ kernel.Host }

func (idleHost) Poll() error { return nil }

var key = ir.Param(0)

func compile(t *testing.T, stores ...*ir.Node) *ir.Program {
	t.Helper()
	p, err := ir.Compile(ir.Graph{Stores: stores})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// run returns a column for each store, with seed as the key.
func run(t *testing.T, seed uint64, first, lanes int, stores ...*ir.Node) [][]float64 {
	t.Helper()
	k, err := portable.Backend{}.Compile(compile(t, stores...))
	if err != nil {
		t.Fatal(err)
	}
	frame := &kernel.Frame{First: first, Lanes: lanes, Params: []float64{math.Float64frombits(seed)}, Host: idleHost{}}
	for range stores {
		frame.Out = append(frame.Out, make([]float64, lanes))
	}
	if err := k.Run(frame); err != nil {
		t.Fatal(err)
	}
	return frame.Out
}

// plainPhilox is Philox4x32-10 as the paper gives it.
func plainPhilox(key uint64, c [4]uint32) [2]uint64 {
	k0, k1 := uint32(key), uint32(key>>32)
	for range 10 {
		high0, low0 := bits.Mul32(0xD2511F53, c[0])
		high1, low1 := bits.Mul32(0xCD9E8D57, c[2])
		c = [4]uint32{high1 ^ c[1] ^ k0, low1, high0 ^ c[3] ^ k1, low0}
		k0, k1 = k0+0x9E3779B9, k1+0xBB67AE85
	}
	return [2]uint64{uint64(c[0])<<32 | uint64(c[1]), uint64(c[2])<<32 | uint64(c[3])}
}

// The vectors are from the kat_vectors file of Random123.
func TestPhiloxKnownAnswers(t *testing.T) {
	const ones = math.MaxUint32
	for _, c := range []struct {
		key     uint64
		counter [4]uint32
		want    [2]uint64
	}{
		{0, [4]uint32{}, [2]uint64{0x6627e8d5_e169c58d, 0xbc57ac4c_9b00dbd8}},
		{math.MaxUint64, [4]uint32{ones, ones, ones, ones}, [2]uint64{0x408f276d_41c83b0e, 0xa20bc7c6_6d5451fd}},
		{0x299f31d0_a4093822, [4]uint32{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, [2]uint64{0xd16cfe09_94fdcceb, 0x5001e420_24126ea1}},
	} {
		var counter [4]*ir.Node
		for i, w := range c.counter {
			counter[i] = ir.Bits(0xdeadbeef<<32 | uint64(w)) // the high half must not matter
		}
		a, b := philox(ir.Bits(c.key), counter)
		if got, plain := [2]uint64{a.Imm, b.Imm}, plainPhilox(c.key, c.counter); got != c.want || plain != c.want {
			t.Errorf("counter %x: got %x and plainly %x, want %x", c.counter, got, plain, c.want)
		}
	}
}

// The layout of the counter decides every seeded result, so it is pinned here.
func TestDrawsMatchPlainGo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		seed, n, first := r.Uint64(), r.IntN(1<<28), r.IntN(math.MaxInt32-kernel.Align)
		depth := trial % 8
		var words [8]uint32
		args := nodes{key, ir.Bits(uint64(n))}
		for i := range depth {
			index := []int{0, ir.MaxIterations - 1, r.IntN(ir.MaxIterations)}[r.IntN(3)]
			args, words[i] = append(args, ir.Const(float64(index))), uint32(index)+1
		}
		out := run(t, seed, first, kernel.Align, bitsFunc.Of(args...), uniformFunc.Of(args...))

		for depth > 2 {
			from := max(2, depth-3)
			counter := [4]uint32{3 << 30}
			copy(counter[1:], words[from:depth])
			seed, depth = plainPhilox(seed, counter)[0], from
		}
		for i := range kernel.Align {
			plain := func(kind uint32) uint64 {
				return plainPhilox(seed, [4]uint32{kind<<30 | uint32(n/2), uint32(first + i), words[1], words[0]})[n%2]
			}
			if got, want := math.Float64bits(out[0][i]), plain(0); got != want {
				t.Fatalf("trial %d, lane %d: bits %x, want %x", trial, i, got, want)
			}
			if got, want := out[1][i], (float64(plain(1)>>12)+0.5)/(1<<52); got != want {
				t.Fatalf("trial %d, lane %d: uniform %v, want %v", trial, i, got, want)
			}
		}
	}
}

func TestUniformExcludesBothEnds(t *testing.T) {
	low, _ := unit(ir.Bits(0)).Float()
	high, _ := unit(ir.Bits(math.MaxUint64)).Float()
	if low != 0x1p-53 || high != 1-0x1p-53 {
		t.Errorf("the ends are %v and %v", low, high)
	}
}

func TestBoxMullerMatchesItsFormula(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for trial := range 20_000 {
		// Shifts reach the smallest and largest radii, and the ends of the angle.
		a, b := r.Uint64()>>r.IntN(65), r.Uint64()>>r.IntN(65)
		if trial&1 != 0 {
			a = ^a
		}
		if trial&2 != 0 {
			b = ^b
		}
		radius := math.Sqrt(-2 * math.Log((float64(a>>12)+0.5)/(1<<52)))
		if b>>63 != 0 {
			radius = -radius
		}
		sin, cos := math.Sincos(math.Pi * (float64(b%(1<<52))/(1<<52) - 0.5))
		xNode, yNode := boxMuller(ir.Bits(a), ir.Bits(b))
		x, _ := xNode.Float()
		y, _ := yNode.Float()
		if miss := math.Hypot(x/radius-cos, y/radius-sin); !(miss < 1e-15) {
			t.Fatalf("bits %x, %x give (%v, %v), off by %g of the radius", a, b, x, y, miss)
		}
	}
}

func TestSecondDrawOfAPairIsNearlyFree(t *testing.T) {
	for name, c := range map[string]struct {
		draw  func(*ir.Node, int) *ir.Node
		limit int
	}{"Bits": {Bits, 63}, "Uniform": {Uniform, 69}, "Normal": {Normal, 107}} {
		p, cost := compile(t, c.draw(key, 6), c.draw(key, 7)), 0
		for _, r := range p.Body {
			if p.Values[r].Op.Elementwise() {
				cost++
			}
		}
		if cost > c.limit {
			t.Errorf("%s: a pair takes %d primitives, want at most %d", name, cost, c.limit)
		}
	}
}
