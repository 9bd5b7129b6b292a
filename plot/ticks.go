package plot

import (
	"math"
	"strconv"

	gonum "gonum.org/v1/plot"
)

// roundTicks labels the multiples of 1, 2 or 5 times a power of ten. The default of
// gonum gives only about three labels, to six digits at most.
type roundTicks struct{}

func (roundTicks) Ticks(lo, hi float64) []gonum.Tick {
	const most = 9
	if !(hi > lo) {
		return nil
	}
	exponent := int(math.Floor(math.Log10((hi - lo) / most)))
	step := math.Pow10(exponent + 1)
	decimals := -exponent - 1
	for _, multiple := range []float64{5, 2, 1} {
		if s := multiple * math.Pow10(exponent); hi-lo <= most*s {
			step, decimals = s, -exponent
		}
	}
	size := max(math.Abs(lo), math.Abs(hi))
	var ticks []gonum.Tick
	for i := range most + 1 {
		x := (math.Ceil(lo/step) + float64(i)) * step
		if !(x <= hi) {
			break
		}
		label := strconv.FormatFloat(x, 'f', max(decimals, 0), 64)
		if size >= 1e7 || size < 1e-4 {
			label = strconv.FormatFloat(x, 'g', 14, 64)
		}
		ticks = append(ticks, gonum.Tick{Value: x, Label: label})
	}
	return ticks
}
