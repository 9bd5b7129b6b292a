package vec_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/mote/mote/vec"
)

func TestSumsAndLengths(t *testing.T) {
	onEachBackend(t, func(t *testing.T) {
		out := mapAll(t, func(x []val) []val {
			return list(vec.Sum(x...), vec.Dot(x, []int{1, 10, 100}), vec.Norm(x), vec.Distance(x, []float64{3, 1, 4}), vec.Sum(), vec.Norm(nil))
		}, []float64{2}, []float64{3}, []float64{6})
		wantEach(t, "results", slices.Concat(out...), func(i int) float64 { return []float64{11, 632, 7, 3, 0, 0}[i] })
	})
	wantFault(t, "Dot", func([]val) val { return vec.Dot([]int{1}, []int{1, 2}) })
	wantFault(t, "Distance", func([]val) val { return vec.Distance([]int{1}, []int{1, 2}) })
}

func TestCholeskyMatchesGonumAtAnyScale(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		n, scale := rapid.IntRange(1, 5).Draw(r, "n"), rapid.SampledFrom([]float64{1, 1e-300, 1e300}).Draw(r, "scale")
		b := rapid.SliceOfN(rapid.Float64Range(-1, 1), n*n, n*n).Draw(r, "b")
		var a mat.SymDense
		a.SymOuterK(1, mat.NewDense(n, n, b))
		for i := range n {
			a.SetSym(i, i, a.At(i, i)+1)
		}
		var factor mat.Cholesky
		var l mat.TriDense
		var solution mat.VecDense
		factor.Factorize(&a) //nolint:misspell // gonum's name
		factor.LTo(&l)
		if err := solution.SolveVec(&l, mat.NewVecDense(n, b[:n])); err != nil {
			r.Fatal(err)
		}

		got := slices.Concat(mapAll(t, func(x []val) []val {
			rows := vec.Rows(&a)
			for _, row := range rows {
				for j := range row {
					row[j] = row[j].Mul(x[0])
				}
			}
			l := vec.Cholesky(rows)
			return slices.Concat(vec.SolveLower(l, b[:n]), slices.Concat(l...))
		}, []float64{scale})...)
		const tolerance = 1e-14
		for i := range n {
			if x := got[i] * math.Sqrt(scale); !(math.Abs(x-solution.AtVec(i)) < tolerance) {
				r.Fatalf("x[%d] = %v, want %v", i, x, solution.AtVec(i))
			}
			for j := range i + 1 {
				if x := got[n+i*(i+1)/2+j] / math.Sqrt(scale); !(math.Abs(x-l.At(i, j)) < tolerance) {
					r.Fatalf("l[%d][%d] = %v, want %v", i, j, x, l.At(i, j))
				}
			}
		}
	})
}

func TestCholeskyRefusesBadMatrices(t *testing.T) {
	for _, c := range []struct {
		cause string
		a     [][]float64
	}{
		{"not square", [][]float64{{1, 0}, {0}}},
		{"not symmetric", [][]float64{{1, 0.5}, {0, 1}}},
		{"not symmetric", [][]float64{{1e200, 5e199}, {0, 1e200}}},
		{"not symmetric", [][]float64{{1e-200, 5e-201}, {0, 1e-200}}},
		{"not positive definite", [][]float64{{1, 1}, {1, 1}}},
		{"not positive definite", [][]float64{{-1, 0}, {0, 1}}},
		{"not positive definite", [][]float64{{inf, 0}, {0, 1}}},
		{"a matrix is not", [][]float64{{1, nan}, {nan, 1}}},
	} {
		wantFault(t, c.cause, func([]val) val { return vec.Cholesky(c.a)[1][1] })
	}
	wantFault(t, "SolveLower", func([]val) val { return vec.SolveLower(vec.Cholesky([][]int{{1}}), []int{1, 2})[0] })
}
