package lanes

import (
	"errors"
	"fmt"
	"math"
	"runtime/debug"
)

// ErrLimit reports a job that is larger than a stated limit.
var ErrLimit = errors.New("too large")

// MaxLanes bounds the lanes of a runner, so that an index fits 32 bits.
const MaxLanes = 1 << 30

// DefaultMemory returns the memory limit for a caller that sets none.
func DefaultMemory() int64 { return min(16<<30, debug.SetMemoryLimit(-1)) }

// Column holds Rows numbers for each lane, row after row. It is written once and
// then shared by counting references.
type Column struct {
	Data []float64
	Rows int
	// Empty marks an array of no elements, whose one row means nothing.
	Empty bool
	// Moved is for a gather to note the column's replacement.
	Moved *Column
	// tail is the padded last block of a view, whose Data has no padding.
	tail  []float64
	refs  int
	owner *Runner // whose memory it counts as
}

var (
	// Flat stands for the log weights of equal particles: 0, and -Inf in the padding.
	Flat = new(Column)
	// Local stands for an output that is only looked at within its block.
	Local = new(Column)
)

func (c *Column) counted() bool { return c != nil && c != Flat && c != Local && c.tail == nil }

// Retain adds a reference to c, which may be nil, and returns it.
func (c *Column) Retain() *Column {
	if c.counted() {
		c.refs++
	}
	return c
}

// Release drops a reference to c, which may be nil. Its memory may be handed out
// again at once: queued calls run in order, and each block touches only its own lanes.
func (r *Runner) Release(c *Column) {
	if !c.counted() {
		return
	}
	if c.refs--; c.refs > 0 || c.Data == nil {
		return
	}
	if c.Rows == 1 {
		r.spare = append(r.spare, c)
	} else {
		r.spareWide = append(r.spareWide, c)
	}
}

// ReleaseAll drops a reference to each column.
func (r *Runner) ReleaseAll(columns []*Column) {
	for _, c := range columns {
		r.Release(c)
	}
}

// Replace releases *held and puts c, with the caller's reference, in its place.
func (r *Runner) Replace(held **Column, c *Column) {
	r.Release(*held)
	*held = c
}

// Column returns a column of one row with arbitrary contents.
func (r *Runner) Column() *Column { return r.Wide(1) }

// Wide returns a column with arbitrary contents. Past the memory limit it has no
// data, and the runner has failed.
func (r *Runner) Wide(rows int) *Column {
	spare := &r.spareWide
	if rows == 1 {
		spare = &r.spare
	}
	for i := len(*spare) - 1; i >= 0; i-- {
		if c := (*spare)[i]; c.Rows == rows {
			*spare = append((*spare)[:i], (*spare)[i+1:]...)
			if c.Empty = false; c.owner != r {
				c.owner = r
				r.Fail(r.Reserve(8 * float64(len(c.Data))))
			}
			return c.Retain()
		}
	}
	c := &Column{Rows: rows, refs: 1, owner: r}
	if r.Reserve(8*float64(rows)*float64(r.Padded)) == nil {
		c.Data = Allocate(rows * r.Padded)
		r.untouched = append(r.untouched, c)
	}
	return c
}

// View returns a column, only for kernels to read, that shares the N numbers of data.
func (r *Runner) View(data []float64) *Column {
	c := &Column{Data: data, Rows: 1, tail: make([]float64, r.BlockSize)}
	copy(c.tail, data[(r.Blocks()-1)*r.BlockSize:])
	return c
}

// Row returns a view of one row of c, which must outlive it.
func (r *Runner) Row(c *Column, row int) []float64 { return c.Data[row*r.Padded:][:r.Padded] }

// Reserve counts bytes against the memory limit, and returns the runner's error.
func (r *Runner) Reserve(bytes float64) error {
	r.reserved += bytes
	r.Fail(CheckMemory(r.reserved, r.config.Memory))
	return r.err
}

// ReserveWorking counts rows of working memory for each lane of every worker's
// block. Calls share that memory, so only the largest need counts.
func (r *Runner) ReserveWorking(rows int) {
	if rows > r.workingRows {
		r.Fail(r.Reserve(8 * float64(rows-r.workingRows) * float64(r.BlockSize*r.members)))
		r.workingRows = rows
	}
}

// CheckMemory returns an error if a job of the given bytes is past the limit.
func CheckMemory(bytes float64, limit int64) error {
	if bytes <= math.Min(float64(limit), math.MaxInt) {
		return nil
	}
	return fmt.Errorf("%w: the job needs at least %.3g GiB and the memory limit is %.3g GiB: use fewer particles, record less or raise MemoryLimit",
		ErrLimit, bytes/(1<<30), float64(limit)/(1<<30))
}
