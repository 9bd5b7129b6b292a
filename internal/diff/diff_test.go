package diff_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mote/mote/vec"
)

func TestS1BranchNotTakenContributesZero(t *testing.T) {
	guarded := func(risky func(x value) value) scalar {
		return func(x []value) value { return vec.Where(vec.Greater(x[0], 0), risky(x[0]), 0) }
	}
	for name, f := range map[string]scalar{
		"Sqrt":   guarded(vec.Sqrt[value]),
		"inside": func(x []value) value { return vec.Sqrt(vec.Max(x[0], 0)) },
		"fault":  guarded(func(x value) value { return vec.Require(vec.Greater(x, 0), x, "negative").Mul(x) }),
		"call":   guarded(func(x value) value { return vec.Call(math.Exp, x) }),
		"solve":  guarded(func(x value) value { return vec.Solve([][]value{{x.Shift(1)}}, list(x))[0] }),
		"loop": guarded(func(x value) value {
			return vec.Loop(300, list(x), func(_ value, s []value) []value { return list(vec.Log(s[0].Mul(x).Neg())) })[0]
		}),
		"implicit": guarded(func(x value) value {
			return vec.Implicit(list(vec.Sqrt(x)), func(u []value) []value { return list(u[0].Square().Sub(x)) })[0]
		}),
	} {
		t.Run(name, func(t *testing.T) {
			wantGradient(t, f, []float64{-1}, []float64{0})
			if name != "inside" {
				wantGradient(t, derivative(f), []float64{-1}, []float64{0})
			}
		})
	}
	wantGradient(t, guarded(vec.Sqrt[value]), []float64{4}, []float64{0.25})
}

func TestS2QuadraticDragAtRest(t *testing.T) {
	for i := range 2 {
		drag := func(v []value) value { return vec.Norm(v).Mul(v[i]) }
		wantGradient(t, drag, []float64{0, 0}, []float64{0, 0})
		wantGradient(t, drag, []float64{3, 4}, [][]float64{{6.8, 2.4}, {2.4, 8.2}}[i])
	}
}

// A gradient of exactly zero must not be mistaken for a branch not taken.
func TestCurvatureAtAMinimum(t *testing.T) {
	loop := func(x []value) value {
		return vec.Loop(2, x, func(_ value, s []value) []value { return list(s[0].Square()) })[0].Shift(-1).Square()
	}
	wantGradient(t, derivative(loop), []float64{1}, []float64{32})
	implicit := func(x []value) value { return vec.Where(vec.Less(x[0], 2), root(x[0]).Shift(-1).Square(), 0) }
	wantGradient(t, derivative(implicit), []float64{1}, []float64{2.0 / 9})
}

func TestDerivativesNestWithoutConfusion(t *testing.T) {
	inBothModes(t, func(t *testing.T, inner mode) {
		// d/dx [x · d/dy (x + y)] is 1, and d/dx [d/dy (x·y²) at y = x] is 4x.
		wantGradient(t, func(x []value) value {
			return x[0].Mul(inner(func(y []value) value { return x[0].Add(y[0]) }, x)[0])
		}, []float64{3}, []float64{1})
		wantGradient(t, func(x []value) value {
			return inner(func(y []value) value { return x[0].Mul(y[0].Square()) }, x)[0]
		}, []float64{3}, []float64{12})
	})
}

func TestRepeatedAndConstantInputs(t *testing.T) {
	inBothModes(t, func(t *testing.T, gradient mode) {
		f := func(x []value) value { return x[0].Mul(vec.Exp(x[1])).Mul(x[2]) }
		got := evaluateAt(t, func(x []value) []value { return gradient(f, list(x[0], value{}, x[0])) }, 3)
		wantNear(t, "gradient", got, []float64{3, 9, 3}, 0)
	})
}

func TestStructureShows(t *testing.T) {
	inBothModes(t, func(t *testing.T, gradient mode) {
		evaluateAt(t, func(x []value) []value {
			p := vec.Require(vec.Greater(x[4], 0), x[4], "positive")
			dy := gradient(func(x []value) value {
				looped := vec.Loop(3, x[2:], func(_ value, s []value) []value { return list(vec.Sin(s[0]), s[1].Mul(s[0])) })
				return vec.Sum(x[0].Mul(vec.Exp(p)).Neg().Div(p), x[1].Scale(0), vec.StopGradient(x[1]), looped[0])
			}, x[:4])
			for j, wantZero := range []bool{false, true, false, true} {
				if c, ok := dy[j].Constant(); (ok && c == 0) != wantZero {
					t.Errorf("whether derivative %d is the constant 0 should be %v", j, wantZero)
				}
			}
			if !dy[0].Mul(x[0]).AffineIn(x[:4]...) || dy[0].AffineIn(x[4]) || dy[2].AffineIn(x[0], x[2]) {
				t.Error("the slope of the affine term is not told from that of the other")
			}
			return dy
		}, 1, 1, 1, 1, 1)
	})
}

func TestFaults(t *testing.T) {
	call := func(x value) value { return vec.Call(math.Exp, x) }
	inBothModes(t, func(t *testing.T, gradient mode) {
		for cause, f := range map[string]scalar{
			"too small":         func(x []value) value { return vec.Require(vec.Greater(x[0], 5), x[0], "too small") },
			"always":            func([]value) value { return vec.Invalid("always") },
			"plain Go function": func(x []value) value { return call(x[0]) },
			"vec.Custom":        func(x []value) value { return sumOver(300, func(i value) value { return call(x[0].Sub(i)) }) },
			"reached its limit": func(x []value) value {
				return vec.While(3, x, func([]value) vec.Bool { return vec.True() }, func(_ value, s []value) []value { return s })[0]
			},
			"bad slope": func(x []value) value {
				return sumOver(2, func(value) value { return vec.Custom(list(call(x[0])), x, [][]value{{vec.Invalid("bad slope")}})[0] })
			},
			"singular": func(x []value) value {
				return vec.Implicit(list(value{}), func(u []value) []value { return list(u[0].Square().Add(x[0]).Shift(-1)) })[0]
			},
			"bad residual": func(x []value) value {
				return vec.Implicit(x, func(u []value) []value { return list(vec.Require(vec.Less(u[0], 0), u[0].Sub(x[0]), "bad residual")) })[0]
			},
			"is not 1 by 1":   func(x []value) value { return vec.Custom(x, x, nil)[0] },
			"but 0 residuals": func(x []value) value { return vec.Implicit(x, func([]value) []value { return nil })[0] },
		} {
			wantFault(t, cause, func(x []value) []value { return gradient(f, x) }, 1)
		}
	})
}

func TestGoCallsThatNeedNoDerivative(t *testing.T) {
	wantGradient(t, func(x []value) value {
		e := vec.Call(math.Exp, x[0])
		looped := vec.Loop(2, list(x[0], x[0]), func(i value, s []value) []value {
			return list(s[0].Mul(vec.Call(math.Exp, i)), vec.Call(math.Exp, s[0]))
		})
		return vec.Sum(vec.Custom(list(e), x, [][]value{{e}})[0], vec.StopGradient(e), vec.Floor(e), looped[0])
	}, []float64{2}, []float64{math.Exp(2) + math.E})
}

func TestImplicitToThirdOrder(t *testing.T) {
	f := func(x []value) value { return root(x[0]) }
	for _, want := range []float64{1.0 / 12, -1.0 / 144, 10.0 / 27 / 256} {
		wantGradient(t, f, []float64{8}, []float64{want})
		f = derivative(f)
	}
}

func TestImplicitSystem(t *testing.T) {
	checkGradients(t, certain(func(x []value) value {
		// Polar coordinates, whose Jacobian is not symmetric.
		polar := vec.Implicit(list(vec.StopGradient(vec.Hypot(x[0], x[1])), vec.StopGradient(vec.Atan2(x[1], x[0]))), func(u []value) []value {
			return list(u[0].Mul(vec.Cos(u[1])).Sub(x[0]), u[0].Mul(vec.Sin(u[1])).Sub(x[1]))
		})
		return polar[0].Mul(x[2]).Add(polar[1])
	}), points...)
}

func TestRuleAsACount(t *testing.T) {
	got := evaluateAt(t, func([]value) []value {
		n := vec.StopGradient(vec.NewArray([]float64{4}).At(value{}))
		_, a := vec.Stack(n, nil, func(i value, _ []value) (_, _ []value) { return nil, list(i) })
		return list(a[0].At(vec.Of(1)), a[0].At(vec.Of(3)))
	}, 0)
	if !slices.Equal(got, []float64{1, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestAffineIn(t *testing.T) {
	evaluateAt(t, func(v []value) []value {
		x, y, c := v[0], v[1], vec.Exp(v[2])
		for i, affine := range list(c, x, x.Neg().Mul(c).Sub(y.Div(c)), vec.Where(vec.Less(c, 1), x, y.Scale(2))) {
			if !affine.AffineIn(x, y) {
				t.Errorf("affine case %d is not proved so", i)
			}
		}
		for i, other := range list(x.Mul(y), c.Div(x), vec.Abs(x), x.Add(vec.Sign(y)), vec.Floor(x), vec.Max(x, c), vec.Sin(x), vec.StopGradient(x)) {
			if other.AffineIn(x, y) {
				t.Errorf("other case %d is taken as affine", i)
			}
		}
		return v
	}, 1, 1, 1)
}
