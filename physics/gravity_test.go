package physics_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

func slingshot(velocity []vec.Value, steps int) physics.Orbits {
	return physics.Leapfrog([]physics.Body{
		{Position: vec.Vector(0, 0), Velocity: velocity},
		{Position: vec.Vector(5, 3), GM: vec.Of(30)},
	}, 0.02, steps, 0.5)
}

func positionAt(path []vec.Array, step int) (position []vec.Value) {
	for _, coordinate := range path {
		position = append(position, coordinate.At(vec.Of(step)))
	}
	return position
}

func TestSlingshotMatchesReference(t *testing.T) {
	for _, c := range []struct{ velocity, end, oneStepOn, closestAndFastest []float64 }{
		{[]float64{-1.2, -0.1}, []float64{7.828817145, 0.8392724758}, []float64{7.860324472, 0.7932890339}, []float64{0.3277913278, 9.593768617}},
		{[]float64{0.35, -1.8}, []float64{7.91311417, 1.405653755}, []float64{7.918057512, 1.471946591}, []float64{3.320869482, 3.302436733}},
		{[]float64{2, 1}, []float64{11.21348845, 10.84223151}, []float64{11.22247872, 10.8567972}, []float64{0.09531979246, 10.55054608}},
	} {
		near(t, "End", evaluate(t, func(v []vec.Value) []vec.Value {
			return slingshot(v, 299).End()[0].Position
		}, c.velocity...), c.end, 1e-8)

		near(t, "Paths", evaluate(t, func(v []vec.Value) []vec.Value {
			paths := slingshot(v, 300).Paths()
			probe, planet := paths[0], paths[1]
			return slices.Concat(positionAt(probe, 0), positionAt(probe, 299), positionAt(probe, 300), positionAt(planet, 150), []vec.Value{probe[0].Len()})
		}, c.velocity...), slices.Concat([]float64{0, 0}, c.end, c.oneStepOn, []float64{5, 3, 301}), 1e-8)

		near(t, "Reduce", evaluate(t, func(v []vec.Value) []vec.Value {
			return slingshot(v, 299).Reduce(vec.Vector(math.Hypot(5, 3), 0), func(best []vec.Value, before, after []physics.Body) []vec.Value {
				return []vec.Value{
					vec.Min(best[0], vec.Distance(after[0].Position, after[1].Position)),
					vec.Max(best[1], vec.Distance(after[0].Position, before[0].Position).Scale(1/0.02)),
				}
			})
		}, c.velocity...), c.closestAndFastest, 1e-8)
	}
}

type plainBody struct {
	x, v  r3.Vec
	gm    float64
	fixed bool
}

const softening = 0.3

var cluster = []plainBody{
	{x: r3.Vec{X: 1, Z: 0.2}, v: r3.Vec{Y: 0.6, Z: 0.1}, gm: 1},
	{x: r3.Vec{X: -1, Y: 0.3}, v: r3.Vec{X: 0.1, Y: -0.4}, gm: 2},
	{x: r3.Vec{Y: 2, Z: -1}, v: r3.Vec{X: -0.8, Z: 0.3}, gm: 0.5},
	{x: r3.Vec{Z: 3}, v: r3.Vec{X: 0.7}},
}

func kickDriftKick(bodies []plainBody, dt float64, steps int) []plainBody {
	bodies = slices.Clone(bodies)
	kick := func() {
		for i, a := range bodies {
			for j, b := range bodies {
				if d := r3.Sub(a.x, b.x); i != j && !a.fixed {
					bodies[i].v = r3.Add(bodies[i].v, r3.Scale(-dt/2*b.gm/math.Pow(r3.Norm2(d)+softening*softening, 1.5), d))
				}
			}
		}
	}
	for range steps {
		kick()
		for i, b := range bodies {
			bodies[i].x = r3.Add(b.x, r3.Scale(dt, b.v))
		}
		kick()
	}
	return bodies
}

func numbersOf(bodies []plainBody) (numbers []float64) {
	for _, b := range bodies {
		numbers = append(numbers, b.x.X, b.x.Y, b.x.Z, b.v.X, b.v.Y, b.v.Z)
	}
	return numbers
}

func valuesOf(bodies []physics.Body) (values []vec.Value) {
	for _, b := range bodies {
		values = append(append(values, b.Position...), b.Velocity...)
		values = append(values, make([]vec.Value, len(b.Position)-len(b.Velocity))...)
	}
	return values
}

// orbit gives read the motion of the bodies, with a step and a count that are not constants.
func orbit(t *testing.T, start []plainBody, dt float64, steps int, read func(physics.Orbits) []vec.Value) []float64 {
	t.Helper()
	return evaluate(t, func(x []vec.Value) []vec.Value {
		bodies := make([]physics.Body, len(start))
		for i, b := range start {
			bodies[i] = physics.Body{Position: vec.Vector(b.x.X, b.x.Y, b.x.Z), GM: vec.Of(b.gm)}
			if !b.fixed {
				bodies[i].Velocity = vec.Vector(b.v.X, b.v.Y, b.v.Z)
			}
		}
		return read(physics.Leapfrog(bodies, x[0], x[1], softening))
	}, dt, float64(steps))
}

func end(o physics.Orbits) []vec.Value { return valuesOf(o.End()) }

func TestLeapfrogMatchesPlainGo(t *testing.T) {
	bodies := slices.Insert(slices.Clone(cluster), 1, plainBody{x: r3.Vec{X: 3, Y: 3}, gm: 4, fixed: true})
	for _, steps := range []int{0, 1, 200} {
		near(t, "End", orbit(t, bodies, 0.01, steps, end), numbersOf(kickDriftKick(bodies, 0.01, steps)), 1e-12)
	}
	lastStep := orbit(t, bodies, 0.01, 50, func(o physics.Orbits) []vec.Value {
		return o.Reduce(make([]vec.Value, 12*len(bodies)), func(_ []vec.Value, before, after []physics.Body) []vec.Value {
			return valuesOf(slices.Concat(before, after))
		})
	})
	near(t, "Reduce", lastStep, numbersOf(slices.Concat(kickDriftKick(bodies, 0.01, 49), kickDriftKick(bodies, 0.01, 50))), 1e-12)
}

// invariants returns the momentum, angular momentum and energy of the cluster in a state.
func invariants(state []float64) (momenta []float64, energy float64) {
	vector := func(i int) r3.Vec { return r3.Vec{X: state[3*i], Y: state[3*i+1], Z: state[3*i+2]} }
	var p, l r3.Vec
	for i, b := range cluster {
		x, v := vector(2*i), vector(2*i+1)
		p, l = r3.Add(p, r3.Scale(b.gm, v)), r3.Add(l, r3.Scale(b.gm, r3.Cross(x, v)))
		energy += b.gm * r3.Norm2(v) / 2
		for j := range i {
			energy -= b.gm * cluster[j].gm / math.Hypot(r3.Norm(r3.Sub(x, vector(2*j))), softening)
		}
	}
	return []float64{p.X, p.Y, p.Z, l.X, l.Y, l.Z}, energy
}

func TestLeapfrogConserves(t *testing.T) {
	const dt = 0.001
	wantMomenta, wantEnergy := invariants(numbersOf(cluster))
	momenta, energy := invariants(orbit(t, cluster, dt, 20_000, end))
	near(t, "momenta", momenta, wantMomenta, 1e-11)
	// The error stays of order (dt / T)², where T is about 0.1 in a close pass.
	near(t, "energy", []float64{energy}, []float64{wantEnergy}, 100*dt*dt)
}

func TestLeapfrogIsOfSecondOrder(t *testing.T) {
	miss := func(steps int) float64 {
		return evaluate(t, func([]vec.Value) []vec.Value {
			circle := []physics.Body{{Position: vec.Vector(1, 0), Velocity: vec.Vector(0, 1)}, {Position: vec.Vector(0, 0), GM: vec.Of(1)}}
			last := physics.Leapfrog(circle, 2/float64(steps), steps, 0).End()[0]
			return []vec.Value{vec.Distance(slices.Concat(last.Position, last.Velocity), []float64{math.Cos(2), math.Sin(2), -math.Sin(2), math.Cos(2)})}
		})[0]
	}
	near(t, "the ratios of errors", []float64{miss(100) / miss(200), miss(200) / miss(400)}, []float64{4, 4}, 0.01)
}

func TestLeapfrogWithNoSteps(t *testing.T) {
	near(t, "the start", evaluate(t, func(v []vec.Value) []vec.Value {
		o := slingshot(v, 0)
		path := o.Paths()[0]
		reduced := o.Reduce(vec.Vector(7), func([]vec.Value, []physics.Body, []physics.Body) []vec.Value { return vec.Vector(8) })
		return slices.Concat(valuesOf(o.End()[:1]), positionAt(path, 0), []vec.Value{path[0].Len()}, reduced)
	}, 2, 1), []float64{0, 0, 2, 1, 0, 0, 1, 7}, 1e-15)
}

func TestLeapfrogRefusesBadArguments(t *testing.T) {
	probe := physics.Body{Position: vec.Vector(0, 0), Velocity: vec.Vector(1, 0)}
	for _, c := range []struct {
		cause  string
		orbits physics.Orbits
	}{
		{"body 1 does not have 2 dimensions", physics.Leapfrog([]physics.Body{probe, {Position: vec.Vector(1, 2, 3)}}, 1, 1, 0)},
		{"body 0 does not have 2 dimensions", slingshot(vec.Vector(1), 1)},
		{"must not be negative", slingshot(probe.Velocity, -1)},
		{"whole number", physics.Leapfrog([]physics.Body{probe}, 1, 1.5, 0)},
	} {
		wantInvalid(t, c.cause, c.orbits.End()[0].Position[0])
		wantInvalid(t, c.cause, c.orbits.Paths()[0][1].Len())
		wantInvalid(t, c.cause, c.orbits.Reduce(vec.Vector(0), func(x []vec.Value, _, _ []physics.Body) []vec.Value { return x })[0])
	}
}
