package lanes

import (
	"strings"
	"sync"
	"unsafe"
)

// Allocate returns n numbers with arbitrary contents, starting on a cache line.
// Clearing a column costs about as much as a cheap kernel, and a string builder's
// buffer is the one memory that Go hands out uncleared.
func Allocate(n int) []float64 {
	const line = 64
	var b strings.Builder
	b.Grow(8*n + line)
	b.WriteByte(0)
	start := unsafe.Pointer(unsafe.StringData(b.String()))
	return unsafe.Slice((*float64)(unsafe.Add(start, -uintptr(start)%line)), n)
}

// workspace is the memory that a runner leaves for the next. Fresh pages can cost more
// than the whole of a small run. The garbage collector takes back what goes unused.
type workspace struct {
	spare  []*Column
	queue  []*Call
	blocks []*Block
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func takeWorkspace(padded, members int) *workspace {
	w := workspaces.Get().(*workspace)
	if len(w.spare) > 0 && len(w.spare[0].Data) != padded {
		w.spare = nil
	}
	for len(w.blocks) < members {
		w.blocks = append(w.blocks, nil)
	}
	return w
}

func (w *workspace) putBack() {
	clear(w.spare[len(w.spare):cap(w.spare)])
	for _, c := range w.queue {
		if c.used {
			clear(c.In[:cap(c.In)])
			clear(c.Out[:cap(c.Out)])
			*c = Call{Params: c.Params, In: c.In, Out: c.Out}
		}
	}
	for _, b := range w.blocks {
		if b != nil {
			b.forget()
		}
	}
	workspaces.Put(w)
}

// Recycle gives the columns of a closed runner to later ones. A column may be listed
// twice, and nothing may use any of them afterwards.
func Recycle(columns []*Column) {
	var w *workspace
	for _, c := range columns {
		if c.counted() && c.refs > 0 && c.Rows == 1 {
			if w == nil {
				w = takeWorkspace(len(c.Data), 0)
			}
			c.refs, w.spare = 0, append(w.spare, c)
		}
	}
	if w != nil {
		workspaces.Put(w)
	}
}
