package mote

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mote/mote/internal/result"
)

// Diagnostics says how a run went, and how far to trust it. It prints as a short report.
type Diagnostics struct {
	// Sound reports that no check found a problem, and Verdict says so, or says what
	// is wrong and what to try.
	Sound   bool
	Verdict string
	// History has an entry for each time that the weights were judged: before each
	// draw that follows an observation, at each temperature, and at the end.
	History []Step
	// Temperings counts the stages of rescues, and Moves the Metropolis sweeps of
	// rescues and of [Model.Move]. Acceptance is their rate, or 0 if there were none.
	Resamplings, Temperings, Moves int
	Acceptance                     float64
	// Failures counts the particles that were lost because a computation gave up.
	Failures []Failure
	// ParetoK is the tail index of the final weights. Above 0.7, a few rare weights rule.
	ParetoK Estimate
	// LogEvidenceError is the standard error of the log evidence, from this run alone.
	LogEvidenceError Estimate
	Sites            []SiteDiagnostics
}

// Estimate is a figure that a run cannot always give.
type Estimate struct {
	Value float64
	Known bool
}

// String returns the value, or says that there is none.
func (e Estimate) String() string {
	if !e.Known {
		return "not available"
	}
	return fmt.Sprintf("%.2g", e.Value)
}

// Step is the state of the weights after the observations up to Site.
type Step struct {
	Site      string
	ESS       float64
	Resampled bool
}

// Failure counts the particles that were lost at a site to one cause.
type Failure struct {
	Site, Cause string
	Count       int
}

// SiteDiagnostics describes one scalar, or one element of a vector.
type SiteDiagnostics struct {
	Name string
	// Ancestors counts the particles, at the time when it was recorded or last moved,
	// that have descendants now.
	Ancestors int
	// MeanError is the Monte Carlo standard error of its mean, from this run alone.
	// It is not known when too few families of particles are left to compare.
	MeanError Estimate
}

// Diagnostics returns the diagnostics.
func (r *Result) Diagnostics() Diagnostics {
	data := r.data()
	stats := &data.Stats
	d := Diagnostics{Resamplings: stats.Resamplings, Temperings: stats.Temperings, Moves: stats.Sweeps, Acceptance: stats.Accepted / max(stats.Proposed, 1)}
	for _, step := range stats.History {
		d.History = append(d.History, Step(step))
	}
	for _, failure := range stats.Failures {
		d.Failures = append(d.Failures, Failure(failure))
	}
	d.ParetoK.Value, d.ParetoK.Known = result.ParetoTail(data.Weights.Normalised())
	if stats.HasEvidenceVariance {
		d.LogEvidenceError = Estimate{math.Sqrt(stats.EvidenceVariance), true}
	}
	d.Sites = describe(r, func(name string, row *result.Row) SiteDiagnostics {
		site := SiteDiagnostics{Name: name, Ancestors: row.Lineage.Families(data.N)}
		site.MeanError.Value, site.MeanError.Known = data.MeanError(row)
		return site
	})
	problems := d.problems(data)
	d.Sound, d.Verdict = len(problems) == 0, strings.Join(problems, " ")
	if d.Sound {
		d.Verdict = fmt.Sprintf("No problem found: %.0f of %d particles are effective.", data.ESS, data.N)
	}
	if i := slices.IndexFunc(d.Sites, func(s SiteDiagnostics) bool { return float64(s.Ancestors) < result.Floor(data.N) }); i >= 0 && d.Sound {
		d.Verdict += fmt.Sprintf(" Early draws share few ancestors (%d for %s), as is usual in a filter, so their own posteriors are rough.",
			d.Sites[i].Ancestors, printable(d.Sites[i].Name))
	}
	return d
}

func (d *Diagnostics) problems(r *result.Result) (problems []string) {
	say := func(format string, args ...any) { problems = append(problems, fmt.Sprintf(format, args...)) }
	floor := result.Floor(r.N)
	if r.Stats.Collapse != nil {
		say("Do not trust this result: %v.", r.Stats.Collapse)
	} else if r.Stats.Thinned != "" {
		say("Too few values of %q have survived resampling to stand for its posterior: turn rescue on, or use more particles.", r.Stats.Thinned)
	}
	if r.ESS < max(floor, 10) {
		say("Only %.1f particles are effective: use more.", r.ESS)
	} else if d.ParetoK.Value > 0.7 && r.ESS < float64(r.N)/20 {
		say("The weights have a heavy tail (Pareto k = %.2f), so the standard errors may be too small: use more particles.", d.ParetoK.Value)
	}
	if strained := r.Stats.Strained; len(strained) > 0 {
		place := strconv.Quote(strained[0].Site)
		if t := strained[0].Iteration; t >= 0 {
			place += " in iteration " + strconv.Itoa(t)
		}
		if len(strained) > 1 {
			place += fmt.Sprintf(" and %d later observations", len(strained)-1)
		}
		say("Few particles could explain %s, so the evidence and the states just after it may be off: "+
			"check for an outlier, or use heavier tails or more particles.", place)
	}
	if e := d.LogEvidenceError; !e.Known {
		say("Too few families of particles were left to tell the error of the evidence: use more particles, or compare seeds.")
	} else if e.Value > 1 {
		say("The log evidence has a standard error of %.1f: use more particles if you need it.", e.Value)
	}
	for _, f := range d.Failures {
		say("%d particles were dropped at %q, where %s; the posterior leaves out such values.", f.Count, f.Site, f.Cause)
	}
	return problems
}

// String returns the report.
func (d Diagnostics) String() string {
	return fmt.Sprintf("%s\nresamplings %d, tempering stages %d, moves %d (%.0f%% accepted); error of the log evidence %v; Pareto k %v",
		d.Verdict, d.Resamplings, d.Temperings, d.Moves, 100*d.Acceptance, d.LogEvidenceError, d.ParetoK)
}
