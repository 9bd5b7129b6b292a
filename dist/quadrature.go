package dist

import "github.com/mote/mote/vec"

// legendre holds the positive half of the 32-point Gauss-Legendre rule on [-1, 1].
var legendre = struct{ nodes, weights []float64 }{
	[]float64{
		0.04830766568773832, 0.1444719615827965, 0.23928736225213706, 0.33186860228212767,
		0.42135127613063533, 0.5068999089322294, 0.5877157572407623, 0.6630442669302152,
		0.7321821187402897, 0.7944837959679424, 0.84936761373257, 0.8963211557660521,
		0.9349060759377397, 0.9647622555875064, 0.9856115115452684, 0.9972638618494816,
	},
	[]float64{
		0.0965400885147278, 0.09563872007927486, 0.09384439908080457, 0.09117387869576389,
		0.08765209300440381, 0.08331192422694675, 0.07819389578707031, 0.0723457941088485,
		0.06582222277636185, 0.058684093478535544, 0.050998059262376175, 0.04283589802222668,
		0.03427386291302143, 0.02539206530926206, 0.01627439473090567, 0.007018610009470096,
	},
}

// logIntegral returns the log of the area under exp(logF) between 0 and length, which
// may be negative. The function must be smooth, and fall by no more than about e¹⁰⁰.
func logIntegral(length vec.Value, logF func(vec.Value) vec.Value) vec.Value {
	n, half := 2*len(legendre.nodes), length.Scale(0.5)
	going := func(v []vec.Value) vec.Bool { return vec.Less(v[0], n) }
	// A state that depends on the length keeps the loop within any [when] around it.
	area := iterate(n, []vec.Value{{}, {}, half}, going, func(i vec.Value, v []vec.Value) []vec.Value {
		pair := vec.Floor(i.Scale(0.5))
		node := element(legendre.nodes, pair).Mul(vec.Where(isWhole(i.Scale(0.5)), 1, -1))
		height := vec.Exp(logF(half.Mul(node.Shift(1))))
		return []vec.Value{i.Shift(1), v[1].Add(element(legendre.weights, pair).Mul(height)), half}
	})[1]
	return vec.Log(area.Mul(vec.Abs(half)))
}

// element returns data[i], as a constant if i is one. The index must be in range.
func element(data []float64, i vec.Value) vec.Value {
	if k, known := i.Constant(); known {
		return vec.Of(data[int(k)])
	}
	return vec.NewArray(data).At(i)
}
