package smc

import (
	"github.com/mote/mote/internal/resample"
	"github.com/mote/mote/internal/result"
)

// genealogy estimates the Monte Carlo error of one run from how unevenly the weight
// ends up among families (Chan and Lai 2013, Ann. Statist. 41(6)).
//
// In a long run all particles come to share one ancestor, and the estimate with
// them. So the families are renewed: a young lineage starts when the old one runs
// low, and replaces it later. The variance from between their two starts is settled
// at that moment, after a lag in which most of its effect has shown.
type genealogy struct {
	old, young tally
	growing    bool // young has started
	settled    float64
	// unsure reports that too few families were left to settle some of the variance.
	unsure bool
}

type tally struct {
	resample.Lineage
	// drift is the concentration that independent draws cause with equal weights too.
	drift float64
}

// enoughFamilies is the count below which a lineage is replaced.
const enoughFamilies = 50

// variance returns the relative variance of the evidence since the lineage began,
// and the effective number of families.
func (t *tally) variance(m *meter) (variance, families float64) {
	c := m.concentration(&t.Lineage)
	return c - 1/float64(m.runner.N) - t.drift, 1 / c
}

// renew must come before a resampling of the weights that m has measured.
func (g *genealogy) renew(m *meter) {
	n := m.runner.N
	least := min(enoughFamilies, n/4)
	if g.growing && g.old.Families(n) < least {
		old, families := g.old.variance(m)
		young, _ := g.young.variance(m)
		g.settled += old - young
		g.unsure = g.unsure || families < 2
		g.old, g.young, g.growing = g.young, g.old, false
	}
	if !g.growing && g.old.Families(n) < 2*least {
		g.young.Reset()
		g.young.drift, g.growing = 0, true
	}
}

func (g *genealogy) advance(offspring []int32, independent int) {
	n := float64(len(offspring))
	g.old.Advance(offspring)
	g.old.drift += float64(independent) / (n * n)
	if g.growing {
		g.young.Advance(offspring)
		g.young.drift += float64(independent) / (n * n)
	}
}

// evidenceVariance returns the variance of the log evidence, if it can be told.
func (g *genealogy) evidenceVariance(m *meter) (variance float64, known bool) {
	variance, families := g.old.variance(m)
	return max(g.settled+variance, 0), !g.unsure && families >= result.FewestFamilies
}
