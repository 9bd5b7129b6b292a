package physics

import (
	"math"

	"github.com/mote/mote/vec"
)

// ODE is a system of ordinary differential equations, y' = Rate(t, y), and how to
// solve it. Only Rate is needed. Time runs forwards, and each particle takes its own
// steps.
//
// A solve fails, as by [vec.FailUnless], if the state stops being finite, the steps
// shrink to nothing, MaxSteps is spent or Newton's method does not converge. Bad
// settings and times are invalid; see [vec.Require].
//
// Derivatives are those of the steps that were taken, with any adaptive step
// lengths held fixed: the discrete adjoint.
type ODE struct {
	// Rate returns the derivative of each component of y. It takes its parameters
	// by closure. Its Jacobian is derived where a method needs it.
	Rate func(t vec.Value, y []vec.Value) []vec.Value
	// Method is Tsit5 by default.
	Method Method
	// Step, unless it is 0, turns off error control: each interval between requested
	// times and breakpoints is cut into the fewest equal steps that are no longer
	// than Step. So math.Inf(1) takes one step from each time to the next.
	Step float64
	// RelTol and AbsTol keep the error of an adaptive step below AbsTol + RelTol |y|,
	// in root mean square over the components. The defaults are 1e-6 and 1e-9.
	RelTol, AbsTol float64
	// MaxSteps bounds the steps, rejected ones included, from one requested time to
	// the next. The default is 100,000.
	MaxSteps int
	// Breakpoints are times, in any order, at which Rate jumps or has a kink. No step
	// crosses one, and Rate is read just to either side of it, never on it.
	Breakpoints []vec.Value
	// Inputs are the tables that Rate reads. Their times are breakpoints.
	Inputs []Input
}

// Solve returns the state at time to, given the state y at time from. The two may
// be equal. In a scan or a loop, it goes from one observation to the next.
func (o ODE) Solve(y []vec.Value, from, to vec.Value) []vec.Value {
	s, y := o.solver(y)
	return s.solve(y, from, later(from, to))
}

// Path returns an array for each component, with its value at each of the times,
// given the state y at time from. The times must increase, and the first may equal
// from. Adaptive steps do not stop at them: the values are interpolated.
func (o ODE) Path(y []vec.Value, from vec.Value, times vec.Array) []vec.Array {
	s, y := o.solver(y)
	n := times.Len()
	if !s.adaptive() {
		_, path := vec.Stack(n, y, func(i vec.Value, y []vec.Value) (next, outputs []vec.Value) {
			start, end := interval(from, times, i)
			y = s.solve(y, start, end)
			return y, y
		})
		return path
	}
	last := vec.Where(vec.Greater(n, 0), times.At(n.Shift(-1)), from)
	first := s.begin(y, from, later(from, last), true)
	_, path := vec.Stack(n, first.pack(), func(i vec.Value, state []vec.Value) (next, outputs []vec.Value) {
		_, t := interval(from, times, i)
		c := s.advance(first.unpack(state), t, last, nil)
		return c.pack(), c.stateAt(t)
	})
	return path
}

const badTimes = "ODE: the times must be finite and increasing"

// later returns to, which is invalid unless it is a finite time from from.
func later(from, to vec.Value) vec.Value {
	return vec.Require(vec.Between(to.Sub(from), 0, math.MaxFloat64), to, badTimes)
}

// interval returns the time before element i of times, and that element.
func interval(from vec.Value, times vec.Array, i vec.Value) (start, end vec.Value) {
	isFirst := vec.Equal(i, 0)
	start, end = vec.Where(isFirst, from, times.At(vec.Max(i.Shift(-1), 0))), times.At(i)
	return start, vec.Require(isFirst.Or(vec.Less(start, end)), later(start, end), badTimes)
}
