package plot

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mote/mote"
)

// Joint adds the joint distribution of two marginals of one result, with a histogram
// of each in the margins. It shades the densest cells of a grid that hold 50%, 90% and
// 99% of the weight. A figure has room for one joint plot.
func (f *Figure) Joint(x, y mote.Marginal) {
	sx, err := newSample(x)
	if f.failed("joint plot", err) {
		return
	}
	sy, err := newSample(y)
	switch {
	case err != nil:
	case f.top != nil:
		err = errors.New("the figure has one already")
	case !slices.Equal(sx.w, sy.w):
		err = fmt.Errorf("%q and %q have different weights, so they are not of the same particles", x.Name(), y.Name())
	}
	if f.failed("joint plot", err) {
		return
	}
	n := int(min(max(math.Sqrt(sx.ess()), 15), 100))
	g, colour := newGrid(sx, sy, n), f.nextColour()
	shares, strengths := []float64{0.5, 0.9, 0.99}, []float64{1, 0.55, 0.2}
	for i, share := range shares {
		r := region{g.threshold(share), tint(colour, strengths[i])}
		g.regions = append(g.regions, r)
		f.explain(fmt.Sprintf("%.0f%% of the weight", 100*share), swatch{r.colour})
	}
	f.Plot.Add(g)
	f.top = &bars{g.x, sx.density(g.x), faded(colour, 0.65)}
	f.right = &bars{g.y, sy.density(g.y), faded(colour, 0.65)}
	labelIfBlank(&f.Plot.X, x.Name())
	labelIfBlank(&f.Plot.Y, y.Name())
}

// tint mixes c with white. Unlike a faded colour, it hides what is below it.
func tint(c color.NRGBA, strength float64) color.NRGBA {
	mix := func(v uint8) uint8 { return 255 - uint8(strength*float64(255-v)) }
	return color.NRGBA{mix(c.R), mix(c.G), mix(c.B), 255}
}

// grid is a histogram in two dimensions, with the weights row by row.
type grid struct {
	x, y    bins
	weight  []float64
	regions []region
}

// region is the cells that have at least some weight.
type region struct {
	least  float64
	colour color.Color
}

func newGrid(x, y sample, n int) *grid {
	g := &grid{x: x.bins(n), y: y.bins(n)}
	g.weight = make([]float64, g.x.n*g.y.n)
	for k, w := range x.w {
		i, inX := g.x.find(x.x[k])
		j, inY := g.y.find(y.x[k])
		if inX && inY {
			g.weight[j*g.x.n+i] += w
		}
	}
	return g
}

// threshold returns the least weight among the heaviest cells that hold a share.
func (g *grid) threshold(share float64) (least float64) {
	for _, least = range slices.Backward(slices.Sorted(slices.Values(g.weight))) {
		if share -= least; share <= 0 {
			break
		}
	}
	return least
}

func (g *grid) DataRange() (xmin, xmax, ymin, ymax float64) {
	return g.x.edge(-1), g.x.edge(g.x.n + 1), g.y.edge(-1), g.y.edge(g.y.n + 1)
}

func (g *grid) Plot(c draw.Canvas, p *gonum.Plot) {
	toX, toY := p.Transforms(&c)
	corner := func(i, j int) vg.Point {
		return vg.Point{X: min(max(toX(g.x.edge(i)), c.Min.X), c.Max.X), Y: min(max(toY(g.y.edge(j)), c.Min.Y), c.Max.Y)}
	}
	for _, r := range slices.Backward(g.regions) {
		var path vg.Path // One path, since separate cells would show seams.
		for j := range g.y.n {
			row := g.weight[j*g.x.n:][:g.x.n]
			for i := 0; i < len(row); i++ {
				start := i
				for i < len(row) && row[i] >= r.least {
					i++
				}
				if i > start {
					path = append(path, vg.Rectangle{Min: corner(start, j), Max: corner(i, j+1)}.Path()...)
				}
			}
		}
		c.SetColor(r.colour)
		c.Fill(path)
	}
}

// drawMargins draws the histograms above and to the right of the area of the data.
func (f *Figure) drawMargins(p *gonum.Plot, data draw.Canvas) {
	x, y := p.Transforms(&data)
	top, right := data, data
	top.Min.Y, top.Max.Y = data.Max.Y+marginGap, data.Max.Y+marginGap+marginSize
	right.Min.X, right.Max.X = data.Max.X+marginGap, data.Max.X+marginGap+marginSize
	topPeak, rightPeak := slices.Max(f.top.density), slices.Max(f.right.density)
	f.top.fill(top, func(v, d float64) vg.Point { return vg.Point{X: x(v), Y: top.Y(d / topPeak)} })
	f.right.fill(right, func(v, d float64) vg.Point { return vg.Point{X: right.X(d / rightPeak), Y: y(v)} })
}
