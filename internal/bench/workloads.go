package main

import (
	"math"
	"path/filepath"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/physics"
	"github.com/mote/mote/table"
	"github.com/mote/mote/vec"
)

// workload is a model, the site whose posterior mean ends a call, and any data.
type workload struct {
	model   func(*mote.Model)
	site    string
	file    string
	columns []string
}

var workloads = map[string]*workload{
	"lunar":     {model: lunar, site: "speed"},
	"slingshot": {model: slingshot, site: "vx"},
	"sv":        {volatility, "x", "volatility.csv", []string{"y"}},
	"rat":       {rat, "z[0]", "rat.csv", []string{"obs_x", "obs_y"}},
}

func (w workload) data(dir string) (data []mote.Option, err error) {
	if w.file == "" {
		return nil, nil
	}
	t, err := table.ReadFile(filepath.Join(dir, w.file), w.columns...)
	if err != nil {
		return nil, err
	}
	for _, name := range w.columns {
		column, err := t.Column(name)
		if err != nil {
			return nil, err
		}
		data = append(data, mote.Data(name, column...))
	}
	return data, nil
}

func lunar(m *mote.Model) {
	speed := m.Sample("speed", dist.Uniform(15, 25))
	angle := m.Sample("angle", dist.Uniform(0, math.Pi/2))
	m.Observe("landing", dist.Normal(physics.Range(speed, angle, physics.MoonGravity), 5), 200)
}

func slingshot(m *mote.Model) {
	vx, vy := m.Sample("vx", dist.Normal(0, 3)), m.Sample("vy", dist.Normal(0, 3))
	probe := physics.Body{Position: vec.Vector(0, 0), Velocity: vec.Vector(vx, vy)}
	planet := physics.Body{Position: vec.Vector(5, 3), GM: vec.Of(30)}
	end := physics.Leapfrog([]physics.Body{probe, planet}, 0.02, 299, 0.5).End()[0].Position
	m.ObserveVector("seen", dist.MultivariateNormal(end, [][]float64{{1, 0}, {0, 1}}), vec.Vector(8, 1))
}

// volatility starts from the stationary law, which a step before the first observation keeps.
func volatility(m *mote.Model) {
	const mu, rho, sigma = -1.02, 0.9702, 0.178
	y := m.Data("y")
	start := m.Sample("start", dist.Normal(mu, sigma/math.Sqrt(1-rho*rho)))
	m.Scan(y.Len(), []vec.Value{start}, func(t vec.Value, state []vec.Value) []vec.Value {
		x := m.Sample("x", dist.Normal(state[0].Shift(-mu).Scale(rho).Shift(mu), sigma))
		m.ObserveValue("y", dist.Normal(0, vec.Exp(x.Scale(0.5))), y.At(t))
		return []vec.Value{x}
	})
}

func rat(m *mote.Model) {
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
