package plot

import (
	"image/color"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

type entry struct {
	label string
	key   gonum.Thumbnailer
}

func (f *Figure) explain(label string, key gonum.Thumbnailer) {
	if label != "" {
		f.legend = append(f.legend, entry{label, key})
	}
}

// drawLegend draws centred rows of entries at the foot of c, where they can hide no
// data, and returns what is left of c.
func (f *Figure) drawLegend(c draw.Canvas) draw.Canvas {
	const keyWidth, keyGap, entryGap, rowHeight vg.Length = 16, 4, 14, 14
	style := f.Plot.Legend.TextStyle
	style.YAlign = draw.YCenter
	width := func(e entry) vg.Length { return keyWidth + keyGap + style.Width(e.label) + entryGap }

	var rows [][]entry
	var widths []vg.Length
	for _, e := range f.legend {
		if len(rows) == 0 || widths[len(rows)-1]+width(e) > c.Size().X {
			rows, widths = append(rows, nil), append(widths, -entryGap)
		}
		last := len(rows) - 1
		rows[last], widths[last] = append(rows[last], e), widths[last]+width(e)
	}
	for i, row := range rows {
		at := vg.Point{X: c.Center().X - widths[i]/2, Y: c.Min.Y + rowHeight*vg.Length(len(rows)-1-i)}
		for _, e := range row {
			box := vg.Rectangle{Min: at, Max: at.Add(vg.Point{X: keyWidth, Y: 8})}
			e.key.Thumbnail(&draw.Canvas{Canvas: c.Canvas, Rectangle: box})
			c.FillText(style, at.Add(vg.Point{X: keyWidth + keyGap, Y: 5}), e.label)
			at.X += width(e)
		}
	}
	return draw.Crop(c, 0, 0, rowHeight*vg.Length(len(rows))+4, 0)
}

// swatch is the key of a filled area.
type swatch struct{ color.Color }

func (s swatch) Thumbnail(c *draw.Canvas) {
	c.SetColor(s.Color)
	c.Fill(c.Path())
}

// stroke is the key of a line.
type stroke draw.LineStyle

func (s stroke) Thumbnail(c *draw.Canvas) {
	c.StrokeLine2(draw.LineStyle(s), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
}
