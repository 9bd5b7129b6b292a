package vec

import (
	"github.com/mote/mote/internal/diff"
	"github.com/mote/mote/internal/ir"
)

// LU is a square matrix in factors, which solves for many right-hand sides at the cost
// of one elimination. The zero LU fits no vector.
type LU struct{ factors *diff.LU }

// NewLU factors a by Gaussian elimination, with partial pivoting in each particle.
// Entries that are the constant 0 cost nothing, so a banded matrix is cheap, and one
// that is triangular in some order of its rows and columns needs no pivoting.
func NewLU(a [][]Value) LU {
	if !hasShape(a, len(a), len(a)) {
		return LU{}
	}
	rows := make([][]*ir.Node, len(a))
	for i, row := range a {
		rows[i] = nodes(row)
	}
	return LU{diff.Factor(rows)}
}

// Solve returns the x for which the matrix times x is b. It fails in a particle where
// a pivot is zero or not finite; see [FailUnless].
func (lu LU) Solve(b []Value) []Value {
	if lu.factors == nil || lu.factors.Len() != len(b) {
		return invalidf(len(b), "Solve: the matrix is not %d by %[1]d", len(b))
	}
	return values(lu.factors.Solve(nodes(b)))
}

// Solve returns the x for which a times x is b; see [NewLU] and [LU.Solve].
func Solve(a [][]Value, b []Value) []Value { return NewLU(a).Solve(b) }
