package vec

import (
	"fmt"
	"math"

	"github.com/mote/mote/internal/ir"
)

// Require returns x, marked as invalid where ok is false. If a live particle's
// sample, observation or recorded value depends on an invalid Value, the run stops
// with an error that names the site and gives cause. A proposed move is rejected.
func Require[X Operand](ok Bool, x X, cause string) Value {
	return wrap(ir.Require(node(x), ok.node(), ir.Cause{Text: cause}))
}

// FailUnless is [Require] for a computation that may give up, such as a solver. A
// particle that depends on it gets weight zero and is counted in the result.
func FailUnless[X Operand](ok Bool, x X, cause string) Value {
	return wrap(ir.Require(node(x), ok.node(), ir.Cause{Text: cause, Failure: true}))
}

// Invalid returns a Value that is invalid in every particle; see [Require]. It is
// how a function on Values reports a bad argument, such as a wrong length.
func Invalid(cause string) Value { return Require(Bool{}, math.NaN(), cause) }

func invalidf(n int, format string, args ...any) []Value {
	out, bad := make([]Value, max(n, 0)), Invalid(fmt.Sprintf(format, args...))
	for i := range out {
		out[i] = bad
	}
	return out
}

// After returns x, made invalid or failed wherever any of others is. It carries
// the checks on a parameter to a result that need not depend on it.
func (x Value) After(others ...Value) Value {
	return wrap(ir.WithFault(x.node(), ir.FaultOf(append(nodes(others), x.node())...)))
}
