package main

import (
	"math"
	"path/filepath"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/internal/filters"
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
	"sv":        {filters.Volatility, "x", "volatility.csv", []string{"y"}},
	"rat":       {filters.Rat, "z[0]", "rat.csv", []string{"obs_x", "obs_y"}},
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
