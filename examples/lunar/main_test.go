package main

import (
	"math"
	"testing"

	"github.com/mote/mote/examples/internal/clitest"
)

// The exact values, and the spreads of importance sampling, come from quadrature.
func TestAnswers(t *testing.T) {
	const n = 200_000
	mean := func(value, spread float64) clitest.Answer {
		return clitest.Answer{Value: value, SE: spread / math.Sqrt(n)}
	}
	sd := func(value, effective float64) clitest.Answer { return mean(value, value/math.Sqrt(2*effective)) }
	clitest.Check(t, clitest.JSON(t, run), map[string]clitest.Answer{
		"lunar_angle.log_evidence":                mean(-5.422813772, 3.428),
		"lunar_angle.theta_mean":                  mean(math.Pi/4, 1.118),
		"lunar_angle.theta_sd":                    mean(0.3125462014, 0.01744/math.Sqrt(0.0784)), // The width of a mode sets this error.
		"lunar_angle.mass_theta_below_quarter_pi": mean(0.5, 1.786),
		"lunar_joint.log_evidence":                mean(-5.725312744, 4.036),
		"lunar_joint.theta_mean":                  mean(math.Pi/4, 1.284),
		"lunar_joint.theta_sd":                    sd(0.3089244285, 0.0578),
		"lunar_joint.mass_theta_below_quarter_pi": mean(0.5, 2.079),
		"lunar_joint.v0_mean":                     mean(20.15648259, 8.454),
		"lunar_joint.v0_sd":                       sd(2.03787354, 0.0578),
		"lunar_joint.flight_time_mean":            mean(16.6980591, 24.22),
		"lunar_joint.max_altitude_mean":           mean(63.33899985, 179.4),
		"lunar_joint.p_altitude_above_100":        mean(0.2066453183, 1.684),
	})
}

// With a sharp measurement, the modes are the two angles that land there.
func TestRangeAndSigma(t *testing.T) {
	got := clitest.JSON(t, run, "-range", "100", "-sigma", "1")["lunar_angle.log_evidence"]
	const reach = knownSpeed * knownSpeed / gravity
	want := math.Log(2 / math.Pi / math.Sqrt(reach*reach-100*100))
	const se = 0.022 // About 1% of the particles are effective.
	if math.Abs(got-want) > 4*se {
		t.Errorf("the log evidence is %v, want %v", got, want)
	}
}

func TestReportAndFigures(t *testing.T) {
	figures := []string{"prior-arcs", "prior-ranges", "angle", "joint", "flight-time", "altitude"}
	clitest.Contains(t, clitest.Figures(t, run, figures, "-particles", "20000"),
		"20000 particles, ESS 20000, log evidence 0.000", "0.4721 and 1.0987", "Diagnostics: No problem found")
	clitest.Contains(t, clitest.Run(t, run, "-particles", "20000", "-range", "250"), "No angle lands")
}
