package result

import (
	"math"
	"sort"

	"github.com/mote/mote/internal/resample"
)

// Sorted is the particles of positive weight, in rising order of one value.
type Sorted struct {
	x, w []float64
	// order holds their indices. Equal values keep the order of their indices.
	order      []int32
	cumulative []float64
}

// Sort orders x in O(N), by a radix sort on the bits.
func Sort(x, w []float64) *Sorted {
	const digitBits, digits = 11, 6
	keys, order := make([]uint64, 0, len(x)), make([]int32, 0, len(x))
	counts := new([digits][1 << digitBits]int32)
	for i, weight := range w {
		if weight > 0 {
			bits := math.Float64bits(x[i] + 0) // -0 sorts as 0
			key := bits ^ (uint64(int64(bits)>>63) | 1<<63)
			keys, order = append(keys, key), append(order, int32(i))
			for d := range counts {
				counts[d][key>>(d*digitBits)%(1<<digitBits)]++
			}
		}
	}
	spareKeys, spareOrder := make([]uint64, len(keys)), make([]int32, len(keys))
	for d := range counts {
		next, shift := &counts[d], d*digitBits
		if int(next[keys[0]>>shift%(1<<digitBits)]) == len(keys) {
			continue
		}
		var sum int32
		for digit, count := range next {
			next[digit], sum = sum, sum+count
		}
		for i, key := range keys {
			at := &next[key>>shift%(1<<digitBits)]
			spareKeys[*at], spareOrder[*at] = key, order[i]
			*at++
		}
		keys, spareKeys, order, spareOrder = spareKeys, keys, spareOrder, order
	}

	s := &Sorted{x, w, order, make([]float64, len(order))}
	sum := 0.0
	for k, i := range order {
		sum += w[i]
		s.cumulative[k] = sum
	}
	return s
}

func (s *Sorted) value(k int) float64 { return s.x[s.order[k]] }

// Quantile returns the least value at which the cumulative weight reaches p.
func (s *Sorted) Quantile(p float64) float64 {
	last := len(s.order) - 1
	if p >= 1 {
		return s.value(last)
	}
	const rounding = 1 - 1e-12 // so that 3 tenths reach 0.3
	return s.value(min(sort.SearchFloat64s(s.cumulative, p*s.cumulative[last]*rounding), last))
}

// Whole reports whether every value is a whole number.
func (s *Sorted) Whole() bool {
	for k := range s.order {
		if x := s.value(k); x != math.Floor(x) {
			return false
		}
	}
	return true
}

// Diversity returns the number of distinct values, and the effective sample size
// when the particles of one family that hold one value count as one.
func (s *Sorted) Diversity(families *resample.Lineage) (distinct int, effective float64) {
	family := make([]int32, len(s.w))
	for start, end := range families.Ranges(len(s.w)) {
		for i := start; i < end; i++ {
			family[i] = int32(start)
		}
	}
	var group, squares float64
	for k, i := range s.order {
		fresh := k == 0 || s.x[i] != s.value(k-1)
		if fresh {
			distinct++
		}
		if fresh || family[i] != family[s.order[k-1]] {
			squares, group = squares+float64(group*group), 0
		}
		group += s.w[i]
	}
	return distinct, min(1/(squares+float64(group*group)), float64(len(s.order)))
}

// Histogram returns the weight in each of some equal bins, which cover all but the
// far tails. Whole numbers in a short range get a bin each.
func (s *Sorted) Histogram(bins int) (mass []float64, lower, upper float64) {
	const tail, largest = 0.0005, math.MaxFloat64 / 2
	lower, upper = min(max(s.Quantile(tail), -largest), largest), max(min(s.Quantile(1-tail), largest), -largest)
	if upper-lower < float64(bins) && s.Whole() {
		bins, lower, upper = int(upper-lower)+1, lower-0.5, upper+0.5
	}
	if lower == upper {
		return []float64{1}, lower, upper
	}
	mass = make([]float64, bins)
	for _, i := range s.order {
		if x := s.x[i]; lower <= x && x <= upper {
			mass[min(int((x-lower)/(upper-lower)*float64(bins)), bins-1)] += s.w[i]
		}
	}
	return mass, lower, upper
}
