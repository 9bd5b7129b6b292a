//go:build amd64

package amd64

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/mote/mote/internal/backend/backendtest"
	"github.com/mote/mote/internal/backend/execmem"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

var errStop = errors.New("stop")

// pollingHost is a backendtest.Host with its own Poll.
type pollingHost struct {
	backendtest.Host
	poll func() error
}

func (h pollingHost) Poll() error { return h.poll() }

// endless returns a program that would run for centuries.
func endless(t *testing.T) *ir.Program {
	count := ir.Const(ir.MaxIterations)
	last, _ := ir.Repeat(count, nodes{ir.Load(0)}, func(_ *ir.Node, outer nodes) (next, _ nodes) {
		next, _ = ir.Repeat(count, outer, func(_ *ir.Node, s nodes) (next, _ nodes) { return nodes{s[0].Sqrt()}, nil })
		return next, nil
	})
	return lower(t, ir.Graph{Stores: last})
}

// calling returns a program that is one call of the host.
func calling() *ir.Program {
	return &ir.Program{
		Values: []ir.Instr{
			{Op: ir.OpLoad},
			{Op: ir.OpVar},
			{Op: ir.OpCall, Args: []ir.Ref{0}, Results: []ir.Ref{1}},
			{Op: ir.OpStore, Args: []ir.Ref{1}},
		},
		Body: []ir.Ref{0, 2, 3}, Inputs: 1, Outputs: 1,
	}
}

func TestAvailableFollowsTheProcessor(t *testing.T) {
	was := cpu.X86
	defer func() { cpu.X86 = was }()
	for _, c := range []struct {
		fma, dq bool
		want    []string
	}{
		{true, true, []string{"avx512", "avx2"}},
		{true, false, []string{"avx2"}},
		{false, true, nil},
	} {
		cpu.X86.HasAVX2, cpu.X86.HasAVX512F, cpu.X86.HasFMA, cpu.X86.HasAVX512DQ = true, true, c.fma, c.dq
		var got []string
		for _, backend := range Available() {
			got = append(got, backend.Name())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("FMA %v, DQ %v: got %v, want %v", c.fma, c.dq, got, c.want)
		}
	}
}

func TestPollEndsALongRun(t *testing.T) {
	eachNativeISA(t, func(t *testing.T, set isa) {
		for _, c := range []struct {
			name    string
			program *ir.Program
			lanes   int
		}{
			{"loops", endless(t), kernel.Align},
			{"lanes", lower(t, wide(200, 25)), 1 << 15},
			{"calls", calling(), 1 << 17},
		} {
			f, polls := tameFrame(c.program, c.lanes), 0
			f.Host = pollingHost{poll: func() error {
				if polls++; polls == 3 {
					return errStop
				}
				return nil
			}}
			if err := compile(t, set, c.program).Run(f); !errors.Is(err, errStop) || polls != 3 {
				t.Errorf("%s: got %v after %d polls, want %v after 3", c.name, err, polls, errStop)
			}
		}
	})
}

type failingHost struct {
	backendtest.Host
	groups *[]int
}

func (h failingHost) Call(_ int, in, _ [][]float64) error {
	*h.groups = append(*h.groups, len(in[0]))
	return errStop
}

func TestCallGetsTheLargestGroupAndItsErrorEndsTheRun(t *testing.T) {
	eachISA(t, func(t *testing.T, set isa) {
		for _, k := range everyWay(t, set, calling()) {
			var groups []int
			f := tameFrame(calling(), 4*kernel.Align)
			f.Host = failingHost{groups: &groups}
			if err := k.Run(f); !errors.Is(err, errStop) || len(groups) != 1 || groups[0] != kernel.Align {
				t.Errorf("%T: got %v after calls on %v lanes", k, err, groups)
			}
		}
	})
}

// The collector has to stop the kernel's goroutine, and may move its stack. It must
// not unmap the code, though only Run refers to it.
func TestCollectorRunsDuringAKernel(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	eachNativeISA(t, func(t *testing.T, set isa) {
		var collected atomic.Bool
		go func() {
			for range 3 {
				runtime.GC()
			}
			collected.Store(true)
		}()
		p := endless(t)
		f := tameFrame(p, kernel.Align)
		f.Host = pollingHost{poll: func() error {
			if collected.Load() {
				return errStop
			}
			return nil
		}}
		if err := compile(t, set, p).Run(f); !errors.Is(err, errStop) {
			t.Fatal(err)
		}
	})
}

func TestDroppedKernelsAreUnmapped(t *testing.T) {
	eachNativeISA(t, func(t *testing.T, set isa) {
		p := lower(t, small())
		kept := compile(t, set, p)
		for range 50 {
			compile(t, set, p)
		}
		for tries := 0; execmem.Mappings() > 1; tries++ {
			if tries == 2000 {
				t.Fatalf("%d mappings remain, want 1", execmem.Mappings())
			}
			runtime.GC()
			time.Sleep(time.Millisecond)
		}
		run(t, kept, tameFrame(p, kernel.Align))
	})
}

func TestFrameThatDoesNotFitIsRefused(t *testing.T) {
	eachNativeISA(t, func(t *testing.T, set isa) {
		p := lower(t, small())
		f := tameFrame(p, 2*kernel.Align)
		f.Out[0] = f.Out[0][:f.Lanes-1]
		if err := compile(t, set, p).Run(f); !errors.Is(err, kernel.ErrFrame) {
			t.Errorf("got %v, want %v", err, kernel.ErrFrame)
		}
	})
}

func TestOneFrameServesManyKernelsWithoutAllocating(t *testing.T) {
	eachNativeISA(t, func(t *testing.T, set isa) {
		p := lower(t, volatility())
		f := tameFrame(p, 1024)
		kernels := []kernel.Kernel{compile(t, set, p), compile(t, set, calling()), compile(t, set, lower(t, slingshot()))}
		allocations := testing.AllocsPerRun(5, func() {
			for _, k := range kernels {
				run(t, k, f)
			}
		})
		if allocations != 0 {
			t.Errorf("got %v allocations, want none", allocations)
		}
	})
}

func TestGoroutinesCompileAndShareKernels(t *testing.T) {
	eachNativeISA(t, func(t *testing.T, set isa) {
		p := backendtest.Generate(backendtest.Shape{Seed: 1, Size: 200, Reach: 30, Depth: 2, Vars: 8, Calls: true})
		shared := compile(t, set, p)
		var wg sync.WaitGroup
		for seed := range uint64(8) {
			wg.Go(func() {
				own, err := set.Compile(p)
				if err == nil {
					err = errors.Join(backendtest.Compare(p, shared, 2048, seed), backendtest.Compare(p, own, kernel.Align, seed))
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
	})
}

func TestHugePrograms(t *testing.T) {
	programs := []*ir.Program{
		backendtest.Generate(backendtest.Shape{Seed: 2, Size: 30_000, Reach: 3000, Depth: 2, Vars: 8, Calls: true}),
		backendtest.Generate(backendtest.Shape{Seed: 3, Size: 100, Reach: 1000, Depth: 1, Vars: 2000}),
	}
	eachISA(t, func(t *testing.T, set isa) {
		for _, p := range programs {
			for _, k := range everyWay(t, set, p) {
				if err := backendtest.Compare(p, k, kernel.Align, 1); err != nil {
					t.Errorf("%d values, %T: %v", len(p.Values), k, err)
				}
			}
		}
	})
}

func TestEmptyProgram(t *testing.T) {
	eachISA(t, func(t *testing.T, set isa) {
		for _, k := range everyWay(t, set, &ir.Program{}) {
			run(t, k, &kernel.Frame{Lanes: kernel.Align})
		}
	})
}
