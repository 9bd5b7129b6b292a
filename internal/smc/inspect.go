package smc

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/result"
	"github.com/mote/mote/internal/trace"
)

// inspector reads the status of the particles after each step. A mistake stops the
// run; a failure is counted; and it notes where the last particle died.
type inspector struct {
	plan *plan.Plan

	mu       sync.Mutex
	failures []result.Failure
	// deaths holds, for each block of particles, the step after which none was alive.
	deaths []death
}

type death struct {
	tags       [3]int
	iterations int
}

func (in *inspector) inspect(b *lanes.Block, c *lanes.Call) error {
	step := in.plan.Ops[c.Tags[tagOp]].Step
	if faulted(b) {
		if err := in.faults(b, c, step); err != nil {
			return err
		}
	}
	if step.Weighs && !anyAlive(b.Of(c.Out[len(step.Out)+1])) && anyAlive(b.Of(c.In[len(step.In)])) {
		in.deaths[b.Index] = death{c.Tags, in.iterations(c)}
	}
	return nil
}

func faulted(b *lanes.Block) bool {
	var bits uint64
	for _, peak := range b.Total(0) {
		bits |= math.Float64bits(peak)
	}
	return bits != 0
}

func anyAlive(logWeights []float64) bool {
	return slices.ContainsFunc(logWeights, func(w float64) bool { return w > math.Inf(-1) })
}

func (in *inspector) iterations(c *lanes.Call) int {
	if rolled(in.plan, c.Tags[tagOp]) {
		return int(c.Params[0])
	}
	return 1
}

func (in *inspector) faults(b *lanes.Block, c *lanes.Call, step *plan.Step) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	for lane, status := range b.Of(lanes.Local) {
		if status == 0 {
			continue
		}
		cause := in.plan.Cause(step, status)
		if !cause.Failure {
			return in.mistake(b, c, lane, cause)
		}
		i := slices.IndexFunc(in.failures, func(f result.Failure) bool { return f.Site == cause.Site && f.Cause == cause.Text })
		if i < 0 {
			i, in.failures = len(in.failures), append(in.failures, result.Failure{Site: cause.Site, Cause: cause.Text})
		}
		in.failures[i].Count++
	}
	return nil
}

func (in *inspector) mistake(b *lanes.Block, c *lanes.Call, lane int, cause plan.Cause) error {
	err := errors.New(cause.Text)
	if cause.Func != nil && b.ErrorOf(cause.Func) != nil {
		err = fmt.Errorf("%s: %w", cause.Text, b.ErrorOf(cause.Func))
	}
	if t := c.Tags[tagIteration]; t >= 0 {
		// Running fewer iterations of a rolled step finds the first that goes wrong.
		t += sort.Search(in.iterations(c)-1, func(k int) bool {
			return b.Run(c, float64(k+1)) != nil || b.Of(lanes.Local)[lane] != 0
		})
		err = fmt.Errorf("in iteration %d, %w", t, err)
	}
	return trace.SiteError(ErrInvalid, cause.Site, err)
}

// impossible returns the error for a run in which no particle is alive.
func (in *inspector) impossible() error {
	last := slices.MaxFunc(in.deaths, func(a, b death) int { return a.tags[tagClock] - b.tags[tagClock] })
	err := errors.New("it has probability zero under every particle: check the data against the priors' supports, or use more particles")
	if len(in.failures) > 0 {
		worst := slices.MaxFunc(in.sortedFailures(), func(a, b result.Failure) int { return a.Count - b.Count })
		err = fmt.Errorf("no particle is left, and %d failed at site %q: %s", worst.Count, worst.Site, worst.Cause)
	}
	if t := last.tags[tagIteration]; t >= 0 && last.iterations == 1 {
		err = fmt.Errorf("in iteration %d, %w", t, err)
	}
	site := ""
	if step := in.plan.Ops[last.tags[tagOp]].Step; step != nil {
		site = step.Site
	}
	return trace.SiteError(ErrImpossible, site, err)
}

// sortedFailures returns the failures in an order that no race between workers changes.
func (in *inspector) sortedFailures() []result.Failure {
	return slices.SortedFunc(slices.Values(in.failures), result.CompareFailures)
}
