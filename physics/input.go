package physics

import (
	"math"

	"github.com/mote/mote/vec"
)

// Input is a function of time that is given by a table, such as a dose or a measured
// forcing. List it in the Inputs of an [ODE] whose Rate reads it. Before the table it
// keeps its first value, and after the table its last.
type Input struct {
	times, values vec.Array
	linear        bool
	check         vec.Value // invalid if the table is
}

// Held returns an Input that keeps each value from its time until the next. The
// times must increase.
func Held(times, values vec.Array) Input {
	n := times.Len()
	check := vec.Loop(n, vec.Vector(math.Inf(-1)), func(i vec.Value, previous []vec.Value) []vec.Value {
		t := times.At(i)
		return []vec.Value{vec.Require(vec.Less(previous[0], t).And(vec.IsFinite(t)), t, "Input: the times must be finite and increasing")}
	})[0]
	fits := vec.Greater(n, 0).And(vec.Equal(n, values.Len()))
	return Input{times: times, values: values, check: vec.Require(fits, check, "Input: there must be at least one time, and a value for each")}
}

// Interpolated is [Held] with straight lines between the values.
func Interpolated(times, values vec.Array) Input {
	in := Held(times, values)
	in.linear = true
	return in
}

// At returns the input at time t.
func (in Input) At(t vec.Value) vec.Value {
	row, next := in.rows(t)
	value := in.values.At(row)
	if in.linear {
		start := in.times.At(row)
		slope := in.values.At(next).Sub(value).Div(in.times.At(next).Sub(start))
		value = vec.Where(vec.Less(row, next), value.Add(slope.Mul(t.Sub(start))), value)
	}
	return vec.Where(vec.IsNaN(t), t, value)
}

// nextTime returns the first time of the table after t, or its last if there is none.
func (in Input) nextTime(t vec.Value) vec.Value {
	_, next := in.rows(t)
	return in.times.At(next)
}

// rows returns the last row at or before t and the first after it, by binary search.
// Outside the table, both are the nearest row.
func (in Input) rows(t vec.Value) (row, next vec.Value) {
	last := in.times.Len().Shift(-1)
	bits := vec.Ceil(vec.Log2(last.Shift(2)))
	row = vec.Loop(bits, []vec.Value{vec.Of(-1), vec.Round(vec.Exp2(bits))}, func(_ vec.Value, s []vec.Value) []vec.Value {
		stride := s[1].Scale(0.5)
		candidate := vec.Min(s[0].Add(stride), last)
		return []vec.Value{vec.Where(vec.LessEqual(in.times.At(candidate), t), candidate, s[0]), stride}
	})[0]
	row = vec.StopGradient(row).After(in.check)
	return vec.Max(row, 0), vec.Min(row.Shift(1), last)
}
