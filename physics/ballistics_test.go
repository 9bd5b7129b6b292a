package physics_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/mote/mote/physics"
	"github.com/mote/mote/vec"
)

// evaluate returns the results of f for one particle with the given inputs.
func evaluate(t *testing.T, f func(x []vec.Value) []vec.Value, inputs ...float64) []float64 {
	t.Helper()
	out, err := vec.Map(t.Context(), f, slices.Collect(slices.Chunk(inputs, 1))...)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Concat(out...)
}

func near(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(x, y float64) bool { return math.Abs(x-y) <= tolerance }) {
		t.Errorf("%s = %v, want %v within %v", what, got, want, tolerance)
	}
}

func wantInvalid(t *testing.T, cause string, x vec.Value) {
	t.Helper()
	_, err := vec.Map(t.Context(), func([]vec.Value) []vec.Value { return []vec.Value{x} })
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one that mentions %q", err, cause)
	}
}

func TestBallisticsMatchClosedForms(t *testing.T) {
	for _, g := range []float64{physics.EarthGravity, physics.MoonGravity, physics.MarsGravity} {
		for _, angle := range []float64{0, 0.3, math.Pi / 4, 1.2, math.Pi / 2} {
			const speed, points = 20, 5
			across, up := speed*math.Cos(angle), speed*math.Sin(angle)
			flight := 2 * up / g
			want := []float64{across * flight, flight, up * up / (2 * g), 1.5 * across, 1.5*up - g*1.5*1.5/2, points}
			for i := range points {
				time := flight * float64(i) / (points - 1)
				want = append(want, across*time, up*time-g*time*time/2)
			}
			near(t, "the shot", evaluate(t, func(in []vec.Value) []vec.Value {
				x, y := physics.PositionAt(in[0], in[1], g, 1.5)
				xs, ys := physics.Trajectory(in[0], in[1], in[2], points)
				out := []vec.Value{physics.Range(in[0], in[1], g), physics.FlightTime(in[0], angle, g), physics.Apex(speed, in[1], in[2]), x, y, xs.Len()}
				for i := range points {
					out = append(out, xs.At(vec.Of(i)), ys.At(vec.Of(i)))
				}
				return out
			}, speed, angle, g), want, 1e-12)
		}
	}
}

func TestBallisticsRefuseBadArguments(t *testing.T) {
	for _, g := range []float64{0, -1, math.NaN()} {
		_, height := physics.PositionAt(1, 1, g, 1)
		for _, x := range []vec.Value{physics.Range(1, 1, g), physics.FlightTime(1, 1, g), physics.Apex(1, 1, g), height} {
			wantInvalid(t, "g must be positive", x)
		}
	}
	for _, points := range []int{1, 0, -1} {
		x, _ := physics.Trajectory(1, 1, 1, points)
		wantInvalid(t, "at least two points", x.At(vec.Of(0)))
	}
}
