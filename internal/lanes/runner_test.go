package lanes

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/mote/mote/internal/kernel"
)

func init() { _ = flag.Set("rapid.seed", "1") }

const dear = 1e9 // a cost at which every job is shared out

func TestEveryLaneRunsOnceInEveryJob(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		n, jobs := rapid.IntRange(1, 3000).Draw(rt, "lanes"), rapid.IntRange(1, 30).Draw(rt, "jobs")
		r := NewRunner(t.Context(), Config{Workers: rapid.IntRange(1, 9).Draw(rt, "workers")}, n, kernel.Align)
		defer r.Close()
		visits := make([]int, n)
		for job := range jobs {
			if job == 20 {
				time.Sleep(3 * patience) // so that the helpers must be woken
			}
			err := r.Each(dear, func(b *Block) error {
				for i := range b.Particles() {
					visits[b.First+i]++
				}
				return nil
			})
			if err != nil || slices.Min(visits) != job+1 || slices.Max(visits) != job+1 {
				rt.Fatalf("after job %d, lanes have run from %d to %d times, with error %v", job, slices.Min(visits), slices.Max(visits), err)
			}
		}
	})
}

func TestTheFirstBlockToFailGivesTheError(t *testing.T) {
	for workers := 1; workers < 9; workers++ {
		r := NewRunner(t.Context(), Config{Workers: workers}, 100*kernel.Align, kernel.Align)
		err := r.Each(dear, func(b *Block) error {
			if b.Index%7 == 5 {
				return fmt.Errorf("block %d", b.Index)
			}
			return nil
		})
		if err == nil || err.Error() != "block 5" || !errors.Is(r.Flush(), err) {
			t.Errorf("%d workers: %v", workers, err)
		}
		r.Close()
	}
}

func TestColumnsAreReusedWithinTheMemoryLimit(t *testing.T) {
	const n = 10 * kernel.Align
	r := NewRunner(t.Context(), Config{Workers: 1, Memory: 2 * 8 * n}, n, kernel.Align)
	defer r.Close()
	held := r.Column()
	for range 100 {
		shared := r.Column().Retain()
		if r.Release(shared); shared == held {
			t.Fatal("a column that is held was handed out")
		}
		r.Replace(&held, shared)
	}
	if r.Column(); r.Err() != nil {
		t.Fatal(r.Err())
	}
	if r.Column(); !errors.Is(r.Err(), ErrLimit) {
		t.Errorf("a third column gave %v", r.Err())
	}
}
