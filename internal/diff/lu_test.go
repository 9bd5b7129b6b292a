package diff_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/vec"
)

// matrix returns the n by n matrix with the elements of x in a pattern, and zero elsewhere.
func matrix(n int, x []value, has func(i, j int) bool) [][]value {
	a := make([][]value, n)
	for i := range a {
		a[i] = make([]value, n)
		for j := range n {
			if has(i, j) {
				a[i][j] = x[i*n+j]
			}
		}
	}
	return a
}

func dense(_, _ int) bool { return true }

func banded(i, j int) bool { return i-j <= 2 && j-i <= 2 }

func shuffledTriangle(i, j int) bool { return (3*j+1)%8 <= (5*i+2)%8 }

func TestSolve(t *testing.T) {
	for name, c := range map[string]struct {
		n   int
		has func(i, j int) bool
	}{
		"dense":             {50, dense},
		"banded":            {50, banded},
		"no diagonal":       {5, func(i, j int) bool { return i != j }},
		"cycle":             {7, func(i, j int) bool { return j == (i+1)%7 || j == (i+3)%7 }},
		"shuffled blocks":   {9, func(i, j int) bool { return (2*j)%9/3 <= (4*i+1)%9/3 }},
		"shuffled triangle": {8, shuffledTriangle},
	} {
		t.Run(name, func(t *testing.T) {
			n, rng, inputs := c.n, rand.New(rand.NewPCG(1, 2)), make([][]float64, 5)
			for p := range inputs {
				for k := range n*n + n {
					if inputs[p] = append(inputs[p], 0); k >= n*n || c.has(k/n, k%n) {
						inputs[p][k] = rng.NormFloat64()
					}
				}
			}
			got := evaluate(t, func(_ *vec.Rand, x []value) []value { return vec.Solve(matrix(n, x, c.has), x[n*n:]) }, inputs...)
			for p, in := range inputs {
				var residual mat.VecDense
				a, x := mat.NewDense(n, n, in[:n*n]), mat.NewVecDense(n, got[p])
				residual.MulVec(a, x)
				residual.SubVec(&residual, mat.NewVecDense(n, in[n*n:]))
				if backward := residual.Norm(2) / (a.Norm(2) * x.Norm(2)); !(backward < 1e-15) {
					t.Errorf("the backward error in particle %d is %v", p, backward)
				}
			}
		})
	}
}

func TestSolvePivotsInEachParticle(t *testing.T) {
	got := evaluate(t, func(_ *vec.Rand, x []value) []value {
		lu := vec.NewLU(matrix(2, x, dense))
		return append(lu.Solve(vec.Vector(1, 2)), lu.Solve(vec.Vector(0, 1))...)
	}, []float64{1e-20, 1, 1, 1}, []float64{1, 1, 0, 1})
	wantNear(t, "tiny pivot", got[0], []float64{1, 1, 1, 0}, 1e-15)
	wantNear(t, "no exchange", got[1], []float64{-1, 2, -1, 1}, 0)
}

func TestSolveUsesStructure(t *testing.T) {
	exchanges := func(n int, has func(i, j int) bool) (count int) {
		x := make([]value, n*n+n)
		for k := range x {
			x[k] = value(ir.Wrap(ir.Load(k)))
		}
		p, err := ir.Compile(ir.Graph{Stores: ir.Nodes(vec.Solve(matrix(n, x, has), x[n*n:]))})
		if err != nil {
			t.Fatal(err)
		}
		for _, in := range p.Values {
			if in.Op == ir.OpLt {
				count++
			}
		}
		return count
	}
	if got := exchanges(8, shuffledTriangle); got != 0 {
		t.Errorf("a triangle has %d exchanges", got)
	}
	if got := exchanges(50, banded); got != 2*48+1 {
		t.Errorf("a band has %d exchanges", got)
	}
	if x, ok := vec.Solve([][]value{vec.Vector(1, 2), vec.Vector(4, 4)}, vec.Vector(5, 12))[1].Constant(); !ok || x != 2 {
		t.Errorf("a system of constants gives %v, %v", x, ok)
	}
}

func TestSolveFaults(t *testing.T) {
	solve := func(has func(i, j int) bool) func(x []value) []value {
		return func(x []value) []value { return vec.Solve(matrix(2, x, has), x[:2]) }
	}
	wantFault(t, "singular", solve(dense), 1, 2, 2, 4)
	wantFault(t, "singular", solve(dense), 1, math.NaN(), 2, 4)
	wantFault(t, "singular", solve(func(_, j int) bool { return j == 0 }), 1, 2, 3, 4)
	wantFault(t, "not 1 by 1", func(x []value) []value { return vec.Solve([][]value{x}, x[:1]) }, 1, 2)
	wantFault(t, "entry", func(x []value) []value { return vec.Solve([][]value{{x[0].After(vec.Invalid("entry"))}}, x) }, 1)
}

// Backward Euler on a ring of 50 cells, with one Newton step since the residual is affine.
func TestImplicitStepsOfManyStates(t *testing.T) {
	const n = 50
	checkGradients(t, certain(func(p []value) value {
		first := make([]value, n)
		first[0] = p[0]
		return vec.Loop(300, first, func(_ value, old []value) []value {
			residual := func(x []value) (r []value) {
				for i := range x {
					flow := x[(i+1)%n].Sub(x[i]).Mul(p[2]).Add(x[(i+n-1)%n].Sub(x[i]).Mul(p[1].Square()))
					r = append(r, x[i].Sub(old[i]).Sub(flow.Scale(0.01)))
				}
				return r
			}
			r, dr := vec.Jacobian(residual, old)
			next := vec.Solve(dr, r)
			for i := range next {
				next[i] = old[i].Sub(next[i])
			}
			return vec.Implicit(next, residual)
		})[n-1]
	}), points[0])
}
