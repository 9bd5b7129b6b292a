package plot

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
	"gonum.org/v1/plot/vg"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// weighted returns marginals whose values are uniform: only the weights make x normal
// about 1, and y about -2, each with unit variance. The third is f(x).
func weighted(t testing.TB, n int, f func(x vec.Value) vec.Value) (x, y, fx mote.Marginal) {
	r := must(mote.Run(t.Context(), func(m *mote.Model) {
		x, y := m.Sample("x", dist.Uniform(-5, 7)), m.Sample("y", dist.Uniform(-8, 4))
		m.Deterministic("f", f(x))
		m.Observe("seen x", dist.Normal(x, 1), 1)
		m.Observe("seen y", dist.Normal(y, 1), -2)
	}, mote.Particles(n), mote.RescueBudget(0)))
	return must(r.Marginal("x")), must(r.Marginal("y")), must(r.Marginal("f"))
}

func constant(c float64) func(vec.Value) vec.Value {
	return func(vec.Value) vec.Value { return vec.Of(c) }
}

func picture(t *testing.T, f *Figure) image.Image {
	t.Helper()
	var b bytes.Buffer
	if err := f.Encode(&b, "png"); err != nil {
		t.Fatal(err)
	}
	return must(png.Decode(&b))
}

// extent returns the box round the pixels that have a colour.
func extent(m image.Image, want color.NRGBA) (box image.Rectangle) {
	near := func(a uint32, b uint8) bool { return math.Abs(float64(a>>8)-float64(b)) <= 2 }
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			if r, g, b, _ := m.At(x, y).RGBA(); near(r, want.R) && near(g, want.G) && near(b, want.B) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

var (
	blue       = color.NRGBA{0x00, 0x72, 0xb2, 0xff}
	vermilion  = color.NRGBA{0xd5, 0x5e, 0x00, 0xff}
	barsOfBlue = tint(blue, 0.65)
)

func TestDensityIsWeighted(t *testing.T) {
	x, _, _ := weighted(t, 200_000, constant(0))
	s := must(newSample(x))
	b, exact := s.bins(20), distuv.Normal{Mu: 1, Sigma: 1}
	for i, got := range s.density(b) {
		mass := exact.CDF(b.edge(i+1)) - exact.CDF(b.edge(i))
		// No weight is more than twice the mean that the effective size implies.
		if se := math.Sqrt(2 * mass / s.ess()); math.Abs(got*b.width()-mass) > 4*se {
			t.Errorf("bin %d holds %v, want %v", i, got*b.width(), mass)
		}
	}
	if b.lo < -3 || b.lo > -2.2 || b.hi < 4.2 || b.hi > 5 {
		t.Errorf("the bins run from %v to %v, want about 3.6 either side of 1", b.lo, b.hi)
	}
}

func TestWholeNumbersAreCentred(t *testing.T) {
	_, _, k := weighted(t, 10_000, func(x vec.Value) vec.Value { return vec.Clamp(vec.Round(x), 0, 2) })
	if got := must(newSample(k)).bins(50); got != (bins{-0.5, 2.5, 3}) {
		t.Errorf("got %+v", got)
	}
}

func TestMarkLiesAtThePeak(t *testing.T) {
	x, _, _ := weighted(t, 200_000, constant(0))
	f := New("", "", "")
	f.Histogram("", x)
	f.Marks("", 1)
	m := picture(t, f)
	bars, mark := extent(m, barsOfBlue), extent(m, vermilion)
	if middle := (bars.Min.X + bars.Max.X) / 2; bars.Dx() < 500 || mark.Dy() < 400 || max(mark.Max.X-middle, middle-mark.Min.X) > bars.Dx()/30 {
		t.Errorf("the bars cover %v, and the mark %v", bars, mark)
	}
}

// The densest region that holds p of a standard bivariate normal has area -2π log(1-p).
func TestJointRegions(t *testing.T) {
	x, y, _ := weighted(t, 500_000, constant(0))
	g := newGrid(must(newSample(x)), must(newSample(y)), 40)
	for _, p := range []float64{0.5, 0.9, 0.99} {
		least := g.threshold(p)
		area := float64(floats.Count(func(w float64) bool { return w >= least }, g.weight)) * g.x.width() * g.y.width()
		if want := -2 * math.Pi * math.Log(1-p); math.Abs(area/want-1) > 0.03 {
			t.Errorf("the region of %v has area %v, want %v", p, area, want)
		}
	}
}

func TestJointIsDrawnInPlace(t *testing.T) {
	x, _, falling := weighted(t, 100_000, func(x vec.Value) vec.Value { return vec.Exp(x.Neg()) })
	f := New("", "", "")
	f.Joint(x, falling)
	f.Points("", []float64{1}, []float64{math.Exp(-1)})
	f.legend = nil
	m := picture(t, f)
	core, point, margins := extent(m, blue), extent(m, vermilion), extent(m, barsOfBlue)
	if !point.Overlaps(core) || core.Dy() > 100 || core.Min.Y < 300 {
		t.Errorf("the densest half covers %v, and the median %v", core, point)
	}
	if margins.Min.Y > 20 || margins.Max.X < m.Bounds().Dx()-20 {
		t.Errorf("the margins cover %v of %v", margins, m.Bounds())
	}
}

func TestBandFollowsTheSteps(t *testing.T) {
	x, y, _ := weighted(t, 200_000, constant(0))
	curves := must(quantileCurves([]float64{10, 20}, []mote.Marginal{x, y}, 0.05, 0.5))
	const se = 0.016 // Of the 5% quantile, with 17,000 effective particles.
	for k, want := range [][]float64{{10, 1 - 1.6449, 20, -2 - 1.6449}, {10, 1, 20, -2}} {
		if c := curves[k]; floats.Distance([]float64{c[0].X, c[0].Y, c[1].X, c[1].Y}, want, math.Inf(1)) > 4*se {
			t.Errorf("curve %d is %v, want %v", k, c, want)
		}
	}
	f := New("", "", "")
	f.Band("", nil, []mote.Marginal{x, y})
	if p := f.Plot; p.X.Min != 0 || p.X.Max != 1 || math.Abs(p.Y.Max-2.6449) > 4*se || math.Abs(p.Y.Min+3.6449) > 4*se {
		t.Errorf("the band spans %v to %v, and %v to %v", p.X.Min, p.X.Max, p.Y.Min, p.Y.Max)
	}
}

func TestEqualScalesKeepASquare(t *testing.T) {
	f := New("", "", "")
	f.Paths("", mat.NewDense(1, 5, []float64{0, 1, 1, 0, 0}), mat.NewDense(2, 5, []float64{0, 0, 0.5, 0.5, 0, 0.5, 0.5, 1, 1, 0.5}))
	f.EqualScales = true
	if box := extent(picture(t, f), blue); box.Dy() < 400 || math.Abs(float64(box.Dx()-box.Dy())) > 15 {
		t.Errorf("the unit square covers %v", box)
	}
}

func TestMissingPointsLeaveGaps(t *testing.T) {
	runs := must(runsOf([]float64{0, 1, 2, 3, math.NaN()}, []float64{5, 6, math.NaN(), 8, 9}))
	if len(runs) != 2 || len(runs[0]) != 2 || len(runs[1]) != 1 || runs[1][0].Y != 8 {
		t.Errorf("got %v", runs)
	}
}

func TestTicks(t *testing.T) {
	for limits, want := range map[[2]float64]string{
		{-0.3, 1.1}:        "-0.2 0.0 0.2 0.4 0.6 0.8 1.0",
		{1871, 1970}:       "1880 1900 1920 1940 1960",
		{1e-9, 4.2e-8}:     "5e-09 1e-08 1.5e-08 2e-08 2.5e-08 3e-08 3.5e-08 4e-08",
		{1e6, 1e6 + 0.025}: "1000000.000 1000000.005 1000000.010 1000000.015 1000000.020 1000000.025",
	} {
		var labels []string
		for _, tick := range (roundTicks{}).Ticks(limits[0], limits[1]) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v: got %s, want %s", limits, got, want)
		}
	}
}

func TestSaveByExtension(t *testing.T) {
	x, _, _ := weighted(t, 1000, constant(0))
	f, folder := New("A title", "", ""), t.TempDir()
	f.Histogram("a <posterior>", x)
	f.Width = 3 * vg.Inch
	for name, texts := range map[string][]string{"a.PNG": {"\x89PNG"}, "a.svg": {"<svg", ">A title<", ">x<", ">density<", ">a &lt;posterior&gt;<"}} {
		if err := f.Save(filepath.Join(folder, name)); err != nil {
			t.Fatal(err)
		}
		file := string(must(os.ReadFile(filepath.Join(folder, name))))
		if i := slices.IndexFunc(texts, func(text string) bool { return !strings.Contains(file, text) }); i >= 0 {
			t.Errorf("%s lacks %q", name, texts[i])
		}
	}
	if err := f.Save(filepath.Join(folder, "a.gif")); !errors.Is(err, ErrArgument) || len(must(os.ReadDir(folder))) != 2 {
		t.Errorf("a GIF gave %v, or left a file", err)
	}
}

func TestDegenerateSamplesAreDrawn(t *testing.T) {
	for name, f := range map[string]func(vec.Value) vec.Value{
		"zero":       constant(0),
		"one value":  constant(0.3),
		"huge":       constant(-1e200),
		"tiny":       func(x vec.Value) vec.Value { return x.Scale(1e-310) },
		"one ulp":    func(x vec.Value) vec.Value { return x.Scale(1e-16).Shift(1.5) },
		"heavy tail": func(x vec.Value) vec.Value { return vec.Div(1, x) },
	} {
		_, _, m := weighted(t, 1000, f)
		histogram, joint, band := New("", "", ""), New("", "", ""), New("", "", "")
		histogram.Histogram("", m)
		joint.Joint(m, m)
		joint.legend = nil
		band.Band("", nil, []mote.Marginal{m})
		if extent(picture(t, histogram), barsOfBlue).Empty() || extent(picture(t, joint), blue).Empty() || extent(picture(t, band), blue).Empty() {
			t.Errorf("%s: a figure is blank", name)
		}
	}
}

func TestParticlesWithNoWeightAreIgnored(t *testing.T) {
	r := must(mote.Run(t.Context(), func(m *mote.Model) {
		m.Factor("positive", vec.Where(vec.Greater(m.Sample("x", dist.Uniform(-1, 1)), 0), 0, math.Inf(-1)))
	}))
	if s := must(newSample(must(r.Marginal("x")))); s.lo < 0 || s.hi < 0.99 {
		t.Errorf("the range is from %v to %v", s.lo, s.hi)
	}
}

func TestMistakesAreErrors(t *testing.T) {
	x, y, infinite := weighted(t, 1000, constant(math.Inf(1)))
	other, _, _ := weighted(t, 999, constant(0))
	row := mat.NewDense(1, 2, []float64{0, math.Inf(1)})
	for want, add := range map[string]func(*Figure){
		"histogram: the marginal is empty": func(f *Figure) { f.Histogram("", mote.Marginal{}) },
		`"f" is +Inf`:                      func(f *Figure) { f.Histogram("", infinite) },
		"mark 1 is NaN":                    func(f *Figure) { f.Marks("", 0, math.NaN()) },
		"different weights":                func(f *Figure) { f.Joint(x, other) },
		"has one already":                  func(f *Figure) { f.Joint(x, y); f.Joint(x, y) },
		"a matrix is nil":                  func(f *Figure) { f.Paths("", row, (*mat.Dense)(nil)) },
		"y is 1 by 3":                      func(f *Figure) { f.Paths("", row, mat.NewDense(1, 3, nil)) },
		"path 0: point 1 is (+Inf, +Inf)":  func(f *Figure) { f.Paths("", row, row) },
		"x has 1 values and y has 0":       func(f *Figure) { f.Points("", []float64{1}, nil) },
		"there are 0 steps":                func(f *Figure) { f.Band("", nil, nil) },
		"band: the marginal is empty":      func(f *Figure) { f.Band("", nil, make([]mote.Marginal, 2)) },
		`step 1 of "f"`:                    func(f *Figure) { f.Band("", nil, []mote.Marginal{x, infinite}) },
		"0 by 4 inches":                    func(f *Figure) { f.Width = 0 },
	} {
		f := New("", "", "")
		add(f)
		if err := f.Encode(io.Discard, "svg"); !errors.Is(err, ErrArgument) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkJointOfAMillion(b *testing.B) {
	x, y, _ := weighted(b, 1_000_000, constant(0))
	for b.Loop() {
		f := New("", "", "")
		f.Joint(x, y)
		if err := f.Encode(io.Discard, "png"); err != nil {
			b.Fatal(err)
		}
	}
}
