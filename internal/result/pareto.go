package result

import (
	"math"

	"github.com/mote/mote/internal/resample"
)

// ParetoTail returns the shape k of a generalised Pareto distribution fitted to the
// largest weights, if there are enough that differ. Above 0.7 the weights are too
// heavy-tailed to trust (Vehtari and others 2024, JMLR 25(72)). The fit is that of
// Zhang and Stephens (2009, Technometrics 51(3)).
func ParetoTail(w []float64) (k float64, known bool) {
	positive := 0
	for _, weight := range w {
		if weight > 0 {
			positive++
		}
	}
	size := min(positive-1, int(min(float64(len(w))/5, 3*math.Sqrt(float64(len(w))))))
	const fewest = 10
	if size < fewest {
		return 0, false
	}
	tail := arrange(w, w, &resample.Lineage{}, func(s stretch) bool { return s.end >= positive-size })[positive-size-1:]
	excess := make([]float64, size)
	for i := range excess {
		excess[i] = tail[1+i].weight - tail[0].weight
	}
	quartile, largest := excess[(size+2)/4-1], excess[size-1]
	if quartile <= 0 {
		return 0, false
	}

	// Each candidate for theta = -k/sigma is weighted by its profile likelihood.
	shape := func(theta float64) (k float64) {
		for _, x := range excess {
			k += math.Log1p(-theta*x) / float64(size)
		}
		return k
	}
	candidates := 30 + int(math.Sqrt(float64(size)))
	peak, total, mean := math.Inf(-1), 0.0, 0.0
	for j := range candidates {
		theta := 1/largest + (1-math.Sqrt(float64(candidates)/(float64(j)+0.5)))/(3*quartile)
		k := shape(theta)
		logLikelihood := float64(size) * (math.Log(-theta/k) - k - 1)
		if math.IsNaN(logLikelihood) {
			continue
		}
		fade, weight := math.Exp(min(peak-logLikelihood, 0)), math.Exp(min(logLikelihood-peak, 0))
		peak, total, mean = max(peak, logLikelihood), total*fade+weight, mean*fade+weight*theta
	}
	const priorWeight, priorShape = 10, 0.5
	k = (float64(size)*shape(mean/total) + priorWeight*priorShape) / float64(size+priorWeight)
	return k, !math.IsNaN(k)
}
