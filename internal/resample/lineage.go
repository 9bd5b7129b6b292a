package resample

import (
	"slices"

	"github.com/mote/mote/internal/kernel"
)

// Lineage groups particles into families, by their ancestor at some earlier time.
// Ancestors come in rising order, so a family is a range, and a lineage takes
// memory and time only for the families that survive. The zero value is that
// earlier time itself, when each particle is its own family.
type Lineage struct {
	// Founders holds each family's ancestor, and Ends the end of its range.
	Founders, Ends []int32
}

// Fresh reports whether each particle is still its own family.
func (l *Lineage) Fresh() bool { return len(l.Ends) == 0 }

// Reset makes the lineage start from now.
func (l *Lineage) Reset() { l.Founders, l.Ends = l.Founders[:0], l.Ends[:0] }

// Clone returns a copy that takes no spare memory.
func (l *Lineage) Clone() Lineage { return Lineage{slices.Clone(l.Founders), slices.Clone(l.Ends)} }

// Families returns the number of families among n particles.
func (l *Lineage) Families(n int) int {
	if l.Fresh() {
		return n
	}
	return len(l.Ends)
}

// Advance follows a resampling, given its Resampler's Ends.
func (l *Lineage) Advance(offspring []int32) {
	fresh := l.Fresh()
	if fresh {
		l.Founders, l.Ends = resize(l.Founders, len(offspring)), resize(l.Ends, len(offspring))
	}
	kept, last := 0, int32(0)
	for f, end := range l.Ends {
		founder := l.Founders[f]
		if fresh {
			founder, end = int32(f), int32(f+1)
		}
		end = offspring[end-1]
		l.Founders[kept], l.Ends[kept] = founder, end
		if end != last {
			kept++
		}
		last = end
	}
	l.Founders, l.Ends = l.Founders[:kept], l.Ends[:kept]
}

// Then returns the lineage that runs through l and on through later.
func (l *Lineage) Then(later Lineage) Lineage {
	if l.Fresh() {
		return later
	}
	if later.Fresh() {
		return l.Clone()
	}
	var out Lineage
	f := 0
	for k, middle := range later.Founders {
		for l.Ends[f] <= middle {
			f++
		}
		if n := len(out.Ends); n > 0 && out.Founders[n-1] == l.Founders[f] {
			out.Ends[n-1] = later.Ends[k]
		} else {
			out.Founders, out.Ends = append(out.Founders, l.Founders[f]), append(out.Ends, later.Ends[k])
		}
	}
	return out
}

// Ranges yields the start and end of each family among n particles.
func (l *Lineage) Ranges(n int) func(yield func(start, end int) bool) {
	return func(yield func(start, end int) bool) {
		start := 0
		for f := range l.Families(n) {
			end := f + 1
			if !l.Fresh() {
				end = int(l.Ends[f])
			}
			if !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// Inherit returns, for each particle, its founder's element of values. There is room
// after them for the padding of a column.
func (l *Lineage) Inherit(values []float64) []float64 {
	if l.Fresh() {
		return values
	}
	n := int(l.Ends[len(l.Ends)-1])
	out := make([]float64, n, kernel.Pad(n))
	start := int32(0)
	for f, end := range l.Ends {
		for v := values[l.Founders[f]]; start < end; start++ {
			out[start] = v
		}
	}
	return out
}
