package main

import (
	"math"
	"testing"

	"github.com/mote/mote/examples/internal/clitest"
)

// The exact values come from summing over the eight states.
func TestAnswers(t *testing.T) {
	const n, effective = 200_000, 0.709
	probability := func(p float64) clitest.Answer {
		return clitest.Answer{Value: p, SE: math.Sqrt(p * (1 - p) / (effective * n))}
	}
	clitest.Check(t, clitest.JSON(t, run), map[string]clitest.Answer{
		"network.log_evidence":         {Value: -0.435254, SE: math.Sqrt((1/effective - 1) / n)},
		"network.p_cloudy":             probability(0.3726 / 0.6471),
		"network.p_rain":               probability(0.707928),
		"network.p_sprinkler":          probability(0.2781 / 0.6471),
		"network.p_rain_and_sprinkler": probability(0.0891 / 0.6471),
	})
}

func TestReportAndFigure(t *testing.T) {
	clitest.Contains(t, clitest.Figures(t, run, []string{"cause"}), "that becomes 0.3", "Diagnostics: No problem found")
}
