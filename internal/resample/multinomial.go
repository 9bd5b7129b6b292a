package resample

import (
	"math/bits"

	"github.com/mote/mote/internal/lanes"
)

// drawIndependently sets Ends by the multinomial scheme, or by the residual one,
// which first gives each particle the whole part of its expected offspring.
func (s *Resampler) drawIndependently(r *lanes.Runner) {
	counts, draws := s.Ends, len(s.Ancestors)
	cumulative := make([]uint64, r.N)
	var total uint64
	for i, w := range s.weights.Values.Data[:r.N] {
		q := uint64(units(w, s.scale(i/r.BlockSize)))
		counts[i] = 0
		if s.scheme == Residual {
			counts[i], q = int32(q>>unitBits), q%unit
			draws -= int(counts[i])
		}
		total += q
		cumulative[i] = total
	}

	// The guide holds the first particle of each unit, so a search takes O(1).
	guide := make([]int32, 0, total>>unitBits+1)
	for i, sum := range cumulative {
		for uint64(len(guide))<<unitBits < sum {
			guide = append(guide, int32(i))
		}
	}
	for j := range draws {
		point, _ := bits.Mul64(Mix(s.key, uint64(j)), total)
		i := guide[point>>unitBits]
		for cumulative[i] <= point {
			i++
		}
		counts[i]++
	}
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
	s.Independent = draws
}
