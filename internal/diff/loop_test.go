package diff_test

import (
	"slices"
	"testing"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/vec"
)

// swing is one step of a pendulum, forced so that every iteration differs.
func swing(i, stiffness value, s []value) []value {
	speed := s[1].Sub(vec.Sin(s[0]).Mul(stiffness).Scale(0.01)).Add(vec.Cos(i).Scale(0.001))
	return list(s[0].Add(speed.Scale(0.01)), speed)
}

func swings[N vec.Operand](n N, x []value) value {
	return vec.Loop(n, x[:2], func(i value, s []value) []value { return swing(i, x[2], s) })[0]
}

func path(n int, x []value) vec.Array {
	_, arrays := vec.Stack(n, x[:2], func(i value, s []value) (_, _ []value) { return swing(i, x[2], s), list(s[0].Mul(x[2])) })
	return arrays[0]
}

func sumOver[N vec.Operand](n N, term func(i value) value) value {
	return vec.Loop(n, list(value{}), func(i value, s []value) []value { return list(s[0].Add(term(i))) })[0]
}

// root finds the cube root of a by Newton's method.
func root(a value) value {
	residual := func(x []value) []value { return list(x[0].Square().Mul(x[0]).Sub(a)) }
	return vec.Implicit(vec.While(100, list(vec.Of(1)),
		func(s []value) vec.Bool { return vec.Greater(vec.Abs(residual(s)[0]), 1e-14) },
		func(_ value, s []value) []value {
			r, dr := vec.Jacobian(residual, s)
			return list(s[0].Sub(vec.Solve(dr, r)[0]))
		}), residual)[0]
}

// whole is a count that differs between the points, and not near any of them.
func whole(x []value, scale float64) value { return vec.Floor(x[0].Scale(scale)) }

var (
	points = [][]float64{{0.31234, 0.2, 1.5}, {0.92345, -0.4, 0.7}, {0.00031, 0.1, 2}}

	loops = map[string]scalar{
		"no iterations":      func(x []value) value { return swings(0, x) },
		"one tape":           func(x []value) value { return swings(256, x) },
		"one more than that": func(x []value) value { return swings(257, x) },
		"whole segments":     func(x []value) value { return swings(768, x) },
		"count from a table": func(x []value) value { return swings(vec.NewArray([]float64{300}).At(value{}), x) },
		"count per particle": func(x []value) value { return swings(whole(x, 1000), x) },
		"while with a huge limit": func(x []value) value {
			return vec.While(1<<31-1, list(x[0], x[1], value{}),
				func(s []value) vec.Bool { return vec.Less(s[2], whole(x, 1000)) },
				func(i value, s []value) []value { return append(swing(i, x[2], s), s[2].Shift(1)) })[0]
		},
		"nested": func(x []value) value {
			return vec.Loop(whole(x, 10), x[:2], func(i value, s []value) []value {
				return list(swings(i.Scale(40), list(s[0], s[1], x[2].Mul(s[0]))), s[1].Add(s[0]))
			})[1]
		},
		"exchanged variables": func(x []value) value {
			return vec.Loop(5, list(x[0], vec.Of(1), vec.Of(2)), func(_ value, s []value) []value { return list(s[2], s[0].Mul(x[1]), s[1]) })[2]
		},
		"elements": func(x []value) value {
			a := path(300, x)
			return a.At(vec.Of(299)).Mul(a.At(whole(x, 300))).Add(a.At(vec.Of(0)))
		},
		"array read in step": func(x []value) value {
			a := path(300, x)
			return sumOver(290, func(i value) value { return a.At(i).Mul(a.At(i.Shift(3))).Mul(x[1]) })
		},
		"array read backwards": func(x []value) value {
			a := path(7, x)
			return sumOver(5, func(i value) value { return a.At(a.Len().Shift(-2).Sub(i)).Square().Mul(i) })
		},
		"array read before its start": func(x []value) value {
			a := path(9, x)
			return sumOver(9, func(i value) value { return vec.Where(vec.Less(i, 2), 0, a.At(vec.Sub(i, 2)).Square()) })
		},
		"array read at will": func(x []value) value {
			a, group := path(5, x), vec.NewArray([]float64{4, 0, 0, 2, 4, 4})
			return sumOver(6, func(i value) value { return vec.Sin(a.At(group.At(i)).Add(i)).Mul(a.At(whole(x, 5))) })
		},
		"array read in nested loops": func(x []value) value {
			a := path(6, x)
			return sumOver(whole(x, 7), func(i value) value { return sumOver(i, func(j value) value { return a.At(i).Mul(a.At(j)) }) })
		},
		"array of an array": func(x []value) value {
			a := path(8, x)
			_, b := vec.Stack(8, nil, func(i value, _ []value) (_, _ []value) { return nil, list(vec.Exp(a.At(i))) })
			return sumOver(8, func(i value) value { return b[0].At(i).Mul(a.At(i)) })
		},
		"stack in a loop": func(x []value) value {
			return vec.Loop(3, x[:1], func(i value, s []value) []value { return list(path(4, list(s[0], x[1], x[2])).At(i)) })[0]
		},
		"implicit in a loop": func(x []value) value {
			return vec.Loop(4, x[:1], func(_ value, s []value) []value { return list(root(s[0].Mul(x[1]).Add(x[2]))) })[0]
		},
		"loop in a residual": func(x []value) value {
			a := path(3, x)
			total := func(scale value) value { return sumOver(3, func(i value) value { return vec.Exp(a.At(i)).Mul(scale) }) }
			return vec.Implicit(list(x[2].Div(total(vec.Of(1)))), func(u []value) []value { return list(total(u[0]).Sub(x[2])) })[0]
		},
		"custom in a loop": func(x []value) value {
			return vec.Loop(3, x[:1], func(_ value, s []value) []value {
				u := s[0].Add(x[1])
				return vec.Custom(list(vec.StopGradient(vec.Sin(u))), list(u), [][]value{{vec.Cos(u)}})
			})[0]
		},
	}
)

func TestLoops(t *testing.T) {
	for _, b := range backend.Available() {
		for name, f := range loops {
			t.Run(b.Name()+"/"+name, func(t *testing.T) {
				t.Setenv(backend.Variable, b.Name())
				checkGradients(t, certain(f), points...)
			})
		}
	}
}

func TestSecondDerivativesOfLoops(t *testing.T) {
	// Reverse mode twice over every level of checkpoints takes a second or more to compile.
	slow := []string{"count from a table", "count per particle", "while with a huge limit", "nested", "array read in nested loops"}
	for name, f := range loops {
		t.Run(name, func(t *testing.T) {
			slope := func(inner mode) random {
				return certain(func(x []value) value { return vec.Dot(inner(f, x), []float64{1, -2, 0.5}) })
			}
			want := slices.Concat(differences(t, slope(forward), 1e-5, points...)...)
			wantNear(t, "Jacobian of Gradient", slices.Concat(gradients(t, forward, slope(reverse), points...)...), want, 1e-6)
			if !slices.Contains(slow, name) {
				wantNear(t, "Gradient of Gradient", slices.Concat(gradients(t, reverse, slope(reverse), points...)...), want, 1e-6)
			}
		})
	}
}

func TestReplaySeesTheSameDraws(t *testing.T) {
	checkGradients(t, func(r *vec.Rand, x []value) value {
		return vec.Loop(whole(x, 600), x[:1], func(_ value, s []value) []value {
			kick := sumOver(2, func(value) value { return r.Normal().Mul(x[1]) })
			return list(s[0].Add(vec.Sin(s[0].Add(r.Uniform())).Mul(x[2]).Add(kick).Scale(0.01)))
		})[0]
	}, points...)
}
