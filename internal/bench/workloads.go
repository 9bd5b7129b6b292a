package main

import (
	"context"
	"math"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

// workload is a model, its data, and the site whose posterior mean ends a call.
type workload struct {
	model func(*mote.Model)
	data  []mote.Option
	site  string
}

// workloads makes each workload from the folder of data files.
var workloads = map[string]func(dir string) (workload, error){
	"lunar":     func(string) (workload, error) { return workload{model: lunar, site: "speed"}, nil },
	"slingshot": func(string) (workload, error) { return workload{model: slingshot, site: "vx"}, nil },
}

func (w workload) run(ctx context.Context, p *mote.Program, n int, seed uint64) (logEvidence, mean float64, err error) {
	res, err := p.Run(ctx, append([]mote.Option{mote.Particles(n), mote.Seed(seed)}, w.data...)...)
	if err != nil {
		return 0, 0, err
	}
	m, err := res.Marginal(w.site)
	if err != nil {
		return 0, 0, err
	}
	return res.LogEvidence(), m.Mean(), nil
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
