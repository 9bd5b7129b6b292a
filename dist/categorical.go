package dist

import "github.com/mote/mote/vec"

// CategoricalDist is the distribution that [Categorical] returns.
type CategoricalDist struct{ family[categorical] }

// Categorical returns the distribution that takes the value k, counting from 0,
// with probability in proportion to weights[k].
func Categorical[W vec.Operand](weights ...W) CategoricalDist {
	return newCategorical("Categorical", vec.Vector(weights...))
}

// CategoricalLogit is [Categorical] with weights exp(logits[k]), which it never forms.
// A logit of -Inf rules its value out.
func CategoricalLogit[L vec.Operand](logits ...L) CategoricalDist {
	z := vec.Vector(logits...)
	logTotal := vec.LogSumExp(z...)
	l := categorical{total: one, logMasses: apply(z, func(z vec.Value) vec.Value { return z.Sub(logTotal) })}
	l.weights = apply(l.logMasses, vec.Exp)
	return CategoricalDist{newFamily(l, vec.Require(vec.IsFinite(logTotal), 0, "CategoricalLogit: the logits must be finite or -Inf, and not all -Inf"))}
}

func newCategorical(name string, weights []vec.Value) CategoricalDist {
	l := categorical{weights: weights, total: vec.Sum(weights...)}
	ok := vec.Greater(l.total, 0).And(vec.Less(l.total, infinity))
	for _, w := range weights {
		ok = ok.And(vec.GreaterEqual(w, 0))
	}
	if constant(weights...) {
		l.logMasses = apply(l.masses(), vec.Log)
	}
	return CategoricalDist{newFamily(l, vec.Require(ok, 0, name+": the weights must be finite, not negative and not all zero"))}
}

type categorical struct {
	weights []vec.Value
	total   vec.Value
	// logMasses is nil where one logarithm, of the chosen weight, is cheaper.
	logMasses []vec.Value
}

func (l categorical) masses() []vec.Value {
	return apply(l.weights, func(w vec.Value) vec.Value { return w.Div(l.total) })
}

func (l categorical) sample(r *vec.Rand) vec.Value {
	point := r.Uniform().Mul(l.total)
	var k, sum vec.Value
	for i := 1; i < len(l.weights); i++ {
		sum = sum.Add(l.weights[i-1])
		k = vec.Where(vec.LessEqual(sum, point).And(vec.Greater(l.weights[i], 0)), i, k)
	}
	return k
}

func (l categorical) logProb(k vec.Value) vec.Value {
	if l.logMasses != nil {
		return pick(k, l.logMasses)
	}
	return vec.Log(pick(k, l.weights).Div(l.total))
}

func (l categorical) support() Support { return Integers(0, len(l.weights)-1) }

func (l categorical) moments() (mean, variance vec.Value) {
	values := make([]vec.Value, len(l.weights))
	for k := range values {
		values[k] = vec.Of(k)
	}
	mean = vec.Dot(l.masses(), values)
	return mean, vec.Dot(l.masses(), apply(values, func(k vec.Value) vec.Value { return k.Sub(mean).Square() }))
}

func (l categorical) tails(k vec.Value) split {
	var below, above vec.Value
	for i, w := range l.weights {
		passed := vec.LessEqual(i, k)
		below, above = below.Add(vec.Where(passed, w, 0)), above.Add(vec.Where(passed, 0, w))
	}
	return splitInto(below.Div(l.total), above.Div(l.total))
}

func (l categorical) quantile(p split) vec.Value { return solve(l, p, vec.Of(0)) }

// pick is vec.Pick with no check: an index that is out of range gives any choice.
func pick(i vec.Value, choices []vec.Value) vec.Value {
	const few = 16 // comparisons cost about as much as a look-up
	if len(choices) > few && constant(choices...) {
		data := apply(choices, func(c vec.Value) float64 {
			x, _ := c.Constant()
			return x
		})
		return element(data, vec.Where(Integers(0, len(data)-1).contains(i), i, 0))
	}
	picked := one
	for k, choice := range choices {
		picked = vec.Where(vec.Equal(i, k), choice, picked)
	}
	return picked
}
