package dist_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/mote/mote/dist"
)

// A wrong hat or squeeze moves few draws, so these tests take many, where the hats
// fit worst.
func TestRejectionSamplersClosely(t *testing.T) {
	const n = 1_000_000
	for name, c := range map[string]struct {
		d     dist.Cumulative
		width float64
	}{
		"Gamma(1.01)":         {dist.Gamma(1.01, 1), 0.1},
		"Gamma(0.2)":          {dist.Gamma(0.2, 1), 0.1},
		"Gamma(3)":            {dist.Gamma(3, 1), 0.2},
		"Poisson(10)":         {dist.Poisson(10), 1},
		"Poisson(1000)":       {dist.Poisson(1000), 12},
		"Binomial(20, 0.5)":   {dist.Binomial(20, 0.5), 1},
		"Binomial(1e4, 1e-3)": {dist.Binomial(1e4, 1e-3), 1},
		"VonMises(0, 3)":      {dist.Transformed(dist.VonMises(0, 3), dist.Affine(math.Pi, 1)), 0.1},
	} {
		t.Run(name, func(t *testing.T) {
			const bins = 100
			counts := make([]float64, bins)
			for _, x := range draws(t, n, c.d) {
				counts[min(max(int(math.Ceil(x/c.width))-1, 0), bins-1)]++
			}
			below := append(at(t, c.d.CDF, floats.Span(make([]float64, bins-1), c.width, (bins-1)*c.width)...), 1)
			expectCounts(t, counts, below)
		})
	}
}
