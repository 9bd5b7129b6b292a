// Package result holds the weighted sample that every engine returns, and the
// statistics on it. Dear work waits until it is asked for, and all of it is safe
// for concurrent use.
package result

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/resample"
)

// Result is N weighted particles.
type Result struct {
	N                int
	LogEvidence, ESS float64
	Weights          *Weights
	Variables        []Variable
	Stats            Stats
	// Families groups the particles by an early ancestor. Those of different
	// families are as good as independent.
	Families resample.Lineage
	// Data and Key are for further work on the result.
	Data map[string][]float64
	Key  uint64

	// Columns is the memory behind the variables and weights. Lent reports that
	// something that can outlive the result shares it.
	Columns  []*lanes.Column
	Lent     atomic.Bool
	Released bool

	indexOnce sync.Once
	index     map[string]*Variable
}

// Handle is the underlying type of mote.Result, through which any engine can make one.
type Handle struct{ result *Result }

// NewHandle returns a handle on r.
func NewHandle(r *Result) *Handle { return &Handle{r} }

// Result returns what h is a handle on.
func (h *Handle) Result() *Result { return h.result }

// Release recycles the result's memory unless it is lent, and leaves h with one
// particle and no variables.
func (h *Handle) Release() {
	r := h.result
	if !r.Lent.Load() {
		lanes.Recycle(r.Columns)
	}
	h.result = &Result{N: 1, LogEvidence: r.LogEvidence, ESS: 1, Weights: &Weights{N: 1, Sum: 1, Config: r.Weights.Config}, Released: true}
}

// Variable is a recorded name.
type Variable struct {
	Name string
	// Vector reports that its elements are named by index, and Sequence that it
	// lies in a scan. Depth counts the scans and plates around it.
	Vector, Sequence bool
	Depth            int
	// Final holds its elements. In a scan they are those of the last iteration.
	Final []*Row
	// Path and Marginals hold an entry for each iteration, if they were asked for.
	HasPath, HasMarginals bool
	Path                  [][]*Row
	Marginals             []Filtered
}

// Filtered is a variable at one step, with the weights of that step.
type Filtered struct {
	Rows    []*Row
	Weights *Weights
}

// Stats is what happened during a run.
type Stats struct {
	History                         []Step
	Resamplings, Temperings, Sweeps int
	Accepted, Proposed              float64
	Failures                        []Failure
	EvidenceVariance                float64
	HasEvidenceVariance             bool
	// Thinned names a static site that was left with too few distinct values, if any.
	Thinned string
	// Strained lists the observations of a filter that few earlier states could explain.
	Strained []Place
	// Collapse is why the result cannot be trusted, or nil.
	Collapse error
}

// Place is a site, and the iteration of its block or -1.
type Place struct {
	Site      string
	Iteration int
}

// Step is the state of the weights after some observations.
type Step struct {
	Site      string
	ESS       float64
	Resampled bool
}

// Failure counts the particles that were lost to one cause.
type Failure struct {
	Site, Cause string
	Count       int
}

// CompareFailures orders failures by site and cause.
func CompareFailures(a, b Failure) int {
	return cmp.Or(cmp.Compare(a.Site, b.Site), cmp.Compare(a.Cause, b.Cause))
}

// Variable returns the variable of that name, or nil.
func (r *Result) Variable(name string) *Variable {
	r.indexOnce.Do(func() {
		r.index = make(map[string]*Variable, len(r.Variables))
		for i := range r.Variables {
			r.index[r.Variables[i].Name] = &r.Variables[i]
		}
	})
	return r.index[name]
}
