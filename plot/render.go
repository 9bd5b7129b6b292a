package plot

import (
	"bytes"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

const (
	dotsPerInch           = 144
	border      vg.Length = 8
	marginSize  vg.Length = 44
	marginGap   vg.Length = 4
)

// Save writes the figure to a file whose name ends in .png or .svg. A figure that
// cannot be drawn leaves the file alone.
func (f *Figure) Save(path string) error {
	var b bytes.Buffer
	if err := f.Encode(&b, strings.TrimPrefix(filepath.Ext(path), ".")); err != nil {
		return err
	}
	return os.WriteFile(path, b.Bytes(), 0o666)
}

// Encode writes the figure in a format, "png" or "svg".
func (f *Figure) Encode(w io.Writer, format string) error {
	if f.err != nil {
		return f.err
	}
	if !(min(f.Width, f.Height) >= 2*vg.Inch && max(f.Width, f.Height) <= 50*vg.Inch) {
		return badArgument("the figure is %.3g by %.3g inches: each side must be from 2 to 50", f.Width/vg.Inch, f.Height/vg.Inch)
	}
	var canvas vg.CanvasWriterTo
	switch strings.ToLower(format) {
	case "png":
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(f.Width, f.Height), vgimg.UseDPI(dotsPerInch))}
	case "svg":
		canvas = vgsvg.New(f.Width, f.Height)
	default:
		return badArgument("the format is %q: it must be png or svg", format)
	}
	f.draw(draw.New(canvas))
	_, err := canvas.WriteTo(w)
	return err
}

func (f *Figure) draw(c draw.Canvas) {
	p := *f.Plot // Drawing changes the limits of the axes.
	if p.BackgroundColor != nil {
		c.SetColor(p.BackgroundColor)
		c.Fill(c.Path())
	}
	p.BackgroundColor = nil
	c = f.drawLegend(draw.Crop(c, border, -border, border, -border))
	if f.top != nil {
		c = draw.Crop(c, 0, -marginSize-marginGap, 0, 0)
		if p.Title.Text == "" {
			c.Max.Y -= marginSize + marginGap
		}
		p.Title.Padding += marginSize + marginGap
	}
	p.X.Min, p.X.Max = widen(p.X.Min, p.X.Max)
	p.Y.Min, p.Y.Max = widen(p.Y.Min, p.Y.Max)
	if f.EqualScales {
		equalise(&p, p.DataCanvas(c).Size())
	}
	p.Draw(c)
	if f.top != nil {
		f.drawMargins(&p, p.DataCanvas(c))
	}
}

// widen returns limits that are far enough apart to be divided into bins or ticks.
func widen(lo, hi float64) (float64, float64) {
	if math.IsInf(lo, 0) || math.IsInf(hi, 0) {
		return 0, 1
	}
	size := max(math.Abs(lo), math.Abs(hi))
	switch {
	case size < 1e-280:
		return -0.5, 0.5
	case math.Abs(hi-lo) < 1e-12*size:
		return lo - size/100, hi + size/100
	}
	return lo, hi
}

func equalise(p *gonum.Plot, size vg.Point) {
	unit := max((p.X.Max-p.X.Min)/float64(size.X), (p.Y.Max-p.Y.Min)/float64(size.Y))
	stretch := func(a *gonum.Axis, length vg.Length) {
		centre, half := (a.Min+a.Max)/2, unit*float64(length)/2
		a.Min, a.Max = centre-half, centre+half
	}
	stretch(&p.X, size.X)
	stretch(&p.Y, size.Y)
}
