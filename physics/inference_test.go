package physics_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

// y' = y² reaches infinity before t = 2 just when it starts above 1/2.
func TestS4UnderInferenceCostsOnlyThatParticle(t *testing.T) {
	const particles = 2000
	for cause, solve := range map[string]func(start val) val{
		"blows up": func(start val) val { return physics.ODE{Rate: square}.Solve(list(start), zero, two)[0] },
		"not finite": func(start val) val {
			return physics.ODE{Rate: decay}.Path(list(vec.Sqrt(vec.Sub(0.5, start))), zero, table(1, 2))[0].At(one)
		},
		"MaxSteps": func(start val) val {
			rate := func(_ val, y []val) []val { return list(y[0].Mul(vec.Where(vec.Less(start, 0.5), -1, -1e6))) }
			return physics.ODE{Rate: rate, MaxSteps: 100}.Solve(list(one), zero, two)[0]
		},
		"Newton": func(start val) val {
			return physics.ODE{Rate: square, Method: physics.BackwardEuler, Step: inf}.Solve(list(start), zero, vec.Of(0.5))[0]
		},
	} {
		res, err := mote.Run(t.Context(), func(m *mote.Model) {
			m.Observe("seen", dist.Normal(vec.Atan(solve(m.Sample("start", dist.Uniform(0, 0.6)))), 10), 0)
		}, mote.Particles(particles))
		if err != nil {
			t.Fatal(cause, err)
		}
		starts, err := res.Vector("start")
		if err != nil {
			t.Fatal(err)
		}
		lost := 0
		for p := range particles {
			if res.Weights().AtVec(p) == 0 {
				lost++
			} else if starts.AtVec(p) > 0.5 {
				t.Errorf("%s: a particle from %v has weight", cause, starts.AtVec(p))
			}
		}
		near(t, cause+": the count lost", []float64{float64(lost)}, []float64{particles / 6.0}, 4*math.Sqrt(particles*5.0/36))
		if f := res.Diagnostics().Failures; len(f) != 1 || f[0].Count != lost || f[0].Site != "seen" || !strings.Contains(f[0].Cause, cause) {
			t.Errorf("%s: %d particles are lost, but the failures are %v", cause, lost, f)
		}
	}
}

func TestBadTimesAreAnErrorUnderInference(t *testing.T) {
	forEach(t, methods, func(t *testing.T, method method) {
		_, err := mote.Run(t.Context(), func(m *mote.Model) {
			path := method.with(decay).Path(list(m.Sample("start", dist.Normal(0, 1))), zero, m.Data("t"))
			m.Observe("seen", dist.Normal(path[0].At(zero), 1), 0)
		}, mote.Particles(100), mote.Data("t", 1, nan, 2))
		if err == nil || !strings.Contains(err.Error(), "finite and increasing") {
			t.Errorf("got error %v", err)
		}
	})
}

func lotkaVolterra(birth, death val) physics.ODE {
	// Under wide priors a population can all but vanish, and must still stay positive.
	return physics.ODE{AbsTol: 1e-100, Rate: func(_ val, y []val) []val {
		return list(y[0].Mul(birth.Sub(y[1].Scale(0.028))), y[1].Mul(y[0].Scale(0.024).Sub(death)))
	}}
}

// logPrey is the same system in plain Go, by the midpoint rule on the log scale.
func logPrey(birth, death float64, years int) []float64 {
	const steps, h = 100, 0.01
	out, u, v := make([]float64, years), math.Log(33), math.Log(6)
	for year := range out {
		for range steps {
			um, vm := u+h/2*(birth-0.028*math.Exp(v)), v+h/2*(0.024*math.Exp(u)-death)
			u, v = u+h*(birth-0.028*math.Exp(vm)), v+h*(0.024*math.Exp(um)-death)
		}
		out[year] = u
	}
	return out
}

func TestLotkaVolterraCalibration(t *testing.T) {
	const years, noise, birth, death = 15, 0.2, 0.55, 0.8
	rng := rand.New(rand.NewPCG(1, 2))
	seen := logPrey(birth, death, years)
	for i := range seen {
		seen[i] += noise * rng.NormFloat64()
	}

	// The posterior by quadrature, under priors that are uniform from 0.1 to 2.
	const cells, cell = 45, 0.02
	var births, deaths, weights []float64
	for i := range cells * cells {
		b, d := 0.2+cell*float64(i/cells), 0.4+cell*float64(i%cells)
		miss := floats.Distance(seen, logPrey(b, d, years), 2) / noise
		births, deaths = append(births, b), append(deaths, d)
		weights = append(weights, math.Exp(-miss*miss/2)*math.Pow(2*math.Pi*noise*noise, -years/2.0)*cell*cell/(1.9*1.9))
	}

	start := vec.Vector(33, 6)
	for name, observe := range map[string]func(*mote.Model, physics.ODE){
		"Path": func(m *mote.Model, ode physics.ODE) {
			prey := ode.Path(start, zero, m.Data("t"))[0]
			m.ObserveColumn("prey", m.Data("seen"), func(i val) dist.Univariate { return dist.Normal(vec.Log(prey.At(i)), noise) })
		},
		"Scan": func(m *mote.Model, ode physics.ODE) {
			times, seen := m.Data("t"), m.Data("seen")
			m.Scan(times.Len(), append(list(zero), start...), func(i val, s []val) []val {
				y := ode.Solve(s[1:], s[0], times.At(i))
				m.ObserveValue("prey", dist.Normal(vec.Log(y[0]), noise), seen.At(i))
				return append(list(times.At(i)), y...)
			})
		},
	} {
		res, err := mote.Run(t.Context(), func(m *mote.Model) {
			observe(m, lotkaVolterra(m.Sample("birth", dist.Uniform(0.1, 2)), m.Sample("death", dist.Uniform(0.1, 2))))
		}, mote.Data("t", floats.Span(make([]float64, years), 1, years)...), mote.Data("seen", seen...))
		if err != nil {
			t.Fatal(name, err)
		}
		// The standard error of a mean is sd/√ESS.
		for i, grid := range [][]float64{births, deaths} {
			row := res.Summary().Rows[i]
			mean, sd := stat.PopMeanStdDev(grid, weights)
			near(t, name+": "+row.Name, []float64{row.Mean, row.SD}, []float64{mean, sd}, 4*sd/math.Sqrt(row.ESS))
		}
		near(t, name+": the log evidence", []float64{res.LogEvidence()}, []float64{math.Log(floats.Sum(weights))}, 4*res.Diagnostics().LogEvidenceError.Value)
	}
}
