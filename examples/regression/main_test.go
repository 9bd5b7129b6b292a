package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote/examples/internal/clitest"
	"github.com/mote/mote/table"
)

// The spread of the log evidence over 30 runs on the default data.
const evidenceSE = 0.035

// conjugate returns the exact answers for some predictors of the default data.
func conjugate(t *testing.T, names ...string) map[string]clitest.Answer {
	t.Helper()
	data, err := table.Read(strings.NewReader(simulated))
	if err != nil {
		t.Fatal(err)
	}
	column := func(name string) []float64 {
		values, err := data.Complete(name)
		if err != nil {
			t.Fatal(err)
		}
		return values
	}
	n, y := data.Len(), mat.NewVecDense(data.Len(), column("y"))
	x := mat.NewDense(n, len(names), nil)
	for j, name := range names {
		x.SetCol(j, column(name))
	}

	var marginal, precision mat.SymDense
	marginal.SymOuterK(100, x)
	for i := range n {
		marginal.SetSym(i, i, marginal.At(i, i)+1)
	}
	precision.SymOuterK(1, x.T())
	for j := range names {
		precision.SetSym(j, j, precision.At(j, j)+0.01)
	}
	var covariance, inverse, mean mat.Dense
	if err := errors.Join(covariance.Inverse(&precision), inverse.Inverse(&marginal)); err != nil {
		t.Fatal(err)
	}
	mean.Product(&covariance, x.T(), y)
	logDet, _ := mat.LogDet(&marginal)
	logEvidence := -(float64(n)*math.Log(2*math.Pi) + logDet + mat.Inner(y, &inverse, y)) / 2

	const effective = 20_000 / 2 // The weights are resampled below this.
	want := map[string]clitest.Answer{"regression.log_evidence": {Value: logEvidence, SE: evidenceSE}}
	for j := range names {
		sd := math.Sqrt(covariance.At(j, j))
		want[fmt.Sprint("regression.mean.", j)] = clitest.Answer{Value: mean.At(j, 0), SE: sd / math.Sqrt(effective)}
		want[fmt.Sprint("regression.sd.", j)] = clitest.Answer{Value: sd, SE: sd / math.Sqrt(2*effective)}
	}
	return want
}

func TestAnswers(t *testing.T) {
	clitest.Check(t, clitest.JSON(t, run), conjugate(t, "one", "x1", "x2", "x3"))
}

func TestComparisonAndFigures(t *testing.T) {
	report := clitest.Figures(t, run, []string{"coefficient-1", "coefficient-2", "coefficient-3", "coefficient-4"})
	for pattern, rest := range map[string][]string{
		`\nx3 +(\S+) +\S+ +dropping it`: {"one", "x1", "x2"},
		`\nx2 +(\S+) +\S+ +keeping it`:  {"one", "x1", "x3"},
	} {
		match := regexp.MustCompile(pattern).FindStringSubmatch(report)
		if match == nil {
			t.Fatalf("the report lacks %s:\n%s", pattern, report)
		}
		// A comparison has a quarter of the particles, and is printed to one decimal.
		want := conjugate(t, rest...)["regression.log_evidence"].Value
		if got, err := strconv.ParseFloat(match[1], 64); err != nil || math.Abs(got-want) > 4*2*evidenceSE+0.05 {
			t.Errorf("with %q the log evidence is %s, want %v", rest, match[1], want)
		}
	}
}

func TestRowsWithNoResponseAreSkipped(t *testing.T) {
	whole := clitest.JSON(t, run, "-data", clitest.File(t, "b,a [m],y\n1,2,3\n2,1,0\n"))
	gaps := clitest.JSON(t, run, "-data", clitest.File(t, "b,Y,a [m]\n1,3,2\n5,NA,\n2,0,1\n"))
	if !maps.Equal(whole, gaps) || whole["regression.mean.0"] > 0 || whole["regression.mean.1"] < 0 {
		t.Errorf("got %v and %v; want both the same, with means near -1 and 2", whole, gaps)
	}
}

func TestBadTables(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\n1,2\n,3\n": `line 3: the predictor "x" is missing`,
		"x,y\nred,2\n":   "every column but y is a predictor",
		"y\n1\n":         "there is no predictor",
	} {
		clitest.Fails(t, run, want, "-data", clitest.File(t, text))
	}
}
