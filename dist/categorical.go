package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// CategoricalDist is the distribution that [Categorical] returns.
type CategoricalDist struct {
	weights []vec.Value
	total   vec.Value
}

// Categorical returns the distribution that takes the value k, counting from 0,
// with probability in proportion to weights[k].
func Categorical[W vec.Operand](weights ...W) CategoricalDist {
	return categorical("Categorical", vec.Vector(weights...))
}

func categorical(family string, weights []vec.Value) CategoricalDist {
	total := vec.Sum(weights...)
	ok := vec.Greater(total, 0).And(vec.Less(total, math.Inf(1)))
	for _, w := range weights {
		ok = ok.And(vec.GreaterEqual(w, 0))
	}
	return CategoricalDist{weights, vec.Require(ok, total, family+": the weights must be finite, not negative and not all zero")}
}

// Sample returns a draw.
func (d CategoricalDist) Sample(r *vec.Rand) vec.Value {
	point := r.Uniform().Mul(d.total)
	var k, sum vec.Value
	for i := 1; i < len(d.weights); i++ {
		sum = sum.Add(d.weights[i-1])
		k = vec.Where(vec.LessEqual(sum, point).And(vec.Greater(d.weights[i], 0)), i, k)
	}
	return k.After(d.total)
}

// LogProb returns the log mass at x.
func (d CategoricalDist) LogProb(x vec.Value) vec.Value {
	weight := vec.Where(vec.IsNaN(x), x, 0)
	for k, w := range d.weights {
		weight = vec.Where(vec.Equal(x, k), w, weight)
	}
	return vec.Log(weight.Div(d.total))
}

// Support returns the indices of the weights.
func (d CategoricalDist) Support() Support { return Integers(0, len(d.weights)-1) }
