package physics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/mote/mote/vec"
)

// The causes of a failed solve.
const (
	notFinite = "the state is not finite"
	stalled   = "ODE: the steps shrank to nothing: the solution blows up, or its rate is not finite"
	spent     = "ODE: MaxSteps is spent: if the system is stiff, use Rodas4"
)

// solver is an ODE with sound settings and its defaults filled in.
type solver struct {
	ODE
	scheme
}

// solver also returns y, made invalid if the settings are.
func (o ODE) solver(y []vec.Value) (solver, []vec.Value) {
	if problem := o.problem(); problem != "" {
		o = ODE{Rate: func(_ vec.Value, y []vec.Value) []vec.Value { return y }}
		y = invalid(len(y), "ODE: "+problem)
	}
	o.RelTol, o.AbsTol, o.MaxSteps = cmp.Or(o.RelTol, 1e-6), cmp.Or(o.AbsTol, 1e-9), cmp.Or(o.MaxSteps, 100_000)
	for _, b := range o.Breakpoints {
		y = after(y, vec.Require(vec.IsNaN(b).Not(), 0, "ODE: a breakpoint is NaN"))
	}
	return solver{o, schemes[o.Method]}, y
}

func (o ODE) problem() string {
	method, known := schemes[o.Method]
	switch {
	case o.Rate == nil:
		return "there is no Rate"
	case !known:
		return "there is no such Method"
	case !(o.Step >= 0):
		return "Step must be positive"
	case o.Step == 0 && method.errorOrder == 0:
		return "this Method needs a Step"
	case !(o.RelTol >= 0 && o.AbsTol >= 0) || math.IsInf(o.RelTol+o.AbsTol, 1):
		return "the tolerances must be positive and finite"
	case o.MaxSteps < 0 || o.MaxSteps > math.MaxInt32:
		return "MaxSteps must be from 1 to 2^31-1"
	}
	return ""
}

func (s solver) adaptive() bool { return s.Step == 0 }

func (s solver) smooth() bool { return len(s.Breakpoints)+len(s.Inputs) == 0 }

func (s solver) rate(t vec.Value, y []vec.Value) []vec.Value {
	slope := s.Rate(t, slices.Clone(y))
	if len(slope) != len(y) {
		return invalid(len(y), fmt.Sprintf("ODE: the state has %d components but Rate returns %d", len(y), len(slope)))
	}
	return slices.Clone(slope)
}

// rateWithin returns the rate for a step from start to end. Either may be a
// breakpoint, so it moves a time that is on one just inside the step.
func (s solver) rateWithin(start, end vec.Value) rateFunc {
	if s.smooth() {
		return s.rate
	}
	lower, upper := start.Add(resolution(start)), end.Sub(resolution(end))
	return func(t vec.Value, y []vec.Value) []vec.Value {
		return s.rate(t.Add(vec.StopGradient(vec.Clamp(t, lower, upper).Sub(t))), y)
	}
}

// nextStop returns the first breakpoint after t, or limit if that is sooner.
func (s solver) nextStop(t, limit vec.Value) vec.Value {
	stops := slices.Clone(s.Breakpoints)
	for _, in := range s.Inputs {
		stops = append(stops, in.nextTime(t))
	}
	for _, stop := range stops {
		limit = vec.Where(vec.Less(t, stop).And(vec.Less(stop, limit)), stop, limit)
	}
	return limit
}

func (s solver) solve(y []vec.Value, from, to vec.Value) []vec.Value {
	if s.adaptive() || !s.smooth() {
		return s.advance(s.begin(y, from, to, false), to, to, nil).y
	}
	// Equal steps need only a counted loop, and a single step needs none.
	n := s.stepsOver(to.Sub(from))
	h := to.Sub(from).Div(n)
	step := func(i vec.Value, y []vec.Value) []vec.Value {
		t := from.Add(i.Mul(h))
		return s.step(s.rate, t, h, y, s.rate(t, y)).y
	}
	if count, known := n.Constant(); known && count == 1 {
		y = step(vec.Value{}, y)
	} else {
		affordable := vec.LessEqual(n, s.MaxSteps)
		y = vec.Loop(vec.FailUnless(affordable, vec.Where(affordable, n, 0), spent), y, step)
	}
	return failUnlessFinite(y)
}

// stepsOver returns the number of fixed steps in a span of time.
func (s solver) stepsOver(span vec.Value) vec.Value {
	if math.IsInf(s.Step, 1) {
		return vec.Of(1)
	}
	const slack = 1e-6 // so that the rounding of a time adds no step
	return vec.StopGradient(vec.Max(vec.Ceil(vec.Div(span, s.Step).Shift(-slack)), 1))
}

// begin returns a cursor at from, for a solve that ends at limit.
func (s solver) begin(y []vec.Value, from, limit vec.Value, dense bool) cursor {
	c := cursor{t: from.After(limit), y: y}
	if s.adaptive() {
		stop := s.nextStop(from, limit)
		f := s.rateWithin(from, stop)
		slope := f(from, y)
		c.h = s.firstStep(f, from, stop, y, slope)
		if s.endSlope && s.smooth() {
			c.slope = slope
		}
	}
	if dense {
		c.start, c.before = from, y
		c.bends = slices.Repeat([][]vec.Value{make([]vec.Value, len(y))}, s.bends)
	}
	return c
}

// advance steps until c has reached target, or done holds. No step passes limit.
func (s solver) advance(c cursor, target, limit vec.Value, done func(cursor) vec.Bool) cursor {
	unfinished := func(c cursor) vec.Bool {
		if done == nil {
			return vec.Less(c.t, target)
		}
		return vec.Less(c.t, target).And(done(c).Not())
	}
	moving := func(c cursor) vec.Bool {
		if !s.adaptive() {
			return vec.True()
		}
		return vec.Greater(c.h, resolution(c.t).Scale(16)) // any shorter, and rounding could undo a cut
	}
	last := vec.While(s.MaxSteps, append(c.pack(), vec.Value{}), func(state []vec.Value) vec.Bool {
		c, steps := c.unpack(state), state[len(state)-1]
		return unfinished(c).And(finite(c.y)).And(moving(c)).And(vec.Less(steps, s.MaxSteps))
	}, func(i vec.Value, state []vec.Value) []vec.Value {
		return append(s.attempt(c.unpack(state), target, limit).pack(), i.Shift(1))
	})

	c = c.unpack(last)
	finished := unfinished(c).Not()
	status := vec.Where(finite(c.y),
		vec.Where(moving(c), vec.FailUnless(finished, 0, spent), vec.FailUnless(finished, 0, stalled)),
		vec.FailUnless(vec.Bool{}, 0, notFinite))
	c.t = vec.Where(finished, c.t, math.NaN()) // a failed particle takes no more steps
	return c.unpack(after(c.pack(), status))
}

// attempt tries one step. If that is rejected, only the length of the next changes. The
// step may pass target, but not limit.
func (s solver) attempt(c cursor, target, limit vec.Value) cursor {
	stop := s.nextStop(c.t, limit)
	var end vec.Value
	var arrives vec.Bool
	if s.adaptive() {
		const stretch = 1.01 // rather than leave a sliver
		end, arrives = c.t.Add(c.h), vec.GreaterEqual(c.t.Add(c.h.Scale(stretch)), stop)
		if c.dense() {
			round, soonest := roundEnd(end, c.h), vec.Max(target, c.t.Add(c.h.Scale(0.125)))
			end = vec.Where(vec.GreaterEqual(round, soonest), round, end)
		}
	} else {
		n := s.stepsOver(stop.Sub(c.t))
		end, arrives = c.t.Add(stop.Sub(c.t).Div(n)), vec.Equal(n, 1)
	}
	end = vec.Where(arrives, stop, end)

	f, h, slope := s.rateWithin(c.t, end), end.Sub(c.t), c.slope
	if slope == nil {
		slope = f(c.t, c.y)
	}
	step := s.step(f, c.t, h, c.y, slope)
	next := c.moved(end, step)
	if !s.adaptive() {
		return next
	}
	accepted, proposal := s.judge(h, c, step)
	next = next.orElse(accepted, c)
	// A step that a breakpoint cut short says little about the next.
	next.h = vec.StopGradient(vec.Where(accepted.And(arrives), vec.Max(proposal, c.h), proposal))
	return next
}
