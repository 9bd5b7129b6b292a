package result

import (
	"math"
	"slices"
	"sync"

	"github.com/mote/mote/internal/resample"
)

// Row is one element of a variable: the values as they were recorded, and the
// lineage from those particles to the final ones. Its slices have room after them
// for the padding of a column.
type Row struct {
	Lineage *resample.Lineage

	recorded, raw, values []float64
	rawOnce, valuesOnce   sync.Once
}

// NewRow returns a row that keeps recorded.
func NewRow(recorded []float64, lineage *resample.Lineage) *Row {
	return &Row{Lineage: lineage, recorded: recorded}
}

// Raw returns the element for each particle. One of weight zero may hold anything.
func (r *Row) Raw() []float64 {
	r.rawOnce.Do(func() { r.raw = r.Lineage.Inherit(r.recorded) })
	return r.raw
}

// Values is Raw with 0 in place of any value of weight zero that is not finite, so
// that a plain weighted sum is right.
func (r *Row) Values(w *Weights) []float64 {
	r.valuesOnce.Do(func() {
		r.values = r.Raw()
		copied := false
		for i, x := range r.raw {
			if !(math.Abs(x) <= math.MaxFloat64) && w.Normalised()[i] == 0 {
				if !copied {
					r.values, copied = slices.Clone(r.raw[:cap(r.raw)])[:len(r.raw)], true
				}
				r.values[i] = 0
			}
		}
	})
	return r.values
}
