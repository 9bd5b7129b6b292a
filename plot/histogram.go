package plot

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mote/mote"
)

// Histogram adds the weighted density of m. The more particles are effective, the
// finer the bins; they leave out at most 0.05% of the weight on each side. An infinite
// value is an error, unless its weight is zero.
func (f *Figure) Histogram(label string, m mote.Marginal) {
	s, err := newSample(m)
	if f.failed("histogram", err) {
		return
	}
	b := s.bins(int(min(max(0.7*math.Sqrt(s.ess()), 15), 100)))
	layer := &bars{b, s.density(b), faded(f.nextColour(), 0.65)}
	f.Plot.Add(layer)
	f.explain(label, swatch{layer.colour})
	labelIfBlank(&f.Plot.X, m.Name())
	labelIfBlank(&f.Plot.Y, "density")
}

// Marks adds a dashed vertical line at each x, such as an exact answer.
func (f *Figure) Marks(label string, xs ...float64) {
	if i := slices.IndexFunc(xs, func(x float64) bool { return !drawable(x) }); i >= 0 {
		f.failed("marks", fmt.Errorf("mark %d is %v", i, xs[i]))
		return
	}
	if len(xs) == 0 {
		return
	}
	layer := marks{slices.Clone(xs), draw.LineStyle{Color: f.nextColour(), Width: 1.25, Dashes: []vg.Length{4, 2}}}
	f.Plot.Add(layer)
	f.explain(label, stroke(layer.style))
}

type bars struct {
	bins
	density []float64
	colour  color.Color
}

func (b *bars) DataRange() (xmin, xmax, ymin, ymax float64) {
	pad := max((b.hi-b.lo)/50, b.width()/2)
	return b.lo - pad, b.hi + pad, 0, 1.04 * slices.Max(b.density)
}

func (b *bars) Plot(c draw.Canvas, p *gonum.Plot) {
	x, y := p.Transforms(&c)
	b.fill(c, func(value, density float64) vg.Point { return vg.Point{X: x(value), Y: y(density)} })
}

// fill draws the bars as one outline, since separate ones would show seams.
func (b *bars) fill(c draw.Canvas, place func(value, density float64) vg.Point) {
	outline := []vg.Point{place(b.lo, 0)}
	for i, d := range b.density {
		outline = append(outline, place(b.edge(i), d), place(b.edge(i+1), d))
	}
	c.FillPolygon(b.colour, c.ClipPolygonXY(append(outline, place(b.hi, 0))))
}

type marks struct {
	xs    []float64
	style draw.LineStyle
}

func (m marks) DataRange() (xmin, xmax, ymin, ymax float64) {
	return slices.Min(m.xs), slices.Max(m.xs), math.Inf(1), math.Inf(-1)
}

func (m marks) Plot(c draw.Canvas, p *gonum.Plot) {
	place, _ := p.Transforms(&c)
	for _, x := range m.xs {
		if x >= p.X.Min && x <= p.X.Max {
			c.StrokeLine2(m.style, place(x), c.Min.Y, place(x), c.Max.Y)
		}
	}
}
