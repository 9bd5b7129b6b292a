package result

import (
	"math"

	"github.com/mote/mote/internal/resample"
)

// Floor returns the fewest effective particles, out of n, that can stand for a distribution.
func Floor(n int) float64 { return min(100, max(float64(n)/10, 2), float64(n+1)/2) }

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
	mean, effective := r.Weights.Mean(x), EffectiveFamilies(families, w)
	sd := r.Weights.SD(x, mean)
	if effective < FewestFamilies || math.IsInf(sd, 1) {
		return 0, false
	}
	squares := 0.0
	for start, end := range families.Ranges(r.N) {
		sum := 0.0
		for i := start; i < end && sd > 0; i++ {
			sum += w[i] * (x[i] - mean) / sd
		}
		squares += float64(sum * sum)
	}
	return sd * math.Sqrt(squares*effective/(effective-1)), true
}
