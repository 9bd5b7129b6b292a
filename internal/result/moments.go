package result

import (
	"math"

	"github.com/mote/mote/internal/resample"
)

// Products are rounded by a conversion, so that every processor gives the same bits.

// Mean returns the mean of x under normalised weights w. It sums offsets from one
// of the values, so a large common part costs no accuracy.
func Mean(x, w []float64) float64 {
	origin := 0.0
	for i, weight := range w {
		if weight >= 0.5/float64(len(w)) && math.Abs(x[i]) <= math.MaxFloat64/2 {
			origin = x[i]
			break
		}
	}
	var a, b, c, d float64
	x = x[:len(w)]
	for ; len(w) >= 4 && len(x) >= 4; x, w = x[4:], w[4:] {
		a += float64(w[0] * (x[0] - origin))
		b += float64(w[1] * (x[1] - origin))
		c += float64(w[2] * (x[2] - origin))
		d += float64(w[3] * (x[3] - origin))
	}
	for i := range w {
		a += float64(w[i] * (x[i] - origin))
	}
	return origin + ((a + b) + (c + d))
}

// SD returns the standard deviation of x about mean.
func SD(x, w []float64, mean float64) float64 {
	return spread(x, w, mean, func(scale float64) (sum float64) {
		for i, weight := range w {
			if weight > 0 {
				offset := (x[i] - mean) * scale
				sum += float64(weight * offset * offset)
			}
		}
		return sum
	})
}

// spread returns the root of a sum of squares of offsets from mean. The function
// multiplies them by a scale at which they neither overflow nor underflow.
func spread(x, w []float64, mean float64, squares func(scale float64) float64) float64 {
	if sum := squares(1); sum > 1e-280 && sum < math.Inf(1) {
		return math.Sqrt(sum)
	}
	largest := 0x1p-1000
	for i, weight := range w {
		if weight > 0 {
			largest = max(largest, math.Abs(x[i]-mean))
		}
	}
	if !(largest < math.Inf(1)) {
		return math.Inf(1)
	}
	return largest * math.Sqrt(squares(1/largest))
}

// Floor returns the fewest effective particles, out of n, that can stand for a distribution.
func Floor(n int) float64 { return min(100, float64(n)/10) }

// FewestFamilies is the least effective number of families from which a standard
// error is given.
const FewestFamilies = 8

// EffectiveFamilies returns the effective sample size when each family counts as one.
func EffectiveFamilies(l *resample.Lineage, w []float64) float64 {
	squares := 0.0
	for start, end := range l.Ranges(len(w)) {
		sum := 0.0
		for _, weight := range w[start:end] {
			sum += weight
		}
		squares += float64(sum * sum)
	}
	return min(1/squares, float64(len(w)))
}

// FamiliesOf returns groups of particles that are as good as independent in a row.
func (r *Result) FamiliesOf(row *Row) *resample.Lineage {
	if row.Lineage.Families(r.N) < r.Families.Families(r.N) {
		return row.Lineage
	}
	return &r.Families
}

// MeanError returns the Monte Carlo standard error of the mean of a row, if enough
// families are left to tell it.
func (r *Result) MeanError(row *Row) (se float64, known bool) {
	x, w, families := row.Values(r.Weights), r.Weights.Normalised(), r.FamiliesOf(row)
	mean, effective := Mean(x, w), EffectiveFamilies(families, w)
	if effective < FewestFamilies {
		return 0, false
	}
	se = spread(x, w, mean, func(scale float64) (squares float64) {
		for start, end := range families.Ranges(r.N) {
			sum := 0.0
			for i := start; i < end; i++ {
				sum += float64(w[i] * (x[i] - mean) * scale)
			}
			squares += float64(sum * sum)
		}
		return squares
	})
	return se * math.Sqrt(effective/(effective-1)), true
}
