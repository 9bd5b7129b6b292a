// Package filters holds the models that both the tests and the benchmark command run.
package filters

import (
	"math"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

// Volatility is a stochastic volatility model of the data "y". It starts from
// the stationary law, which a step before the first observation keeps.
func Volatility(m *mote.Model) {
	const mu, rho, sigma = -1.02, 0.9702, 0.178
	y := m.Data("y")
	start := m.Sample("start", dist.Normal(mu, sigma/math.Sqrt(1-rho*rho)))
	m.Scan(y.Len(), []vec.Value{start}, func(t vec.Value, state []vec.Value) []vec.Value {
		x := m.Sample("x", dist.Normal(state[0].Shift(-mu).Scale(rho).Shift(mu), sigma))
		m.ObserveValue("y", dist.Normal(0, vec.Exp(x.Scale(0.5))), y.At(t))
		return []vec.Value{x}
	})
}

// Rat is a nonlinear walk in the plane, seen as the data "obs_x" and "obs_y" through a
// sensor whose error is a mixture.
func Rat(m *mote.Model) {
	x, y := m.Data("obs_x"), m.Data("obs_y")
	m.Scan(x.Len(), m.SampleVector("start", dist.IID(2, dist.Normal(1, 1.1))), func(t vec.Value, z []vec.Value) []vec.Value {
		z = m.SampleVector("z", dist.Independent(dist.Normal(z[0].Add(vec.Sin(z[1])), 0.05), dist.Normal(z[1].Add(vec.Cos(z[0])), 0.05)))
		part := func(dx, dy, variance float64) dist.Multivariate {
			return dist.Independent(dist.Normal(z[0].Shift(dx), math.Sqrt(variance)), dist.Normal(z[1].Shift(dy), math.Sqrt(variance)))
		}
		sensor := dist.MultivariateMixture([]float64{0.3, 0.3, 0.4}, part(0, 0, 3), part(2, 0.6, 2), part(-1.4, 0.2, 0.1))
		m.ObserveVector("seen", sensor, []vec.Value{x.At(t), y.At(t)})
		return z
	})
}
