// Package amd64 compiles programs to AVX2 and AVX-512 machine code.
package amd64

import "github.com/mote/mote/internal/kernel"

// Available returns the back ends that this machine can run, best first.
func Available() []kernel.Backend { return nil }
