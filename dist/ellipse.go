package dist

import (
	"slices"

	"github.com/mote/mote/vec"
)

// ellipse is the centre and shape of a multivariate normal or t distribution.
type ellipse struct {
	centre        []vec.Value
	shape, factor [][]vec.Value
	valid         vec.Value
}

// newEllipse takes the names of the family and of its two parameters.
func newEllipse[M, S vec.Operand](centre []M, shape [][]S, family, centreName, shapeName string) ellipse {
	e := ellipse{centre: vec.Vector(centre...), shape: square(family, len(centre), shape)}
	var ok vec.Bool
	e.factor, ok = vec.TryCholesky(e.shape)
	e.valid = vec.Require(ok, 0, family+": the "+shapeName+" must be symmetric and positive definite").
		After(slices.Concat(e.shape...)...).After(each(e.centre, finite, family+": the "+centreName))
	return e
}

// draw returns a normal draw, with its offset from the centre multiplied by stretch.
func (e ellipse) draw(r *vec.Rand, stretch vec.Value) []vec.Value {
	z := tabulate(len(e.centre), func(int) vec.Value { return r.Normal().Mul(stretch) })
	return tabulate(len(z), func(i int) vec.Value { return e.centre[i].Add(vec.Dot(e.factor[i], z[:i+1])).After(e.valid) })
}

// mahalanobis returns the squared distance of x from the centre, half the log
// determinant of the shape, and the count of elements, all without the missing
// ones. It replaces their rows and columns with those of the identity.
func (e ellipse) mahalanobis(x []vec.Value) (distance, logRootDet, seen vec.Value) {
	l, _ := vec.TryCholesky(matrix(len(x), func(i, j int) vec.Value {
		return vec.Where(vec.IsNaN(x[i]).Or(vec.IsNaN(x[j])), vec.Equal(i, j).Indicator(), e.shape[i][j])
	}))
	offset := make([]vec.Value, len(x))
	for i := range x {
		missing := vec.IsNaN(x[i])
		offset[i], seen = vec.Where(missing, 0, x[i].Sub(e.centre[i])), seen.Add(missing.Not().Indicator())
		logRootDet = logRootDet.Add(vec.Log(l[i][i]))
	}
	z := vec.SolveLower(l, offset)
	distance = vec.Dot(z, z)
	// With valid parameters, only an infinite offset can make a NaN.
	return vec.Where(vec.IsNaN(distance), infinity, distance), logRootDet.After(e.valid), seen
}

// Support returns the whole space.
func (e ellipse) Support() VectorSupport { return alike(len(e.centre), Reals(), Unconstrained) }

// scaledShape returns the shape times c.
func (e ellipse) scaledShape(c vec.Value) [][]vec.Value {
	return matrix(len(e.centre), func(i, j int) vec.Value { return e.shape[i][j].Mul(c).After(e.valid) })
}
