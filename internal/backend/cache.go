package backend

import (
	"crypto/sha256"
	"sync"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

// Kernel is a compiled graph.
type Kernel struct {
	kernel.Kernel
	// Sums and Peaks count its totals.
	Sums, Peaks int
	// Cost estimates the primitives that one lane runs.
	Cost int
}

// Source is a graph that is built and compiled when first needed, once for each
// back end. It is safe for concurrent use.
type Source struct {
	build   func() ir.Graph
	mu      sync.Mutex
	kernels map[string]*Kernel
}

// NewSource returns the Source of the graph that build returns.
func NewSource(build func() ir.Graph) *Source { return &Source{build: build} }

// On returns the kernel for b.
func (s *Source) On(b kernel.Backend) (*Kernel, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if k := s.kernels[b.Name()]; k != nil {
		return k, nil
	}
	g := s.build()
	p, err := ir.Compile(g)
	if err != nil {
		return nil, err
	}
	code, err := compile(b, p)
	if err != nil {
		return nil, err
	}
	if s.kernels == nil {
		s.kernels = map[string]*Kernel{}
	}
	k := &Kernel{code, len(g.Sums), len(g.Peaks), cost(p, p.Body)}
	s.kernels[b.Name()] = k
	return k, nil
}

func cost(p *ir.Program, refs []ir.Ref) int {
	const iterations, call, most = 100, 1000, 1 << 20
	total := len(refs)
	for _, r := range refs {
		switch in := &p.Values[r]; {
		case in.Op == ir.OpCall:
			total += call
		case in.Op == ir.OpLoop && !in.Loop.Rare:
			total += iterations * cost(p, in.Loop.Body)
		}
		total = min(total, most)
	}
	return total
}

// cacheValues bounds each generation of the cache, by the size of its programs.
// A kernel counts for at least pageValues, since it maps at least a page.
const cacheValues, pageValues = 1 << 17, 1 << 9

type cacheKey struct {
	backend string
	program [sha256.Size]byte
}

// cache lets a model that is traced again reuse its machine code. When the young
// generation is full the old one is dropped, and its code is unmapped once no
// model holds it.
var cache struct {
	sync.Mutex
	young, old map[cacheKey]kernel.Kernel
	size       int
}

func compile(b kernel.Backend, p *ir.Program) (k kernel.Kernel, err error) {
	key := cacheKey{b.Name(), sha256.Sum256(p.AppendKey(nil))}
	cache.Lock()
	k, isYoung := cache.young[key]
	if !isYoung {
		k = cache.old[key]
	}
	cache.Unlock()
	if isYoung {
		return k, nil
	}
	if k == nil {
		if k, err = b.Compile(p); err != nil {
			return nil, err
		}
	}
	cache.Lock()
	defer cache.Unlock()
	if cache.young == nil || cache.size >= cacheValues {
		cache.young, cache.old, cache.size = map[cacheKey]kernel.Kernel{}, cache.young, 0
	}
	cache.young[key] = k
	cache.size += max(len(p.Values), pageValues)
	return k, nil
}
