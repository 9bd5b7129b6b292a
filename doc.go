// Package mote is probabilistic programming for Go programs.
//
// A model is a function that samples unknowns, computes with them and observes data:
//
//	func launch(m *mote.Model) {
//		speed := m.Sample("speed", dist.Uniform(15, 25))
//		angle := m.Sample("angle", dist.Uniform(0, math.Pi/2))
//		m.Observe("landing", dist.Normal(physics.Range(speed, angle, physics.MoonGravity), 5), 200)
//	}
//
// [Run] calls it once to trace it, compiles the trace to vector code, and takes
// many particles through it by sequential Monte Carlo. The [Result] holds the
// weighted particles and the evidence. [Compile] keeps a traced model for many runs.
//
// Values come from package vec, distributions from package dist, and simulators
// from package physics.
package mote
