package physics

import (
	"gonum.org/v1/gonum/floats"

	"github.com/mote/mote/vec"
)

// tableau is an explicit Runge-Kutta method:
//
//	kᵢ = f(t + cᵢ h, y + h Σ aᵢⱼ kⱼ),  next = y + h Σ bᵢ kᵢ
type tableau struct {
	a    [][]float64
	b, c []float64
	// e, if there is one, gives the error h Σ eᵢ kᵢ, of order errorOrder. Both e and
	// dense then have one more stage: the slope at the end of the step.
	e          []float64
	errorOrder float64
	// dense[i] holds the coefficients of θ², θ³ and so on in the weight of kᵢ at a
	// fraction θ of the step. That of θ follows, since the weight ends at bᵢ.
	dense [][]float64
}

func (m tableau) scheme() scheme {
	return scheme{step: m.step, errorOrder: m.errorOrder, bends: len(m.dense[0]), endSlope: m.e != nil}
}

func (m tableau) step(f rateFunc, t, h vec.Value, y, slope []vec.Value) trial {
	k := [][]vec.Value{slope}
	for i := 1; i < len(m.b); i++ {
		k = append(k, f(t.Add(h.Scale(m.c[i])), addScaled(y, h, combine(m.a[i], k))))
	}
	next := trial{y: addScaled(y, h, combine(m.b, k))}
	if m.e != nil {
		next.slope = f(t.Add(h), next.y)
		k = append(k, next.slope)
		next.err = scaled(h, combine(m.e, k))
	}
	for power := range m.dense[0] {
		weights := make([]float64, len(k))
		for i := range weights {
			weights[i] = -floats.Sum(m.dense[i][power:])
		}
		next.bends = append(next.bends, scaled(h, combine(weights, k)))
	}
	return next
}

var euler = tableau{a: [][]float64{{}}, b: []float64{1}, c: []float64{0}, dense: [][]float64{{}}}

var rk4 = tableau{
	a:     [][]float64{{}, {0.5}, {0, 0.5}, {0, 0, 1}},
	b:     []float64{1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6},
	c:     []float64{0, 0.5, 0.5, 1},
	dense: [][]float64{{-1.5, 2.0 / 3}, {1, -2.0 / 3}, {1, -2.0 / 3}, {-0.5, 2.0 / 3}},
}

var tsit5 = tableau{
	a: [][]float64{
		{},
		{0.161},
		{-0.008480655492356989, 0.335480655492357},
		{2.8971530571054935, -6.359448489975075, 4.3622954328695815},
		{5.325864828439257, -11.748883564062828, 7.4955393428898365, -0.09249506636175525},
		{5.86145544294642, -12.92096931784711, 8.159367898576159, -0.071584973281401, -0.028269050394068383},
	},
	b: []float64{0.09646076681806523, 0.01, 0.4798896504144996, 1.379008574103742, -3.290069515436081, 2.324710524099774},
	c: []float64{0, 0.161, 0.327, 0.9, 0.9800255409045097, 1},
	e: []float64{
		-0.001780011052225777, -0.0008164344596567469, 0.007880878010261995, -0.1447110071732629,
		0.5823571654525552, -0.45808210592918697, 1.0 / 66,
	},
	errorOrder: 5,
	dense: [][]float64{
		{-2.763706197274826, 2.9132554618219126, -1.0530884977290216},
		{0.1317, -0.2234, 0.1017},
		{3.9302962368947516, -5.941033872131505, 2.490627285651253},
		{-12.411077166933676, 30.33818863028232, -16.548102889244902},
		{37.50931341651104, -88.1789048947664, 47.37952196281928},
		{-27.896526289197286, 65.09189467479366, -34.87065786149661},
		{1.5, -4, 2.5},
	},
}
