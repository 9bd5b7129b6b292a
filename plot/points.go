package plot

import (
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Points adds a dot at each (x[i], y[i]), such as the data over a band. The fewer
// there are, the bolder, so that a single one marks a place. A point with a NaN is
// missing, and is left out. For many weighted particles, use [Figure.Joint].
func (f *Figure) Points(label string, x, y []float64) {
	runs, err := runsOf(x, y)
	if f.failed("points", err) || len(runs) == 0 {
		return
	}
	points := slices.Concat(runs...)
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.CircleGlyph{}, draw.PyramidGlyph{}, draw.BoxGlyph{}}
	shape, colour, crowd := shapes[f.colours%len(shapes)], f.nextColour(), float64(len(points))
	if crowd > 10 { // Only bold points are large enough to be told apart by shape.
		shape = draw.CircleGlyph{}
	}
	style := draw.GlyphStyle{Color: faded(colour, max(20/math.Sqrt(crowd), 0.05)), Radius: vg.Length(max(4.5*math.Pow(crowd, -0.2), 1)), Shape: shape}
	f.Plot.Add(&plotter.Scatter{XYs: points, GlyphStyle: style})
	style.Color, style.Radius = colour, max(style.Radius, 2)
	f.explain(label, &plotter.Scatter{GlyphStyle: style})
}
