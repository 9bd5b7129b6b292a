package physics_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

func perSolve(b *testing.B, n int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/solve")
}

// compiled times f, and its gradient, on one core for parameters from 1 to 1.1.
func compiled(b *testing.B, particles int, f func(p val) val) {
	gradient := func(p val) val {
		_, dp := vec.Gradient(func(p []val) val { return f(p[0]) }, list(p))
		return dp[0]
	}
	for i, f := range []func(val) val{f, gradient} {
		b.Run([]string{"mote", "gradient"}[i], func(b *testing.B) {
			program, err := mote.Compile(func(m *mote.Model) { m.Deterministic("y", f(m.Sample("p", dist.Uniform(1, 1.1)))) })
			if err != nil {
				b.Fatal(err)
			}
			run := func() {
				if _, err := program.Run(b.Context(), mote.Particles(particles), mote.Workers(1)); err != nil {
					b.Fatal(err)
				}
			}
			run() // makes the machine code
			for b.Loop() {
				run()
			}
			perSolve(b, particles)
		})
	}
}

func plain(b *testing.B, f func(p float64) float64) {
	b.Run("Go", func(b *testing.B) {
		const n = 100
		for b.Loop() {
			for i := range n {
				if math.IsNaN(f(1 + 0.1*float64(i)/n)) {
					b.Fatal("NaN")
				}
			}
		}
		perSolve(b, n)
	})
}

func lorenzRate(p val) func(val, []val) []val {
	return func(_ val, s []val) []val {
		x, y, z := s[0], s[1], s[2]
		return list(y.Sub(x).Scale(10), x.Mul(p.Scale(28).Sub(z)).Sub(y), x.Mul(y).Sub(z.Scale(8.0/3)))
	}
}

func lorenz(ode physics.ODE) func(val) val {
	return func(p val) val {
		ode.Rate = lorenzRate(p)
		return ode.Solve(vec.Vector(1, 1, 1), zero, vec.Of(5))[0]
	}
}

func lorenzPath(ode physics.ODE) func(val) val {
	return func(p val) val {
		ode.Rate = lorenzRate(p)
		x := ode.Path(vec.Vector(1, 1, 1), zero, table(floats.Span(make([]float64, 2001), 0, 5)...))[0]
		return vec.Loop(x.Len(), list(zero), func(i val, sum []val) []val { return list(sum[0].Add(x.At(i).Square())) })[0]
	}
}

func BenchmarkLorenzRK4(b *testing.B) {
	const h = 0.01
	compiled(b, 4096, lorenz(physics.ODE{Method: physics.RK4, Step: h}))
	plain(b, func(p float64) float64 {
		rate := func(x, y, z float64) (_, _, _ float64) { return 10 * (y - x), x*(28*p-z) - y, x*y - 8.0/3*z }
		x, y, z := 1.0, 1.0, 1.0
		for range 500 {
			x1, y1, z1 := rate(x, y, z)
			x2, y2, z2 := rate(x+h/2*x1, y+h/2*y1, z+h/2*z1)
			x3, y3, z3 := rate(x+h/2*x2, y+h/2*y2, z+h/2*z2)
			x4, y4, z4 := rate(x+h*x3, y+h*y3, z+h*z3)
			x, y, z = x+h/6*(x1+2*(x2+x3)+x4), y+h/6*(y1+2*(y2+y3)+y4), z+h/6*(z1+2*(z2+z3)+z4)
		}
		return x
	})
}

func BenchmarkLorenzAdaptive(b *testing.B) { compiled(b, 4096, lorenz(physics.ODE{})) }

func BenchmarkLorenzPathAdaptive(b *testing.B) { compiled(b, 256, lorenzPath(physics.ODE{})) }

func BenchmarkLorenzPathRK4(b *testing.B) {
	compiled(b, 256, lorenzPath(physics.ODE{Method: physics.RK4, Step: inf}))
}

// The plain loop has the implicit step solved by hand.
func BenchmarkLinearDragBackwardEuler(b *testing.B) {
	const h = 1.0 / 99
	compiled(b, 4096, func(p val) val {
		ode := physics.ODE{Rate: physics.Projectile{Gravity: one, LinearDrag: p}.Rate, Method: physics.BackwardEuler, Step: h}
		return vec.Sum(ode.Solve(vec.Vector(0, 0, 0.7, 0.7), zero, one)[:2]...)
	})
	plain(b, func(p float64) float64 {
		x, y, u, v, damping := 0.0, 0.0, 0.7, 0.7, 1/(1+p*h)
		for range 99 {
			u, v = u*damping, (v-h)*damping
			x, y = x+h*u, y+h*v
		}
		return x + y
	})
}

func BenchmarkQuadraticDragBackwardEuler(b *testing.B) {
	compiled(b, 1024, func(p val) val {
		ode := physics.ODE{Rate: physics.Projectile{Gravity: one, QuadraticDrag: p}.Rate, Method: physics.BackwardEuler, Step: 1.0 / 99}
		return vec.Sum(ode.Solve(vec.Vector(0, 0, 0.7, 0.7), zero, one)[:2]...)
	})
}

func BenchmarkRobertsonRodas4(b *testing.B) {
	compiled(b, 1024, func(p val) val {
		return physics.ODE{Rate: robertson, Method: physics.Rodas4}.Solve(list(p, zero, zero), zero, vec.Of(40))[0]
	})
}

// chain is diffusion with quadratic decay, along 50 cells with zero at both ends.
func chain(ode physics.ODE, diffusion float64) func(val) val {
	return func(p val) val {
		ode.Rate = func(_ val, y []val) (slope []val) {
			padded := slices.Concat(list(zero), y, list(zero))
			for k, c := range y {
				slope = append(slope, padded[k].Add(padded[k+2]).Sub(c.Scale(2)).Mul(p.Scale(diffusion)).Sub(c.Square()))
			}
			return slope
		}
		return ode.Solve(slices.Repeat(list(one), 50), zero, one)[25]
	}
}

func BenchmarkFiftyStatesRK4(b *testing.B) {
	const h = 0.01
	compiled(b, 256, chain(physics.ODE{Method: physics.RK4, Step: h}, 5))
	plain(b, func(p float64) float64 {
		var y, stage, slope, sum [52]float64
		for k := 1; k <= 50; k++ {
			y[k] = 1
		}
		for range 100 {
			stage, sum = y, y
			for _, w := range [4][2]float64{{h / 2, h / 6}, {h / 2, h / 3}, {h, h / 3}, {0, h / 6}} {
				for k := 1; k <= 50; k++ {
					slope[k] = 5*p*(stage[k-1]+stage[k+1]-2*stage[k]) - stage[k]*stage[k]
				}
				for k := 1; k <= 50; k++ {
					stage[k], sum[k] = y[k]+w[0]*slope[k], sum[k]+w[1]*slope[k]
				}
			}
			y = sum
		}
		return y[26]
	})
}

func BenchmarkFiftyStatesRodas4(b *testing.B) {
	compiled(b, 64, chain(physics.ODE{Method: physics.Rodas4}, 500))
}
