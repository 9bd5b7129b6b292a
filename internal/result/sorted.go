package result

import (
	"math"
	"slices"

	"github.com/mote/mote/internal/resample"
)

// Sorted is the particles of positive weight, in rising order of one value. Equal
// values keep the order of their particles.
type Sorted []item

// Sort orders x, under normalised weights w, and notes each particle's family.
func Sort(x, w []float64, families *resample.Lineage) Sorted { return arrange(x, w, families, nil) }

func arrange(x, w []float64, families *resample.Lineage, wanted func(stretch) bool) Sorted {
	items := make([]item, 0, len(w))
	for start, end := range families.Ranges(len(w)) {
		for i := start; i < end; i++ {
			if w[i] > 0 {
				items = append(items, item{keyOf(x[i]), w[i], int32(start)})
			}
		}
	}
	s := sorter{items, make([]item, len(items)), wanted}
	s.sort(stretch{end: len(items)})
	return items
}

// rounding is more than sums of weights can differ by, so that 3 tenths reach 0.3.
const rounding = 1e-11

// Quantiles is Sorted.Quantiles, and sorts only as much as they need.
func Quantiles(x, w, ps []float64) []float64 {
	return arrange(x, w, &resample.Lineage{}, func(s stretch) bool {
		return slices.ContainsFunc(ps, func(p float64) bool { return s.before <= p+2*rounding && p-2*rounding <= s.upTo })
	}).Quantiles(ps...)
}

// Quantiles returns, for each p, the least value at which the cumulative weight reaches p.
func (s Sorted) Quantiles(ps ...float64) []float64 {
	quantiles, k, sum := make([]float64, len(ps)), 0, s[0].weight
	for i, p := range ps {
		if i > 0 && p < ps[i-1] {
			k, sum = 0, s[0].weight
		}
		for k < len(s)-1 && (sum < p*(1-rounding) || p == 1) {
			k++
			sum += s[k].weight
		}
		quantiles[i] = s[k].value()
	}
	return quantiles
}

// Whole reports whether every value of positive weight is a whole number.
func Whole(x, w []float64) bool {
	for i, weight := range w {
		if weight > 0 && x[i] != math.Floor(x[i]) {
			return false
		}
	}
	return true
}

// Diversity returns the number of distinct values, and the effective sample size
// when the particles of one family that hold one value count as one.
func (s Sorted) Diversity() (distinct int, effective float64) {
	var group, squares float64
	for k, it := range s {
		fresh := k == 0 || it.key != s[k-1].key
		if fresh {
			distinct++
		}
		if fresh || it.family != s[k-1].family {
			squares, group = squares+float64(group*group), 0
		}
		group += it.weight
	}
	return distinct, min(1/(squares+float64(group*group)), float64(len(s)))
}

// Histogram returns the weight in each of some equal bins, which cover all but the
// far tails. Whole numbers in a short range get a bin each.
func (s Sorted) Histogram(bins int, whole bool) (mass []float64, lower, upper float64) {
	const tail, largest = 0.0005, math.MaxFloat64 / 2
	ends := s.Quantiles(tail, 1-tail)
	lower, upper = min(max(ends[0], -largest), largest), min(max(ends[1], -largest), largest)
	if upper-lower < float64(bins) && whole {
		bins, lower, upper = int(upper-lower)+1, lower-0.5, upper+0.5
	}
	if lower == upper {
		return []float64{1}, lower, upper
	}
	mass = make([]float64, bins)
	for _, it := range s {
		if x := it.value(); lower <= x && x <= upper {
			mass[min(int((x-lower)/(upper-lower)*float64(bins)), bins-1)] += it.weight
		}
	}
	return mass, lower, upper
}
