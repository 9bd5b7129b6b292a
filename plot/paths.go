package plot

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// Paths adds a line for each row of y, against the same row of x, or against its only
// row. The more lines, the fainter. All count alike, so take the paths of a weighted
// result from [mote.Result.Resample]. A NaN leaves a gap.
func (f *Figure) Paths(label string, x, y mat.Matrix) {
	if f.failed("paths", checkShapes(x, y)) {
		return
	}
	xRows, _ := x.Dims()
	rows, _ := y.Dims()
	colour := f.nextColour()
	style := draw.LineStyle{Color: faded(colour, max(3/math.Sqrt(float64(rows)), 0.02)), Width: 1}
	for i := range rows {
		runs, err := runsOf(mat.Row(nil, i%xRows, x), mat.Row(nil, i, y))
		if f.failed(fmt.Sprintf("path %d", i), err) {
			return
		}
		for _, run := range runs {
			f.Plot.Add(&plotter.Line{XYs: run, LineStyle: style})
		}
	}
	f.explain(label, stroke{Color: colour, Width: 1})
}

func checkShapes(x, y mat.Matrix) error {
	for _, m := range []mat.Matrix{x, y} {
		if dense, ok := m.(*mat.Dense); m == nil || ok && dense == nil {
			return errors.New("a matrix is nil")
		}
	}
	xRows, xColumns := x.Dims()
	rows, columns := y.Dims()
	if columns < 2 || xColumns != columns || xRows != rows && xRows != 1 {
		return fmt.Errorf("x is %d by %d and y is %d by %d: they need a row for each path, of two or more points", xRows, xColumns, rows, columns)
	}
	return nil
}

// runsOf returns the stretches of points between those that have a NaN.
func runsOf(x, y []float64) ([]plotter.XYs, error) {
	if len(x) != len(y) {
		return nil, fmt.Errorf("x has %d values and y has %d", len(x), len(y))
	}
	var runs []plotter.XYs
	gap := true
	for i := range x {
		if math.IsNaN(x[i]) || math.IsNaN(y[i]) {
			gap = true
			continue
		}
		if !drawable(x[i]) || !drawable(y[i]) {
			return nil, fmt.Errorf("point %d is (%v, %v)", i, x[i], y[i])
		}
		if gap {
			runs, gap = append(runs, nil), false
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], plotter.XY{X: x[i], Y: y[i]})
	}
	return runs, nil
}
