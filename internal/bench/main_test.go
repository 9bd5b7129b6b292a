package main

import (
	"math"
	"testing"

	"github.com/mote/mote"
)

func TestWorkloadsGiveTheReferenceEvidence(t *testing.T) {
	const n = 10_000
	// The sd is that of one run with n particles; a median of five has about half of it.
	for name, want := range map[string]struct{ logEvidence, sd float64 }{
		"lunar": {-5.725313, 0.041}, "slingshot": {-6.900788, 0.084}, "sv": {-679.383606, 0.13}, "rat": {-355.813319, 0.17},
	} {
		data, err := workloads[name].data("../../testdata")
		if err != nil {
			t.Fatal(err)
		}
		r, err := workloads[name].measure(append(data, mote.Particles(n)), 1, true)
		if err != nil || !(math.Abs(r.Check-want.logEvidence) < 4.5*0.55*want.sd) {
			t.Errorf("%s: check %v, error %v; want %v", name, r.Check, err, want.logEvidence)
		}
	}
}
