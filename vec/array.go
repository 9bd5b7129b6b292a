package vec

import (
	"slices"

	"github.com/mote/mote/internal/ir"
)

// Array is a sequence that a Value can index: a column of data, or the outputs of
// a loop in each particle. Unlike that of a slice of Values, its length does not
// add to the size of the compiled code. The zero Array is empty.
type Array ir.Array

// NewArray returns an Array that holds a copy of data.
func NewArray(data []float64) Array { return Array(ir.NewTable(slices.Clone(data))) }

// Len returns the number of elements.
func (a Array) Len() Value { return wrap(ir.Array(a).Len()) }

// At returns element i, counting from 0. Any other i is invalid; see [Require].
func (a Array) At(i Value) Value { return wrap(ir.Array(a).At(i.node())) }
