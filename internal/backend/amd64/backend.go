//go:build amd64

package amd64

import (
	"fmt"
	"sync"

	"golang.org/x/sys/cpu"

	"github.com/mote/mote/internal/backend/execmem"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

// isa is an instruction set, and the back end for it.
type isa struct {
	name      string
	width     int // lanes in a vector
	registers int
	evex      bool
}

var (
	avx2   = isa{name: "avx2", width: 4, registers: 16}
	avx512 = isa{name: "avx512", width: 8, registers: 32, evex: true}
)

// Available returns the back ends that this machine can run, best first. Their
// Compile fails with [execmem.ErrUnavailable] where executable memory is refused.
func Available() []kernel.Backend {
	var backends []kernel.Backend
	for _, set := range []isa{avx512, avx2} {
		if set.supported() {
			backends = append(backends, set)
		}
	}
	return backends
}

func (set isa) supported() bool {
	x := &cpu.X86
	return x.HasAVX2 && x.HasFMA && (!set.evex || x.HasAVX512F && x.HasAVX512DQ)
}

func (set isa) Name() string { return set.name }

func (set isa) Compile(p *ir.Program) (kernel.Kernel, error) {
	a := analyse(set, p)
	k, text := translate(a, a.bestPlan())
	if err := k.load(text); err != nil {
		return nil, err
	}
	return k, nil
}

// listings keeps the largest buffers of a compilation from becoming garbage.
var listings = sync.Pool{New: func() any { return new(listing) }}

// translate returns the machine code for a program, and a kernel that lacks only that.
func translate(a *analysis, pl plan) (*compiled, []byte) {
	l := listings.Get().(*listing)
	defer listings.Put(l)
	expand(l, a, pl)
	e := newEmitter(a.isa, l)
	e.emit()
	text := e.link()
	for i := range e.exits {
		e.exits[i].resume = e.labels[e.exits[i].resume].offset
	}
	return &compiled{
		bounds:  kernel.BoundsOf(a.program),
		pool:    l.alignedPool(),
		exits:   e.exits,
		scratch: int(e.scratchEnd) / wordSize,
		group:   l.group,
		fuel:    fuelPerPoll,
	}, text
}

func (k *compiled) load(text []byte) (err error) {
	if k.code, err = execmem.Map(text); err != nil {
		return fmt.Errorf("amd64: %w", err)
	}
	return nil
}
