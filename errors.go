package mote

import (
	"errors"
	"fmt"

	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/smc"
	"github.com/mote/mote/internal/trace"
)

// The kinds of error, for [errors.Is]. An error's text names the site and the cause.
// A cancelled run returns its context's error.
var (
	// ErrModel is a model that is written wrongly, or whose function panics.
	ErrModel = trace.ErrModel
	// ErrInvalid is a bad parameter, a NaN or a failing Go function in a live particle.
	ErrInvalid = smc.ErrInvalid
	// ErrImpossible is an observation that leaves no particle with any weight.
	ErrImpossible = smc.ErrImpossible
	// ErrCollapse is a run that ended with too few effective particles and could not
	// be rescued. It is the only error that comes with a Result.
	ErrCollapse = smc.ErrCollapse
	// ErrLimit is a job that is past a limit on particles or memory.
	ErrLimit = lanes.ErrLimit
	// ErrArgument is a bad option or argument, such as a name that a Result lacks.
	ErrArgument = errors.New("bad argument")
)

func badArgument(format string, args ...any) error {
	return fmt.Errorf("mote: %w: %w", ErrArgument, fmt.Errorf(format, args...))
}

// ours marks an error from an internal package as coming from mote.
func ours(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("mote: %w", err)
}
