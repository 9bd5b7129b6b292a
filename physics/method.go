package physics

import "github.com/mote/mote/vec"

// Method is a way to take a step of an [ODE]. Tsit5 and Rodas4 choose their own
// steps unless the ODE has a Step; the others need one.
type Method int

const (
	// Tsit5 is Tsitouras's explicit Runge-Kutta pair, of order 5.
	Tsit5 Method = iota
	// Rodas4 is Hairer and Wanner's L-stable Rosenbrock pair, of order 4, for stiff systems.
	Rodas4
	// RK4 is the classical Runge-Kutta method, of order 4.
	RK4
	// Euler is the forward Euler method, of order 1.
	Euler
	// BackwardEuler is the implicit Euler method, of order 1. It solves each step as
	// a [Recursion] does.
	BackwardEuler
)

type rateFunc = func(t vec.Value, y []vec.Value) []vec.Value

// scheme is what a solver needs to know of a Method.
type scheme struct {
	// step goes from y at t, where the rate is slope, to t+h.
	step func(f rateFunc, t, h vec.Value, y, slope []vec.Value) trial
	// errorOrder is the power of h in the estimate of error, or 0 if there is none.
	errorOrder float64
	// bends is the length of trial.bends, and endSlope says whether there is a trial.slope.
	bends    int
	endSlope bool
}

// trial is the outcome of one step. What a solver does not read is never compiled.
type trial struct {
	y, slope, err []vec.Value
	// bends give the dense output; see interpolate. Where err does not bound its
	// error, denseErr estimates it.
	bends    [][]vec.Value
	denseErr []vec.Value
}

// interpolate returns the state at a fraction θ of a step. Both ends are exact, so no
// crossing of zero can fall between two steps.
//
//	(1-θ) before + θ after + θ (1-θ) Σ θᵐ bends[m]
func interpolate(before, after []vec.Value, bends [][]vec.Value, theta vec.Value) []vec.Value {
	rest := vec.Sub(1, theta)
	y, weight := addScaled(scaled(rest, before), theta, after), theta.Mul(rest)
	for _, bend := range bends {
		y, weight = addScaled(y, weight, bend), weight.Mul(theta)
	}
	return y
}

var schemes = map[Method]scheme{
	Tsit5:         tsit5.scheme(),
	Rodas4:        {step: rodas4.step, errorOrder: 4, bends: len(rodas4.bends)},
	RK4:           rk4.scheme(),
	Euler:         euler.scheme(),
	BackwardEuler: {step: backwardEuler},
}

// backwardEuler solves next = y + h f(t+h, next).
func backwardEuler(f rateFunc, t, h vec.Value, y, _ []vec.Value) trial {
	return trial{y: newton(y, func(next []vec.Value) []vec.Value {
		return addScaled(subtract(next, y), h.Neg(), f(t.Add(h), next))
	})}
}
