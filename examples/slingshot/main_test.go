package main

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/mote/mote"
	"github.com/mote/mote/examples/internal/clitest"
)

// The exact values, and the spreads of importance sampling, come from a fine grid.
func TestAnswers(t *testing.T) {
	const n = 200_000
	mean := func(value, spread float64) clitest.Answer {
		return clitest.Answer{Value: value, SE: spread / math.Sqrt(n)}
	}
	sd := func(value, effective float64) clitest.Answer { return mean(value, value/math.Sqrt(2*effective)) }
	clitest.Check(t, clitest.JSON(t, run), map[string]clitest.Answer{
		"slingshot_prior.final_x_mean":        mean(3.448855721, 16.15),
		"slingshot_prior.final_x_sd":          sd(16.15078366, 1),
		"slingshot_prior.final_y_mean":        mean(2.069313436, 15.59),
		"slingshot_prior.final_y_sd":          sd(15.59369486, 1),
		"slingshot_posterior.log_evidence":    mean(-6.900788105, 8.4),
		"slingshot_posterior.vx_mean":         mean(-0.553195231, 5.546),
		"slingshot_posterior.vx_sd":           sd(0.6629082661, 0.01397),
		"slingshot_posterior.vy_mean":         mean(0.06544977306, 11.85),
		"slingshot_posterior.vy_sd":           sd(1.337671996, 0.01397),
		"slingshot_posterior.d_min_mean":      mean(2.039268719, 12.39),
		"slingshot_posterior.v_max_mean":      mean(5.92305152, 24.69),
		"slingshot_posterior.p_d_min_below_1": mean(0.3862323337, 4),
	})
}

// One known launch pins what Monte Carlo error would hide, such as a step too many.
func TestOneFlight(t *testing.T) {
	var got []float64
	for _, model := range []func(*mote.Model){func(m *mote.Model) { flight(m) }, extremes} {
		r, err := mote.Run(t.Context(), mote.Fix(mote.Fix(model, "vx", -1.2), "vy", -0.1), mote.Particles(1))
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range r.Summary().Rows[2:] {
			got = append(got, row.Mean)
		}
	}
	if want := []float64{7.828817145, 0.8392724758, 0.3277913278, 9.593768617}; !floats.EqualApprox(got, want, 1e-8) {
		t.Errorf("the end point, closest approach and top speed are %v, want %v", got, want)
	}
}

// A vague sighting leaves the prior alone, and its evidence is its density at the origin.
func TestSightingFlags(t *testing.T) {
	got := clitest.JSON(t, run, "-x", "1e6", "-y", "-2e6", "-sigma", "1e6", "-particles", "1000")["slingshot_posterior.log_evidence"]
	if want := -math.Log(2*math.Pi*1e12) - 2.5; math.Abs(got-want) > 1e-5 {
		t.Errorf("the log evidence is %v, want %v", got, want)
	}
}

func TestReportAndFigures(t *testing.T) {
	figures := []string{"prior-end-points", "prior-paths", "joint", "posterior-paths", "closest-approach", "top-speed"}
	clitest.Contains(t, clitest.Figures(t, run, figures, "-particles", "20000"), "d_min", "v_max", "Diagnostics: No problem found")
}
