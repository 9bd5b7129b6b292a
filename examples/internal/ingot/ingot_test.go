package ingot

import (
	"math"
	"testing"
)

func TestConvectionAloneIsExponential(t *testing.T) {
	times, got := []float64{0, 0.5, 0.5, 7.25}, make([]float64, 4)
	if err := Cool(got, times, 0.1, 0); err != nil {
		t.Fatal(err)
	}
	for i, time := range times {
		if want := room + (start-room)*math.Exp(-0.1*time); math.Abs(got[i]-want) > 1e-3 {
			t.Errorf("at %v minutes: got %v, want %v", time, got[i], want)
		}
	}
}

// Radiation alone has a closed form for the time taken between two temperatures.
func TestRadiationAlone(t *testing.T) {
	const radiation, minutes = 60, 10
	got := make([]float64, 1)
	if err := Cool(got, []float64{minutes}, 0, radiation); err != nil {
		t.Fatal(err)
	}
	clock := func(t float64) float64 {
		return (math.Atanh(room/t) + math.Atan(t/room)) / (2 * radiation * 1e-12 * room * room * room)
	}
	if taken := clock(got[0]) - clock(start); math.Abs(taken-minutes) > 1e-3 {
		t.Errorf("cooling to %v takes %v minutes, not %v", got[0], taken, minutes)
	}
}
