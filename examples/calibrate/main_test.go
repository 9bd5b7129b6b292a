package main

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mote/mote/examples/internal/clitest"
	"github.com/mote/mote/examples/internal/ingot"
	"github.com/mote/mote/table"
)

// The exact answers come from a grid that reaches ten standard deviations each way. The
// errors are the spread of 30 runs.
func TestAnswers(t *testing.T) {
	data, err := table.Read(strings.NewReader(simulated))
	if err != nil {
		t.Fatal(err)
	}
	minutes, kelvin, err := columns(data)
	if err != nil {
		t.Fatal(err)
	}
	const n, priorArea = 200, 0.2 * 200
	cs, rs := floats.Span(make([]float64, n), 0.046, 0.054), floats.Span(make([]float64, n), 53, 67)
	var convection, radiation, likelihood []float64
	predicted := make([]float64, len(minutes))
	for _, c := range cs {
		for _, r := range rs {
			if err := ingot.Cool(predicted, minutes, c, r); err != nil {
				t.Fatal(err)
			}
			p := 1.0
			for i, mean := range predicted {
				p *= distuv.Normal{Mu: mean, Sigma: 0.5}.Prob(kelvin[i])
			}
			convection, radiation, likelihood = append(convection, c), append(radiation, r), append(likelihood, p)
		}
	}

	got := clitest.JSON(t, run)
	if got["calibrate.rescue_stages"] < 2 {
		t.Error("the run needed no rescue")
	}
	delete(got, "calibrate.rescue_stages")
	clitest.Check(t, got, map[string]clitest.Answer{
		"calibrate.log_evidence":    {Value: math.Log(floats.Sum(likelihood) * (cs[1] - cs[0]) * (rs[1] - rs[0]) / priorArea), SE: 0.04},
		"calibrate.convection_mean": {Value: stat.Mean(convection, likelihood), SE: 5e-6},
		"calibrate.convection_sd":   {Value: stat.PopStdDev(convection, likelihood), SE: 3.4e-6},
		"calibrate.radiation_mean":  {Value: stat.Mean(radiation, likelihood), SE: 0.008},
		"calibrate.radiation_sd":    {Value: stat.PopStdDev(radiation, likelihood), SE: 0.006},
	})
}

func TestTimesOutOfOrder(t *testing.T) {
	clitest.Fails(t, run, "line 3: the time is 1", "-data", clitest.File(t, "minutes,kelvin\n2,780\n1,836\n"))
}

func TestReportAndFigure(t *testing.T) {
	clitest.Contains(t, clitest.Figures(t, run, []string{"joint"}), "Rescues took", "Diagnostics: No problem found")
}
