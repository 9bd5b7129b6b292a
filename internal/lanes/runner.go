// Package lanes runs kernels over columns of particles, block by block, on all
// cores. Nothing that it computes depends on the number of workers.
package lanes

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

// Config says where work runs.
type Config struct {
	Backend kernel.Backend
	Workers int
	// Memory limits the bytes that one runner holds.
	Memory int64
}

// Runner queues calls over N lanes and runs them. It belongs to one goroutine.
// Its first error sticks: later work is skipped, and Flush returns that error.
type Runner struct {
	// N is the number of particles, Padded the length of a column, and BlockSize
	// the most lanes that go through the queue together.
	N, Padded, BlockSize int

	ctx     context.Context
	done    <-chan struct{}
	config  Config
	err     error
	kernels map[*backend.Source]*backend.Kernel
	// A Go loop asks for one kernel thousands of times in a row.
	lastSource *backend.Source
	lastKernel *backend.Kernel

	*workspace
	spareWide, untouched []*Column
	reserved             float64
	workingRows          int

	queued   int
	from, to int // the lanes that Flush covers

	team      *team
	members   int
	worked    float64
	job       func(*Block) error
	runItem   func(member, item int)
	runQueue  func(*Block) error
	failedAt  atomic.Int64
	failure   error
	failureMu sync.Mutex
}

// MaxBlock is the largest block: a few of its columns fit the first-level cache.
const MaxBlock = 1024

// NewRunner returns a runner for n lanes, in blocks of a multiple of kernel.Align.
// The caller must Close it.
func NewRunner(ctx context.Context, config Config, n, blockSize int) *Runner {
	r := &Runner{
		N: n, Padded: kernel.Pad(n), BlockSize: blockSize, ctx: ctx, done: ctx.Done(), config: config,
		kernels: map[*backend.Source]*backend.Kernel{},
	}
	r.to, r.members = r.Padded, min(config.Workers, r.Blocks())
	r.workspace = takeWorkspace(r.Padded, r.members)
	r.runItem, r.runQueue = r.item, r.calls
	return r
}

// Close stops the runner's goroutines, and passes on the memory that it has released.
func (r *Runner) Close() {
	if r.team != nil {
		r.team.stop()
	}
	r.putBack()
	*r = Runner{}
}

// Blocks returns the number of blocks in a whole column.
func (r *Runner) Blocks() int { return (r.Padded + r.BlockSize - 1) / r.BlockSize }

// Fail stops the runner with err, unless err is nil or it has stopped already.
func (r *Runner) Fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// Poll stops the runner if its context is done.
func (r *Runner) Poll() {
	if r.ctx.Err() != nil {
		r.Fail(cancelled(r.ctx))
	}
}

// Blame adds the name of a site to the runner's error.
func (r *Runner) Blame(site string) { r.err = fmt.Errorf("at site %q: %w", site, r.err) }

// Err returns the error that stopped the runner.
func (r *Runner) Err() error { return r.err }

// Kernel returns s compiled for the runner's back end, or nil on failure.
func (r *Runner) Kernel(s *backend.Source) *backend.Kernel {
	if s == r.lastSource {
		return r.lastKernel
	}
	k := r.kernels[s]
	if k == nil && r.err == nil {
		if k, r.err = s.On(r.config.Backend); errors.Is(r.err, ir.ErrTooLarge) {
			r.err = fmt.Errorf("%w: %w", ErrLimit, r.err)
		}
		r.kernels[s] = k
	}
	r.lastSource, r.lastKernel = s, k
	return k
}

// Restrict runs what is queued, and then limits work to the lanes from from up to
// to, both multiples of kernel.Align.
func (r *Runner) Restrict(from, to int) {
	r.Fail(r.Flush())
	r.from, r.to = from, to
}

// Flush takes each block through the queued calls, in order.
func (r *Runner) Flush() error {
	if r.queued == 0 || r.err != nil {
		r.queued = 0
		return r.err
	}
	cost := 0.0
	for _, c := range r.queue[:r.queued] {
		cost += c.cost()
	}
	err := r.each(cost, r.runQueue)
	r.queued = 0
	return err
}

// Jobs are shared out only if they hold this many primitives, and only once the
// run as a whole has done enough to pay for starting helpers.
const worthSharing, worthHelpers = 3e5, 3e6

// Each runs what is queued, and then job on every block. It costs about cost primitives
// a lane. If blocks fail, the error is that of the first.
func (r *Runner) Each(cost float64, job func(*Block) error) error {
	if err := r.Flush(); err != nil {
		return err
	}
	return r.each(cost, job)
}

func (r *Runner) each(cost float64, job func(*Block) error) error {
	items := (r.to - r.from + r.BlockSize - 1) / r.BlockSize
	work := cost * float64(r.to-r.from)
	r.worked += work
	r.job = job
	r.failedAt.Store(int64(items))
	if r.members > 1 && items > 1 && work >= worthSharing && r.worked >= worthHelpers {
		if r.team == nil {
			r.team = startTeam(r.members)
		}
		r.team.run(items, r.runItem)
	} else {
		for i := range items {
			r.item(0, i)
		}
	}
	r.untouched = r.untouched[:0]
	r.Fail(r.failure)
	return r.err
}

func (r *Runner) item(member, i int) {
	if int64(i) > r.failedAt.Load() {
		return
	}
	b := r.blocks[member]
	if b == nil {
		b = newBlock()
		r.blocks[member] = b
	}
	b.runner, b.done = r, r.done
	b.Index, b.First = i, r.from+i*r.BlockSize
	b.Lanes = min(r.BlockSize, r.to-b.First)
	for _, c := range r.untouched {
		prefault(c, b.First, r.BlockSize)
	}
	err := b.Poll()
	if err == nil {
		err = r.job(b)
	}
	if err != nil {
		r.failureMu.Lock()
		defer r.failureMu.Unlock()
		if int64(i) < r.failedAt.Load() {
			r.failedAt.Store(int64(i))
			r.failure = err
		}
	}
}

func (r *Runner) calls(b *Block) (err error) {
	for _, c := range r.queue[:r.queued] {
		if c.Kernel != nil {
			err = b.Run(c)
		}
		if err == nil && c.Then != nil {
			err = c.Then(b, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
