package mote_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

// Cargo landed about 200 m from a launcher on the Moon. How was it launched?
func Example() {
	launch := func(m *mote.Model) {
		speed := m.Sample("speed", dist.Uniform(15, 25))
		angle := m.Sample("angle", dist.Uniform(0, math.Pi/2))
		m.Observe("landing", dist.Normal(physics.Range(speed, angle, physics.MoonGravity), 5), 200)
	}
	res, err := mote.Run(context.Background(), launch, mote.Particles(100_000))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Summary())
	// Output:
	// 100000 particles, ESS 5772, log evidence -5.727
	// name   mean   sd     5%     95%    distinct  ESS   histogram
	// speed  20.15  2.02   17.91  24.22  76497     5772  ▃█▇▅▄▃▃▃▃▃▂▂▂▂▂▂
	// angle  0.787  0.309  0.315  1.254  76497     5772  ▇█▇▇▇▇▇▆▇▇▇▇▇▇█▇
}

// One compiled filter runs on any series. A NaN is a missing reading.
func ExampleModel_Scan() {
	filter, err := mote.Compile(func(m *mote.Model) {
		y := m.Data("y")
		m.Scan(y.Len(), vec.Vector(0), func(t vec.Value, last []vec.Value) []vec.Value {
			level := m.Sample("level", dist.Normal(last[0], 1))
			m.ObserveValue("reading", dist.Normal(level, 1), y.At(t))
			return []vec.Value{level}
		})
	})
	if err != nil {
		log.Fatal(err)
	}
	res, err := filter.Run(context.Background(), mote.Data("y", 1, math.NaN(), 2), mote.KeepMarginals("level"), mote.Particles(100_000))
	if err != nil {
		log.Fatal(err)
	}
	steps, err := res.Filtered("level")
	if err != nil {
		log.Fatal(err)
	}
	for _, level := range steps {
		fmt.Printf("%.1f ± %.1f\n", level.Mean(), level.SD())
	}
	// Output:
	// 0.5 ± 0.7
	// 0.5 ± 1.2
	// 1.6 ± 0.8
}

// The same model predicts new data from its posterior.
func ExampleResult_Simulate() {
	coin := func(m *mote.Model) { m.Observe("heads", dist.Binomial(10, m.Sample("p", dist.Uniform(0, 1))), 8) }
	ctx := context.Background()
	posterior, err := mote.Run(ctx, coin, mote.Particles(100_000))
	if err != nil {
		log.Fatal(err)
	}
	predicted, err := posterior.Simulate(ctx, coin)
	if err != nil {
		log.Fatal(err)
	}
	heads, err := predicted.Mean("heads")
	fmt.Printf("%.1f heads in the next ten, error %v\n", heads, err)
	// Output: 7.5 heads in the next ten, error <nil>
}
