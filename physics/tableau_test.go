package physics

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// tree is a rooted tree of Butcher's theory, with its weight at each stage.
type tree struct {
	order   int
	density float64
	weights []float64
}

// trees returns every tree up to an order, some more than once: each is a smaller
// one with another grafted on its root.
func trees(a [][]float64, order int) []tree {
	all := []tree{{1, 1, slices.Repeat([]float64{1}, len(a))}}
	for n := 2; n <= order; n++ {
		smaller := all
		for _, stock := range smaller {
			for _, graft := range smaller {
				if stock.order+graft.order != n {
					continue
				}
				weights := slices.Clone(stock.weights)
				for i, row := range a {
					weights[i] *= floats.Dot(row, graft.weights[:len(row)])
				}
				all = append(all, tree{n, stock.density / float64(stock.order) * float64(n) * graft.density, weights})
			}
		}
	}
	return all
}

// orderOf returns the highest order for which b meets the conditions at a fraction theta of a step.
func orderOf(a [][]float64, b []float64, theta float64) int {
	for _, tree := range trees(a, 6) {
		if math.Abs(floats.Dot(b, tree.weights[:len(b)])-math.Pow(theta, float64(tree.order))/tree.density) > 1e-13 {
			return tree.order - 1
		}
	}
	return 6
}

func TestTableauxMeetTheOrderConditions(t *testing.T) {
	for _, c := range []struct {
		name         string
		m            tableau
		order, dense int
	}{{"Euler", euler, 1, 1}, {"RK4", rk4, 4, 3}, {"Tsit5", tsit5, 5, 4}} {
		for i, row := range c.m.a {
			if math.Abs(floats.Sum(row)-c.m.c[i]) > 1e-14 {
				t.Errorf("%s: row %d does not add up to its time", c.name, i)
			}
		}
		a, b := append(slices.Clone(c.m.a), c.m.b), append(slices.Clone(c.m.b), 0)
		if got := orderOf(a, b, 1); got != c.order {
			t.Errorf("%s has order %d, want %d", c.name, got, c.order)
		}
		if c.m.e != nil {
			if got := orderOf(a, floats.SubTo(make([]float64, len(b)), b, c.m.e), 1); float64(got+1) != c.m.errorOrder {
				t.Errorf("%s embeds a method of order %d", c.name, got)
			}
		}
		for _, theta := range []float64{0.2, 0.45, 0.7, 0.9} {
			weights := floats.ScaleTo(make([]float64, len(b)), theta, b)
			for i, row := range c.m.dense {
				for j, r := range row {
					weights[i] += r * (math.Pow(theta, float64(j+2)) - theta)
				}
			}
			if got := orderOf(a, weights, theta); got != c.dense {
				t.Errorf("%s has dense output of order %d at %v, want %d", c.name, got, theta, c.dense)
			}
		}
	}
}
