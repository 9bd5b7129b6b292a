// Package backend chooses a back end and keeps the kernels that it has compiled.
package backend

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/mote/mote/internal/backend/amd64"
	"github.com/mote/mote/internal/backend/portable"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/kernel"
)

// Variable is the environment variable that names the default back end.
const Variable = "MOTE_BACKEND"

// Available lists the back ends that this processor can run, fastest first.
var Available = sync.OnceValue(func() []kernel.Backend {
	return append(amd64.Available(), portable.Backend{})
})

// fastest is the first back end that can compile, which rules out machine code
// where the system refuses executable memory.
var fastest = sync.OnceValue(func() kernel.Backend {
	for _, b := range Available() {
		if _, err := b.Compile(&ir.Program{}); err == nil {
			return b
		}
	}
	return portable.Backend{}
})

// Choose returns the named back end. With no name it returns the one that
// Variable names, or else the fastest.
func Choose(name string) (kernel.Backend, error) {
	if name == "" {
		name = os.Getenv(Variable)
	}
	if name == "" {
		return fastest(), nil
	}
	var names []string
	for _, b := range Available() {
		if b.Name() == name {
			return b, nil
		}
		names = append(names, b.Name())
	}
	return nil, fmt.Errorf("back end %q is not one that this machine can run (%s)", name, strings.Join(names, ", "))
}
