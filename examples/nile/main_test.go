package main

import (
	"maps"
	"math"
	"testing"

	"github.com/mote/mote/examples/internal/clitest"
)

const known = "nile.known_variances."

// The exact values are the Kalman filter's. The errors are the spread of 30 runs.
func TestAnswers(t *testing.T) {
	clitest.Check(t, clitest.JSON(t, run), map[string]clitest.Answer{
		known + "log_likelihood":      {Value: -640.3805408, SE: 0.036},
		known + "final_filtered_mean": {Value: 798.3702926, SE: 0.29},
		known + "final_filtered_sd":   {Value: 63.49927513, SE: 0.22},
	})
}

// One flow and then a missing one give one Kalman update and then one step.
func TestMissingFlow(t *testing.T) {
	const (
		n, prior, flow = 100_000, firstSD * firstSD, 1200
		total          = prior + observationVariance
		effective      = n * 0.17
	)
	sd := math.Sqrt(prior*observationVariance/float64(total) + levelVariance)
	clitest.Check(t, clitest.JSON(t, run, "-data", clitest.File(t, "year,volume\n1,1200\n2,NA\n")), map[string]clitest.Answer{
		known + "log_likelihood":      {Value: -math.Log(2*math.Pi*total)/2 - (flow-firstMean)*(flow-firstMean)/(2*total), SE: 1 / math.Sqrt(effective)},
		known + "final_filtered_mean": {Value: firstMean + (flow-firstMean)*prior/float64(total), SE: sd / math.Sqrt(effective)},
		known + "final_filtered_sd":   {Value: sd, SE: sd / math.Sqrt(2*effective)},
	})
}

func TestSpreadsheetFile(t *testing.T) {
	clean := clitest.JSON(t, run, "-data", clitest.File(t, "year,volume\n1871,1120.5\n1872,963\n"))
	saved := clitest.JSON(t, run, "-data", clitest.File(t, "\ufeffThe Nile;\r\nVolume;Year\r\n1120,5;1871\r\n;\r\n963;1872\r\n"))
	if !maps.Equal(clean, saved) {
		t.Errorf("got %v, want %v", saved, clean)
	}
}

func TestYearsOutOfOrder(t *testing.T) {
	clitest.Fails(t, run, "line 3: the year 1871 follows 1872", "-data", clitest.File(t, "year,volume\n1872,1160\n1871,1120\n"))
}

func TestReportAndFigure(t *testing.T) {
	clitest.Contains(t, clitest.Figures(t, run, []string{"level"}, "-particles", "5000"), "The level in 1970", "Diagnostics: No problem found")
}
