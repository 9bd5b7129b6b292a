package physics_test

import (
	"math"
	"testing"

	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

// roots has a Jacobian with zeros on its diagonal: b' = √(a + i) and a' = scale b + b'.
func roots(scale val) physics.Recursion {
	return func(i val, previous, next []val) []val {
		return list(next[1].Square().Sub(previous[0]).Sub(i), next[0].Sub(next[1]).Sub(scale.Mul(previous[1])))
	}
}

func TestRecursionMatchesItsExplicitForm(t *testing.T) {
	const steps, scale = 6, 0.7
	var want []float64
	a, b := 2.0, 1.0
	for i := range steps {
		root := math.Sqrt(a + float64(i))
		a, b = scale*b+root, root
		want = append(want, a, b)
	}
	near(t, "Path and End", evaluate(t, func(x []val) []val {
		return append(flatten(roots(x[0]).Path(x[1:], vec.Of(steps)), steps), roots(x[0]).End(x[1:], vec.Of(steps))...)
	}, scale, 2, 1), append(want, a, b), 1e-14)
	checkGradient(t, func(x []val) val { return roots(x[0]).End(x[1:], vec.Of(steps))[0] }, scale, 2, 1)
}

func TestNewtonIsNotFooled(t *testing.T) {
	for name, c := range map[string]struct {
		residual    physics.Recursion
		first, want []float64
	}{
		"a kink": {func(_ val, _, x []val) []val {
			return list(vec.Where(vec.Greater(x[0], 0), x[0], x[0].Scale(3)).Shift(6))
		}, []float64{1}, []float64{-2}},
		"unlike scales": {func(_ val, _, x []val) []val {
			return list(x[0].Shift(-1e12), x[1].Square().Shift(-1e-12))
		}, []float64{1e12, 1e-4}, []float64{1e12, 1e-6}},
		"a root at zero": {func(_ val, _, x []val) []val {
			return list(x[0].Square().Shift(-2), x[1].Add(x[0].Square()).Shift(-2))
		}, []float64{1, 0}, []float64{math.Sqrt2, 0}},
	} {
		// A constant start must not make the Jacobian look constant.
		near(t, name, evaluate(t, func([]val) []val { return c.residual.Next(zero, vec.Vector(c.first...)) }), c.want, 1e-15)
	}
}

func TestRecursionFailsOrIsInvalid(t *testing.T) {
	for cause, r := range map[string]physics.Recursion{
		"did not converge":   func(_ val, _, x []val) []val { return list(x[0].Square().Shift(2)) },
		"not finite":         func(_ val, previous, x []val) []val { return list(x[0].Sub(previous[0].Scale(1e200))) },
		"the residual has 0": func(val, []val, []val) []val { return nil },
		"no residual":        nil,
	} {
		wantInvalid(t, cause, r.End(list(one), vec.Of(3))[0])
	}
}

// The Jacobian of a jump is constant, but one iteration does not solve it.
func TestAJumpIsNotTakenAsAffine(t *testing.T) {
	slide := physics.Recursion(func(_ val, previous, next []val) []val {
		return list(next[0].Sub(previous[0]).Add(vec.Sign(next[0]).Scale(3)))
	})
	near(t, "a step with a root", evaluate(t, func(x []val) []val { return slide.Next(zero, x) }, 5), []float64{2}, 0)
	wantInvalid(t, "did not converge", slide.Next(zero, list(one))[0])
}
