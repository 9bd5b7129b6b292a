package plot

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/mote/mote"
)

// tail is the weight on each side that may be left out, so that a few far particles
// do not squeeze the rest into one bin.
const tail = 0.0005

var errNoMarginal = errors.New("the marginal is empty")

// sample is a marginal's particles, and the range that is worth drawing.
type sample struct {
	x, w   []float64
	lo, hi float64
	whole  bool // Every value that has weight is a whole number.
}

func newSample(m mote.Marginal) (sample, error) {
	if m == (mote.Marginal{}) {
		return sample{}, errNoMarginal
	}
	s := sample{x: m.Values().RawVector().Data, w: m.Weights().RawVector().Data, lo: math.Inf(1), hi: math.Inf(-1), whole: true}
	for i, x := range s.x {
		if s.w[i] == 0 {
			continue
		}
		if !drawable(x) {
			return sample{}, fmt.Errorf("%q is %v in particle %d", m.Name(), x, i)
		}
		s.lo, s.hi, s.whole = min(s.lo, x), max(s.hi, x), s.whole && x == math.Trunc(x)
	}
	q, err := m.Quantiles(tail, 1-tail)
	if err != nil {
		return sample{}, err
	}
	slack := (q[1] - q[0]) / 20
	s.lo, s.hi = max(s.lo, q[0]-slack), min(s.hi, q[1]+slack)
	return s, nil
}

func (s sample) ess() float64 { return 1 / floats.Dot(s.w, s.w) }

// bins divides a range into n equal parts.
type bins struct {
	lo, hi float64
	n      int
}

// bins returns about n bins. Whole numbers get edges half-way between them, since
// bins that held unequal counts of them would show false peaks.
func (s sample) bins(n int) bins {
	if s.whole && max(-s.lo, s.hi) < 1e11 {
		lo, count := math.Ceil(s.lo), math.Floor(s.hi)-math.Ceil(s.lo)+1
		width := math.Ceil(count / float64(n))
		n = int(math.Ceil(count / width))
		return bins{lo - 0.5, lo - 0.5 + width*float64(n), n}
	}
	lo, hi := widen(s.lo, s.hi)
	if lo != s.lo {
		n = 1
	}
	return bins{lo, hi, n}
}

func (b bins) width() float64 { return (b.hi - b.lo) / float64(b.n) }

func (b bins) edge(i int) float64 { return b.lo + float64(i)*b.width() }

// find returns the bin of x, if it has one.
func (b bins) find(x float64) (int, bool) {
	if !(x >= b.lo && x <= b.hi) {
		return 0, false
	}
	return min(int((x-b.lo)/b.width()), b.n-1), true
}

func (s sample) density(b bins) []float64 {
	density := make([]float64, b.n)
	for i, x := range s.x {
		if k, ok := b.find(x); ok {
			density[k] += s.w[i]
		}
	}
	floats.Scale(1/b.width(), density)
	return density
}
