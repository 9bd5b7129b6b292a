package mote

import (
	"slices"

	"github.com/mote/mote/vec"
)

// Predictive returns model with its observations drawn and recorded, and its factors
// and moves left out. Running it gives the prior predictive distribution; for the
// posterior predictive, see [Result.Simulate].
func Predictive(model func(*Model)) func(*Model) {
	return func(m *Model) {
		variant := *m
		variant.predictive = true
		model(&variant)
	}
}

// Fix returns model with a sampled site set to the given values, as if it were a
// constant: its prior no longer counts. A site in a scan or plate takes either the
// same values in each iteration, or those of each iteration in turn.
func Fix(model func(*Model), site string, values ...float64) func(*Model) {
	values = slices.Clone(values)
	return func(m *Model) {
		found, variant := false, *m
		variant.pin = func(name string, draws []vec.Value) []vec.Value {
			if name == site {
				found = true
				return m.fixed(site, values, len(draws))
			}
			if m.pin != nil {
				return m.pin(name, draws)
			}
			return nil
		}
		if model(&variant); !found {
			m.b.Fail(site, "Fix names it, but the model samples no such site")
		}
	}
}

func (m *Model) fixed(site string, values []float64, elements int) []vec.Value {
	blocks := m.b.Blocks()
	switch {
	case len(values) == elements:
		return vec.Vector(values...)
	case len(blocks) == 1:
		fits := vec.Equal(value(blocks[0].Count).Scale(float64(elements)), len(values))
		i := vec.Require(fits, value(blocks[0].Index), "Fix does not give it one value for each element of each iteration")
		return rowOf(vec.NewArray(values), i, elements)
	}
	m.b.Fail(site, "it has %d elements, but Fix gives %d values", elements, len(values))
	return make([]vec.Value, elements)
}

// rowOf returns row i of a, read as a matrix with the given number of columns.
func rowOf(a vec.Array, i vec.Value, columns int) []vec.Value {
	row := make([]vec.Value, columns)
	for k := range row {
		row[k] = a.At(i.Scale(float64(columns)).Shift(float64(k)))
	}
	return row
}
