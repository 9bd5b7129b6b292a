package backend

import (
	"testing"

	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

func TestCacheSharesKernelsAndIsBounded(t *testing.T) {
	shift := func(by int) kernel.Kernel {
		k, err := NewSource(func() ir.Graph {
			return ir.Graph{Stores: []*ir.Node{ir.Load(0).Add(ir.Const(float64(by)))}}
		}).On(portable.Backend{})
		if err != nil {
			t.Fatal(err)
		}
		return k.Kernel
	}
	used, unused := shift(1), shift(2)
	const generation = cacheValues / pageValues
	for by := 3; by < 5*generation; by++ {
		if shift(by) == used || shift(1) != used {
			t.Fatalf("after %d programs, one in constant use is confused or dropped", by)
		}
	}
	if kept := len(cache.young) + len(cache.old); kept > 2*generation || shift(2) == unused {
		t.Errorf("%d kernels are kept", kept)
	}
}

func TestTheEnvironmentChoosesABackend(t *testing.T) {
	t.Setenv(Variable, "portable")
	if b, err := Choose(""); err != nil || b.Name() != "portable" {
		t.Errorf("got %v, %v", b, err)
	}
	t.Setenv(Variable, "abacus")
	if _, err := Choose(""); err == nil {
		t.Error("an unknown name is accepted")
	}
}
