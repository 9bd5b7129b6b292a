package dist

import "github.com/mote/mote/vec"

// seenShares sums over the shares of a whole that are not missing.
type seenShares struct {
	logProb, sum vec.Value
	// restWeight is the total weight of the missing shares.
	restWeight vec.Value
	inside     vec.Bool
}

// addSeen adds up term(x[i], weights[i]), and checks that each x[i] is in s.
func addSeen(x, weights []vec.Value, s Support, term func(x, weight vec.Value) vec.Value) seenShares {
	seen := seenShares{inside: vec.True()}
	for i, w := range weights {
		missing := vec.IsNaN(x[i])
		seen.logProb = seen.logProb.Add(vec.Where(missing, 0, term(x[i], w)))
		seen.sum = seen.sum.Add(vec.Where(missing, 0, x[i]))
		seen.restWeight = seen.restWeight.Add(vec.Where(missing, w, 0))
		seen.inside = seen.inside.And(missing.Or(s.contains(x[i])))
	}
	return seen
}

// shareCovariance returns c·(diag(p) - p·pᵀ).
func shareCovariance(p []vec.Value, c vec.Value) [][]vec.Value {
	return matrix(len(p), func(i, j int) vec.Value { return c.Mul(p[i]).Mul(vec.Equal(i, j).Indicator().Sub(p[j])) })
}
