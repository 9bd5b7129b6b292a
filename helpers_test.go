package mote_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/mote/mote"
)

// sigmas is the tolerance of a statistical test, in standard errors.
const sigmas = 4.5

func run(t testing.TB, model func(*mote.Model), opts ...mote.Option) *mote.Result {
	t.Helper()
	res, err := mote.Run(t.Context(), model, opts...)
	if err != nil {
		t.Fatal(err)
	}
	return res
}

// must unwraps a value that a test has no reason to doubt.
func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.8g, want %.8g within %.2g", what, got, want, tolerance)
	}
}

// moments checks the mean and sd of a near-normal posterior, as estimated from so many
// effective particles.
func moments(t testing.TB, res *mote.Result, name string, mean, sd, effective float64) {
	t.Helper()
	m := must(res.Marginal(name))
	near(t, "mean of "+name, m.Mean(), mean, sigmas*sd/math.Sqrt(effective))
	near(t, "sd of "+name, m.SD(), sd, sigmas*sd/math.Sqrt(effective))
}

// wantError checks the kind of an error, and that its text holds each of the parts.
func wantError(t testing.TB, err, kind error, parts ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Fatalf("got error %v, want %v", err, kind)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error %q does not mention %q", err, part)
		}
	}
}

// long skips a test of many runs under -short.
func long(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes many runs")
	}
}
