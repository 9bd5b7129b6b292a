//go:build !amd64

package amd64

import "github.com/mote/mote/internal/kernel"

// Available returns the back ends that this machine can run, which is none.
func Available() []kernel.Backend { return nil }
