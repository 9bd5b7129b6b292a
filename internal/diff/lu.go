package diff

import (
	"math"
	"slices"

	"github.com/mote/mote/internal/ir"
)

// LU is a square matrix in factors. Its rows and columns are ordered into a block
// triangle, and each block on the diagonal is eliminated with partial pivoting in
// each lane. No work is spent on a structural zero.
type LU struct {
	a       [][]term
	blocks  []block
	unsound *ir.Node // has the faults of the matrix, and fails where it is singular
}

// block is a set of equations that can be solved once those before it are.
type block struct {
	rows, columns []int
	steps         []step
	upper         [][]term
}

// step is the elimination of one column. Each row that could hold the pivot is
// exchanged with the top one where it is larger, and then loses a multiple of it.
type step struct {
	top       int // the first row that could, which is moved to the top in every lane
	rows      []int
	exchanges []*ir.Node
	multiples []term
}

// Factor returns the factors of a square matrix.
func Factor(a [][]*ir.Node) *LU {
	lu := &LU{a: each(a, func(row []*ir.Node) []term { return each(bareAll(row), termOf) })}
	blocks, regular := blockTriangle(lu.a)
	ok := ir.False
	if regular {
		ok = ir.True
		for i := range blocks {
			ok = ok.And(blocks[i].eliminate(lu.a))
		}
	}
	lu.blocks = blocks
	lu.unsound = ir.Require(after(zero, slices.Concat(a...)...), ok, ir.Cause{Text: "a matrix is singular or not finite", Failure: true})
	return lu
}

// Len returns the number of rows.
func (lu *LU) Len() int { return len(lu.a) }

// Solve returns the x for which the matrix times x is b.
func (lu *LU) Solve(b []*ir.Node) []*ir.Node {
	unsound := after(lu.unsound, b...)
	return each(lu.solve(each(bareAll(b), termOf)), func(x term) *ir.Node { return after(x.value(), unsound) })
}

// eliminate factors the block, and returns the mask of the lanes where it is regular.
func (b *block) eliminate(a [][]term) (ok *ir.Node) {
	u := each(b.rows, func(i int) []term { return pick(a[i], b.columns) })
	b.upper, ok = u, ir.True
	for k := range u {
		s := step{top: k + max(0, slices.IndexFunc(u[k:], func(row []term) bool { return !row[k].isZero() }))}
		u[k], u[s.top] = u[s.top], u[k]
		for i := k + 1; i < len(u); i++ {
			if u[i][k].isZero() {
				continue
			}
			larger := u[k][k].value().Abs().Lt(u[i][k].value().Abs())
			for j := k; j < len(u); j++ {
				exchange(larger, &u[k][j], &u[i][j])
			}
			s.rows, s.exchanges = append(s.rows, i), append(s.exchanges, larger)
		}
		pivot := u[k][k].value()
		ok = ok.And(zero.Lt(pivot.Abs())).And(pivot.Abs().Lt(ir.Const(math.Inf(1))))
		u[k][k] = termOf(one.Div(pivot))
		for _, i := range s.rows {
			multiple := u[i][k].times(u[k][k])
			for j := k + 1; j < len(u); j++ {
				u[i][j] = u[i][j].minus(multiple.times(u[k][j]))
			}
			s.multiples = append(s.multiples, multiple)
		}
		b.steps = append(b.steps, s)
	}
	return ok
}

func (lu *LU) solve(rhs []term) []term {
	x := make([]term, len(rhs))
	if lu.blocks == nil { // structurally singular
		return each(x, func(term) term { return termOf(ir.Const(math.NaN())) })
	}
	for _, b := range lu.blocks {
		y := pick(rhs, b.rows)
		for k, i := range b.rows {
			for j, known := range x {
				y[k] = y[k].minus(lu.a[i][j].times(known))
			}
		}
		for k, s := range b.steps {
			y[k], y[s.top] = y[s.top], y[k]
			for n, i := range s.rows {
				exchange(s.exchanges[n], &y[k], &y[i])
			}
			for n, i := range s.rows {
				y[i] = y[i].minus(s.multiples[n].times(y[k]))
			}
		}
		for k, row := range slices.Backward(b.upper) {
			for j := len(row) - 1; j > k; j-- {
				y[k] = y[k].minus(row[j].times(x[b.columns[j]]))
			}
			x[b.columns[k]] = y[k].times(row[k])
		}
	}
	return x
}

func exchange(mask *ir.Node, a, b *term) {
	*a, *b = choose(mask, *b, *a).gatedIf(false), choose(mask, *a, *b).gatedIf(false)
}

func (t term) minus(u term) term {
	if u.isZero() {
		return t
	}
	return termOf(t.value().Sub(u.node))
}
