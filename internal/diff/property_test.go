package diff_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mote/mote/vec"
)

// statement computes one more value from those before it.
type statement func(r *vec.Rand, known []value) value

// gap keeps a comparison of equal values away from its jump.
const gap = 0.1372

// operations keep their results near the size of their arguments.
var operations = []func(r *vec.Rand, a, b, c value) value{
	func(_ *vec.Rand, a, b, _ value) value { return a.Add(b).Scale(0.6) },
	func(_ *vec.Rand, a, b, _ value) value { return a.Sub(b).Neg().Scale(0.7) },
	func(_ *vec.Rand, a, b, _ value) value { return vec.Sin(a.Mul(b)) },
	func(_ *vec.Rand, a, b, _ value) value { return a.Div(b.Square().Shift(1)) },
	func(_ *vec.Rand, a, b, _ value) value { return vec.Min(a, b.Shift(gap)) },
	func(_ *vec.Rand, a, b, _ value) value { return vec.Max(a, vec.Abs(b.Shift(gap))) },
	func(_ *vec.Rand, a, b, c value) value { return vec.Where(vec.Less(a, b.Shift(gap)), b, c) },
	func(_ *vec.Rand, a, b, _ value) value { return vec.Where(vec.Greater(a, gap), vec.Sqrt(a), b) },
	func(_ *vec.Rand, a, b, _ value) value { return vec.LogSumExp(a, b).Shift(-0.7) },
	func(_ *vec.Rand, a, _, _ value) value { return vec.Floor(a.Shift(gap)) },
	func(r *vec.Rand, a, b, _ value) value { return a.Mul(r.Uniform()).Add(vec.Tanh(b)) },
	func(_ *vec.Rand, a, b, _ value) value { return root(vec.Sin(a).Add(vec.Cos(b)).Shift(3)) },
	func(_ *vec.Rand, a, b, c value) value {
		return vec.Solve([][]value{{vec.Sin(a), vec.Of(2)}, {vec.Cos(b).Shift(-3), vec.Cos(a)}}, list(c, b))[0]
	},
}

func drawProgram(t *rapid.T, depth int) statement {
	statements := make([]statement, rapid.IntRange(1, 2+depth).Draw(t, "length"))
	for i := range statements {
		statements[i] = drawStatement(t, depth)
	}
	return func(r *vec.Rand, known []value) value {
		known = slices.Clone(known)
		var sum value
		for _, s := range statements {
			known = append(known, s(r, known))
			sum = sum.Scale(0.5).Add(known[len(known)-1].Scale(0.5))
		}
		return sum
	}
}

func drawStatement(t *rapid.T, depth int) statement {
	back := rapid.SliceOfN(rapid.IntRange(0, 7), 3, 3).Draw(t, "arguments")
	arg := func(known []value, k int) value { return known[len(known)-1-back[k]%len(known)] }
	if depth == 0 || rapid.Bool().Draw(t, "plain") {
		op := operations[rapid.IntRange(0, len(operations)-1).Draw(t, "operation")]
		return func(r *vec.Rand, known []value) value { return op(r, arg(known, 0), arg(known, 1), arg(known, 2)) }
	}
	kind, n, body := rapid.IntRange(0, 3).Draw(t, "loop"), rapid.IntRange(1, 3).Draw(t, "count"), drawProgram(t, depth-1)
	return func(r *vec.Rand, known []value) value {
		first, few := list(arg(known, 0), arg(known, 1), value{}), vec.Floor(vec.Sin(arg(known, 2).Shift(gap)).Shift(1).Scale(1.5))
		step := func(i value, s []value) []value {
			return list(s[1], body(r, slices.Concat(known, list(vec.Cos(i)), s[:2])), s[2].Shift(1))
		}
		switch kind {
		case 0:
			return vec.Loop(n, first, step)[1]
		case 1:
			return vec.Loop(vec.Min(few, 2), first, step)[0]
		case 2:
			return vec.While(9, first, func(s []value) vec.Bool { return vec.Less(s[2], few) }, step)[1]
		}
		_, a := vec.Stack(n, first, func(i value, s []value) (_, _ []value) { return step(i, s), s[:2] })
		return sumOver(n, a[0].At).Add(a[1].At(vec.Min(few, n-1))).Scale(0.3)
	}
}

func TestRandomPrograms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkGradients(t, random(drawProgram(t, 2)), points...) })
}
