package plot

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mote/mote"
)

// Band adds the median and the central 50% and 90% intervals of a sequence, such as
// that of [mote.Result.Filtered]. Step i is drawn at x[i], or at i if x is nil.
func (f *Figure) Band(label string, x []float64, steps []mote.Marginal) {
	curves, err := quantileCurves(x, steps, 0.05, 0.25, 0.5, 0.75, 0.95)
	if f.failed("band", err) {
		return
	}
	colour := f.nextColour()
	median := &plotter.Line{XYs: curves[2], LineStyle: draw.LineStyle{Color: colour, Width: 1.5}}
	f.Plot.Add(between(curves[0], curves[4], faded(colour, 0.2)), between(curves[1], curves[3], faded(colour, 0.3)), median)
	if label != "" {
		f.explain(label+": median", median)
		f.explain("50%", swatch{faded(colour, 1-(1-0.2)*(1-0.3))})
		f.explain("90%", swatch{faded(colour, 0.2)})
	}
	labelIfBlank(&f.Plot.X, "step")
	labelIfBlank(&f.Plot.Y, steps[0].Name())
}

func quantileCurves(x []float64, steps []mote.Marginal, ps ...float64) ([]plotter.XYs, error) {
	if len(steps) == 0 || x != nil && len(x) != len(steps) {
		return nil, fmt.Errorf("there are %d steps and %d values of x", len(steps), len(x))
	}
	curves := make([]plotter.XYs, len(ps))
	for i, m := range steps {
		if m == (mote.Marginal{}) {
			return nil, errNoMarginal
		}
		quantiles, err := m.Quantiles(ps...)
		if err != nil {
			return nil, err
		}
		at := float64(i)
		if x != nil {
			at = x[i]
		}
		for k, q := range quantiles {
			if !drawable(at) || !drawable(q) {
				return nil, fmt.Errorf("step %d of %q reaches (%v, %v)", i, m.Name(), at, q)
			}
			curves[k] = append(curves[k], plotter.XY{X: at, Y: q})
		}
	}
	if len(steps) == 1 { // A single step needs some width to be seen.
		for k, c := range curves {
			curves[k] = plotter.XYs{{X: c[0].X - 0.5, Y: c[0].Y}, {X: c[0].X + 0.5, Y: c[0].Y}}
		}
	}
	return curves, nil
}

func between(lower, upper plotter.XYs, colour color.Color) *plotter.Polygon {
	outline := slices.Concat(lower, upper)
	slices.Reverse(outline[len(lower):])
	return &plotter.Polygon{XYs: []plotter.XYs{outline}, Color: colour}
}
