package dist

import "github.com/mote/mote/vec"

// DirichletDist is the distribution that [Dirichlet] returns.
type DirichletDist struct {
	concentrations []vec.Value
	total, valid   vec.Value
}

// Dirichlet returns the distribution of positive elements that sum to one, with means
// in proportion to the concentrations a:
//
//	p(x) = Γ(Σaᵢ)·Π xᵢ^(aᵢ-1)/Γ(aᵢ).
func Dirichlet[A vec.Operand](concentrations ...A) DirichletDist {
	a := vec.Vector(concentrations...)
	enough := vec.Require(vec.Greater(len(a), 1), 0, "Dirichlet: the concentrations must be at least two")
	return DirichletDist{a, vec.Sum(a...), each(a, positive, "Dirichlet: the concentrations").After(enough)}
}

// Sample returns a draw.
func (d DirichletDist) Sample(r *vec.Rand) []vec.Value {
	return allAfter(apply(drawProportions(r, d.concentrations...), Interval(0, 1).interior), d.valid)
}

// LogProb returns the log density of the elements of x that are not NaN. Those that
// are act as one element, with what is left of the sum.
func (d DirichletDist) LogProb(x []vec.Value) vec.Value {
	if len(x) != len(d.concentrations) {
		return wrongLength("Dirichlet", len(d.concentrations), len(x))
	}
	rate := pivot(d.total)
	seen := addSeen(x, d.concentrations, Interval(0, 1), func(x, a vec.Value) vec.Value { return logGammaDensity(x, a, rate) })
	complete, left := vec.Equal(seen.restWeight, 0), vec.Sub(1, seen.sum)
	rest := logGammaDensity(vec.Where(complete, 1, atLeast(left, 0)), vec.Where(complete, 1, seen.restWeight), rate)
	logProb := seen.logProb.Add(vec.Where(complete, 0, rest)).Sub(logGammaHeight(d.total, one))
	// At a corner one element can give +Inf and another -Inf.
	inside := seen.inside.And(isNearOne(seen.sum).Or(complete.Not().And(vec.Greater(left, 0)))).And(vec.Equal(logProb, logProb))
	return vec.Where(inside, logProb, impossible).After(d.valid)
}

// Support returns the simplex.
func (d DirichletDist) Support() VectorSupport {
	return alike(len(d.concentrations), Interval(0, 1), Simplex)
}

// Mean returns the mean.
func (d DirichletDist) Mean() []vec.Value {
	return apply(d.concentrations, func(a vec.Value) vec.Value { return a.Div(d.total).After(d.valid) })
}

// Covariance returns the covariance.
func (d DirichletDist) Covariance() [][]vec.Value {
	return shareCovariance(d.Mean(), vec.Div(1, d.total.Shift(1)))
}
