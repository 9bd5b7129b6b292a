package dist_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distmv"

	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

func vectorContest(name string, ours dist.Multivariate, theirs distmv.RandLogProber) contest {
	n := len(ours.Support().Elements)
	return contest{
		name:  name,
		draw:  func(r *vec.Rand, _ values) values { return ours.Sample(r) },
		score: func(_ *vec.Rand, x values) values { return values{ours.LogProb(x)} },
		drawByGonum: func(out []float64) {
			for row := range slices.Chunk(out, n) {
				theirs.Rand(row)
			}
		},
		scoreByGonum: func(out []float64, x sets) {
			row := make([]float64, n)
			for i := range out {
				for k := range row {
					row[k] = x[k][i]
				}
				out[i] = theirs.LogProb(row)
			}
		},
	}
}

func BenchmarkAgainstDistmv(b *testing.B) {
	src := rand.NewPCG(1, 2)
	weights, centre, shape := []float64{1, 2, 3, 4, 5}, []float64{1, 2, 3}, gonumShape([]float64{0.5, -1}, []int{0, 1, 2})
	normal, _ := distmv.NewNormal(centre, shape, src)
	student, _ := distmv.NewStudentsT(centre, shape, 5, src)
	hold(b, []contest{
		vectorContest("Dirichlet(1,2,3,4,5)", dist.Dirichlet(weights...), distmv.NewDirichlet(weights, src)),
		vectorContest("MultivariateNormal", dist.MultivariateNormal(centre, vec.Rows(shape)), normal),
		vectorContest("MultivariateStudentT", dist.MultivariateStudentT(5, centre, vec.Rows(shape)), student),
	})
}
