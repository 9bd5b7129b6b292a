package lanes

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// patience is how long an idle helper spins before it sleeps. Waking one takes
// longer than a step of a small filter.
const patience = 200 * time.Microsecond

// team runs the items of one job at a time, on the caller and on helpers. Each
// member starts with its own share, so that it meets the same memory job after
// job, and then takes from the others. The caller never waits for a helper to wake.
type team struct {
	shares  []share
	job     func(member, item int)
	pending atomic.Int64
	asleep  atomic.Int32
	closed  atomic.Bool
	wake    chan struct{}
	exited  sync.WaitGroup
}

// share holds a range of items: the next in its high half and the end in its low.
type share struct {
	items atomic.Uint64
	_     [120]byte // its own cache lines
}

func startTeam(members int) *team {
	t := &team{shares: make([]share, members), wake: make(chan struct{}, members)}
	for member := 1; member < members; member++ {
		t.exited.Go(func() { t.help(member) })
	}
	t.nudge()
	return t
}

// nudge starts a goroutine that does nothing. The scheduler keeps the newest one back
// from idle cores for tens of microseconds, and so now lets the helpers go at once.
func (t *team) nudge() { t.exited.Go(func() {}) }

func (t *team) run(items int, job func(member, item int)) {
	t.job = job
	t.pending.Store(int64(items))
	for i := range t.shares {
		next, end := uint64(i)*uint64(items)/uint64(len(t.shares)), uint64(i+1)*uint64(items)/uint64(len(t.shares))
		t.shares[i].items.Store(next<<32 | end)
	}
	for range min(int(t.asleep.Load()), items-1) {
		select {
		case t.wake <- struct{}{}:
		default:
		}
	}
	t.work(0)
	for idle := (spinner{}); t.pending.Load() > 0; {
		if !idle.spin() {
			time.Sleep(patience / 4)
		}
	}
}

// work runs items until none is left to take, and reports whether it ran any.
func (t *team) work(member int) bool {
	var done int64
	for i := range t.shares {
		from := &t.shares[(member+i)%len(t.shares)].items
		for {
			items := from.Load()
			next, end := items>>32, items&(1<<32-1)
			if next >= end {
				break
			}
			item, rest := next, items+1<<32
			if i > 0 {
				item, rest = end-1, items-1
			}
			if from.CompareAndSwap(items, rest) {
				t.job(member, int(item))
				done++
			}
		}
	}
	if done > 0 {
		t.pending.Add(-done)
	}
	return done > 0
}

func (t *team) help(member int) {
	for idle := (spinner{}); !t.closed.Load(); {
		if t.work(member) {
			idle = spinner{}
		} else if !idle.spin() {
			t.asleep.Add(1)
			if !t.work(member) {
				<-t.wake
			}
			t.asleep.Add(-1)
			idle = spinner{}
		}
	}
}

func (t *team) stop() {
	t.closed.Store(true)
	close(t.wake)
	t.exited.Wait()
}

// spinner paces a busy wait, and lets other goroutines run meanwhile.
type spinner struct {
	turns int
	since time.Time
}

// spin reports whether patience remains.
func (s *spinner) spin() bool {
	const yieldEvery = 512
	if s.turns++; s.turns%yieldEvery != 0 {
		return true
	}
	if s.turns == yieldEvery {
		s.since = time.Now()
	}
	runtime.Gosched()
	return time.Since(s.since) < patience
}
