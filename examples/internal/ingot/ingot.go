// Package ingot simulates a hot ingot as it cools. It is plain Go and knows nothing of
// mote, as a simulator that you already have would not.
package ingot

import (
	"fmt"
	"math"
)

// The temperatures of the ingot at time zero and of the room, in kelvin.
const start, room = 900, 293

// Cool fills temperatures with those at the given times, in minutes, which must not
// fall. It integrates
//
//	dT/dt = -convection (T - room) - radiation (T⁴ - room⁴) / 1000⁴
//
// by the classical Runge-Kutta method, in steps of at most a minute.
func Cool(temperatures, times []float64, convection, radiation float64) error {
	rate := func(t float64) float64 {
		return -convection*(t-room) - radiation*(t*t*t*t-room*room*room*room)*1e-12
	}
	now, t := 0.0, float64(start)
	for i, next := range times {
		if next < now {
			return fmt.Errorf("time runs back from %g to %g", now, next)
		}
		steps := math.Ceil(next - now)
		for range int(steps) {
			h := (next - now) / steps
			k1 := rate(t)
			k2 := rate(t + h/2*k1)
			k3 := rate(t + h/2*k2)
			k4 := rate(t + h*k3)
			t += h / 6 * (k1 + 2*k2 + 2*k3 + k4)
		}
		now, temperatures[i] = next, t
	}
	return nil
}
