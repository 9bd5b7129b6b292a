package physics

import (
	"slices"

	"github.com/mote/mote/vec"
)

// rosenbrock is a stiffly accurate, linearly implicit method. With J = ∂f/∂y,
//
//	(I - γ h J) uᵢ = γ (h f(t + cᵢ h, y + Σ aᵢⱼ uⱼ) + dᵢ h² ∂f/∂t + Σ gᵢⱼ uⱼ)
//
// The step ends at the last stage's state plus its u, which is also the error.
type rosenbrock struct {
	gamma       float64
	a, g, bends [][]float64
	c, d        []float64
}

func (m rosenbrock) step(f rateFunc, t, h vec.Value, y, _ []vec.Value) trial {
	n := len(y)
	slope, jacobian := vec.Jacobian(func(x []vec.Value) []vec.Value { return f(x[n], x[:n]) }, append(failUnlessFinite(y), t))
	matrix, drift := make([][]vec.Value, n), make([]vec.Value, n)
	for i, row := range jacobian {
		matrix[i], drift[i] = scaled(h.Scale(-m.gamma), row[:n]), row[n]
		matrix[i][i] = matrix[i][i].Shift(1)
	}
	lu := vec.NewLU(matrix)

	var u [][]vec.Value
	stage := y
	for i := range m.c {
		right := make([]vec.Value, n)
		if i > 0 {
			stage, right = add(y, combine(m.a[i], u)), combine(m.g[i], u)
			slope = f(t.Add(h.Scale(m.c[i])), stage)
		}
		right = addScaled(right, h, add(slope, scaled(h.Scale(m.d[i]), drift)))
		u = append(u, lu.Solve(scaled(vec.Of(m.gamma), right)))
	}
	last := u[len(u)-1]
	next := trial{y: add(stage, last), err: last}
	for _, weights := range m.bends {
		next.bends = append(next.bends, combine(weights, u))
	}

	// A stiff component is right at the end of a step of any length, but not within it.
	// There, the same matrix turns the defect in the equation into the error.
	const theta = 0.35 // off centre, where an odd error would vanish
	inside, tangent := vec.Jacobian(func(x []vec.Value) []vec.Value { return interpolate(y, next.y, next.bends, x[0]) }, vec.Vector(theta))
	defect := addScaled(slices.Concat(tangent...), h.Neg(), f(t.Add(h.Scale(theta)), inside))
	next.denseErr = lu.Solve(scaled(vec.Of(m.gamma), defect))
	return next
}

var rodas4 = rosenbrock{
	gamma: 0.25,
	a: [][]float64{
		{},
		{1.544},
		{0.9466785280815826, 0.2557011698983284},
		{3.314825187068521, 2.896124015972201, 0.9986419139977817},
		{1.221224509226641, 6.019134481288629, 12.53708332932087, -0.687886036105895},
		{1.221224509226641, 6.019134481288629, 12.53708332932087, -0.687886036105895, 1},
	},
	g: [][]float64{
		{},
		{-5.6688},
		{-2.430093356833875, -0.2063599157091915},
		{-0.1073529058151375, -9.594562251023355, -20.47028614809616},
		{7.496443313967647, -10.24680431464352, -33.99990352819905, 11.7089089320616},
		{8.083246795921522, -7.981132988064893, -31.52159432874371, 16.31930543123136, -6.058818238834054},
	},
	c: []float64{0, 0.386, 0.21, 0.63, 1, 1},
	d: []float64{0.25, -0.1043, 0.1035, -0.0362, 0, 0},
	bends: [][]float64{
		{10.12623508344586, -7.487995877610167, -34.80091861555747, -7.992771707568823, 1.025137723295662},
		{-0.6762803392801253, 6.087714651680015, 16.43084320892478, 24.76722511418386, -6.594389125716872},
	},
}
