package main

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/mote/mote/examples/internal/cli"
	"github.com/mote/mote/table"
)

type predictor struct {
	name string
	x    []float64
}

// site names the coefficient. Square brackets would mean an element of a vector.
func (p predictor) site() string {
	return "b_" + strings.NewReplacer("[", "(", "]", ")").Replace(p.name)
}

// columns returns the predictors in the file's order, and y, for the rows that have a y.
func columns(t *table.Table) (predictors []predictor, y []float64, err error) {
	all, err := cli.Observations(t, "y")
	if err != nil {
		return nil, nil, err
	}
	var rows []int
	for i, value := range all {
		if !math.IsNaN(value) {
			rows, y = append(rows, i), append(y, value)
		}
	}
	for _, name := range t.Names() {
		if strings.EqualFold(name, "y") {
			continue
		}
		x, err := t.Column(name)
		if err != nil {
			return nil, nil, fmt.Errorf("%w (every column but y is a predictor)", err)
		}
		p := predictor{name: name}
		for _, i := range rows {
			if math.IsNaN(x[i]) {
				return nil, nil, fmt.Errorf("line %d: the predictor %q is missing: fill it in, or remove the row", t.Line(i), name)
			}
			p.x = append(p.x, x[i])
		}
		predictors = append(predictors, p)
	}
	if len(predictors) == 0 {
		return nil, nil, errors.New("there is no predictor: the file needs a column besides y")
	}
	return predictors, y, nil
}
