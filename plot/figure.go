// Package plot draws weighted particles, on gonum/plot.
//
// Make a [Figure], add layers to it, and save it as PNG or SVG. Each layer takes the
// next colour of a palette that is safe for colour-blind readers, and its label, unless
// empty, goes in a legend below the axes.
package plot

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// ErrArgument is input that cannot be drawn, or a format that cannot be written.
var ErrArgument = errors.New("bad argument")

// Figure is a pair of axes with layers on them. A layer that cannot be drawn is not
// reported at once: the first such mistake becomes the error of [Figure.Save] or
// [Figure.Encode]. Make a Figure with [New].
type Figure struct {
	// Plot is the gonum plot underneath. Add plotters of your own to it, or set the
	// limits of its axes after the last layer.
	Plot *gonum.Plot
	// Width and Height are the size of the whole figure. A PNG has 144 pixels an inch.
	Width, Height vg.Length
	// EqualScales widens one axis so that a unit is as long on both, as on a map.
	EqualScales bool

	top, right *bars // The margins of a joint plot.
	legend     []entry
	colours    int
	err        error
}

// New returns an empty figure. An axis with no label takes the name of the first
// marginal that is drawn along it.
func New(title, xLabel, yLabel string) *Figure {
	p := gonum.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, xLabel, yLabel
	p.Title.TextStyle.Font, p.Title.Padding, p.Legend.TextStyle.Font = sans(12), 8, sans(9)
	for _, axis := range []*gonum.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(10), sans(9)
		axis.Label.Padding, axis.Tick.Length, axis.Tick.Marker = 4, 4, roundTicks{}
	}
	return &Figure{Plot: p, Width: 6 * vg.Inch, Height: 4 * vg.Inch}
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func badArgument(format string, args ...any) error {
	return fmt.Errorf("plot: %w: %w", ErrArgument, fmt.Errorf(format, args...))
}

// failed reports whether err is an error, and keeps the first.
func (f *Figure) failed(layer string, err error) bool {
	if err != nil && f.err == nil {
		f.err = badArgument("%s: %w", layer, err)
	}
	return err != nil
}

// nextColour goes through the palette of Okabe and Ito, without its faint yellow.
func (f *Figure) nextColour() color.NRGBA {
	palette := [...]color.NRGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x00, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff},
		{0xcc, 0x79, 0xa7, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff},
	}
	f.colours++
	return palette[(f.colours-1)%len(palette)]
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(math.Round(255 * min(opacity, 1)))
	return c
}

func labelIfBlank(axis *gonum.Axis, label string) {
	if axis.Label.Text == "" {
		axis.Label.Text = label
	}
}

// drawable reports whether x is small enough for the arithmetic of an axis.
func drawable(x float64) bool { return math.Abs(x) <= 1e300 }
