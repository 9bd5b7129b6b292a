// Package execmem puts machine code where the processor may run it. Memory is
// mapped writable and then made executable; it is never both.
package execmem

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"unsafe"
)

// ErrUnavailable reports that the system gives this process no executable memory.
var ErrUnavailable = errors.New("executable memory is unavailable")

// Code is executable memory, which is unmapped once the Code is unreachable.
// Whoever runs it must therefore call [runtime.KeepAlive] on it afterwards.
type Code struct {
	memory []byte
}

var mappings atomic.Int64

// Map returns an executable copy of text, which must not be empty.
func Map(text []byte) (*Code, error) {
	memory, err := mapWritable(len(text))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	mappings.Add(1)
	copy(memory, text)
	if err := makeExecutable(memory); err != nil {
		release(memory)
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	c := &Code{memory}
	runtime.AddCleanup(c, release, memory)
	return c, nil
}

// Address returns the address of the first byte.
func (c *Code) Address() uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(c.memory))) }

// Mappings returns the number of mappings that have not been released.
func Mappings() int { return int(mappings.Load()) }

func release(memory []byte) {
	if unmap(memory) == nil {
		mappings.Add(-1)
	}
}
