package resample

import (
	"context"
	"flag"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mote/mote/internal/kernel"
	"github.com/mote/mote/internal/lanes"
)

var schemes = []Scheme{Systematic, Stratified, Residual, Multinomial}

func init() { _ = flag.Set("rapid.seed", "1") }

func draw(scheme Scheme, w []float64, n int, key uint64) *Resampler {
	r := lanes.NewRunner(context.Background(), lanes.Config{Workers: 2}, len(w), kernel.Align)
	defer r.Close()
	total := 0.0
	for _, x := range w {
		total += x
	}
	weights := Weights{&lanes.Column{Data: make([]float64, r.Padded)}, slices.Repeat([]float64{1 / total}, r.Blocks())}
	copy(weights.Values.Data, w)
	s := new(Resampler)
	if err := s.Draw(r, scheme, weights, n, key); err != nil {
		panic(err)
	}
	return s
}

func counts(s *Resampler) []float64 {
	c := make([]float64, len(s.Ends))
	for _, a := range s.Ancestors {
		c[a]++
	}
	return c
}

// keyFor inverts Mix: it returns the key whose first output is z.
func keyFor(z uint64) uint64 {
	z ^= z>>31 ^ z>>62
	z *= 0x319642B2D24D8EC3
	z ^= z>>27 ^ z>>54
	z *= 0x96DE1B173F119089
	z ^= z>>30 ^ z>>60
	return z - 0x9E3779B97F4A7C15
}

// Hard case M10, with the offset at each end of its range.
func TestZeroWeightIsNeverDrawnAtExtremeOffsets(t *testing.T) {
	tenths := slices.Repeat([]float64{0.1}, 10)
	for _, output := range []uint64{0, math.MaxUint64} {
		if Mix(keyFor(output), 0) != output {
			t.Fatal("keyFor does not invert Mix")
		}
		for _, scheme := range schemes {
			for _, w := range [][]float64{append(slices.Clone(tenths), 0), append([]float64{0}, tenths...)} {
				for n := 1; n < 40; n++ {
					for _, a := range draw(scheme, w, n, keyFor(output)).Ancestors {
						if w[a] == 0 {
							t.Fatalf("scheme %d drew the zero weight in %d draws", scheme, n)
						}
					}
				}
			}
		}
	}
}

var someWeights = rapid.SliceOfN(rapid.OneOf(rapid.Just(0.0), rapid.Float64Range(1e-9, 1), rapid.Float64Range(0.5, 1e6)), 1, 300).
	Filter(func(w []float64) bool { return slices.Max(w) > 0 })

func TestOffspringStayWithinTheirBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, n := someWeights.Draw(t, "weights"), rapid.IntRange(1, 500).Draw(t, "draws")
		total := 0.0
		for _, x := range w {
			total += x
		}
		for _, scheme := range schemes {
			s := draw(scheme, w, n, rapid.Uint64().Draw(t, "key"))
			if len(s.Ancestors) != n || !slices.IsSorted(s.Ancestors) {
				t.Fatalf("scheme %d: ancestors %v", scheme, s.Ancestors)
			}
			end := 0.0
			for i, got := range counts(s) {
				gap := got - w[i]/total*float64(n)
				ok := map[Scheme]bool{Systematic: math.Abs(gap) < 1.001, Stratified: math.Abs(gap) < 2, Residual: gap > -1.001, Multinomial: true}[scheme]
				if end += got; !ok || w[i] == 0 && got > 0 || float64(s.Ends[i]) != end {
					t.Fatalf("scheme %d: particle %d has %v offspring, %v from its due, and ends at %d", scheme, i, got, gap, s.Ends[i])
				}
			}
		}
	})
}

func TestExpectedOffspringAreInProportionToWeight(t *testing.T) {
	const runs = 4000
	w, total := make([]float64, 150), 0.0
	for i := range w {
		w[i] = float64(i * i % 17)
		total += w[i]
	}
	for _, scheme := range schemes {
		sums, squares := make([]float64, len(w)), make([]float64, len(w))
		for run := range uint64(runs) {
			for i, c := range counts(draw(scheme, w, len(w), Mix(7, run))) {
				sums[i], squares[i] = sums[i]+c/runs, squares[i]+c*c/runs
			}
		}
		for i, mean := range sums {
			want, se := w[i]/total*float64(len(w)), math.Sqrt(max(squares[i]-mean*mean, 0)/runs)
			if math.Abs(mean-want) > 4.5*se {
				t.Errorf("scheme %d: particle %d has %.4f offspring, want %.4f within %.4f", scheme, i, mean, want, 4.5*se)
			}
		}
	}
}

func TestLineagesAgreeWithFollowingEachParticle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, generations := rapid.IntRange(1, 100).Draw(t, "n"), rapid.IntRange(0, 6).Draw(t, "generations")
		cut := rapid.IntRange(0, generations).Draw(t, "cut")
		identity := make([]float64, n)
		for i := range identity {
			identity[i] = float64(i)
		}
		var whole, early, late Lineage
		want := identity
		for g := range generations {
			s := draw(Multinomial, rapid.SliceOfN(rapid.Float64Range(0.1, 1), n, n).Draw(t, "weights"), n, uint64(g))
			next := make([]float64, n)
			for i, a := range s.Ancestors {
				next[i] = want[a]
			}
			want = next
			if whole.Advance(s.Ends); g < cut {
				early.Advance(s.Ends)
			} else {
				late.Advance(s.Ends)
			}
		}
		for _, l := range []Lineage{whole, early.Then(late)} {
			if got := l.Inherit(identity); !slices.Equal(got, want) || l.Families(n) != len(slices.Compact(slices.Clone(want))) {
				t.Fatalf("founders %v in %d families, want %v", got, l.Families(n), want)
			}
		}
	})
}
