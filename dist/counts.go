package dist

import "github.com/mote/mote/vec"

// searchBelow is the mean up to which a count is drawn by [searchCount], and from
// which by [rejectCount]. It is the least mean for which the hats hold.
const searchBelow = 10

// drawCount returns a draw by whichever method suits the mean.
func drawCount(mean vec.Value, search, rejection func(mean vec.Value) vec.Value) vec.Value {
	return when(vec.GreaterEqual(mean, searchBelow), mean, rejection, when(vec.Less(mean, searchBelow), mean, search, mean))
}

// searchCount inverts a distribution function by summing masses from that of zero.
// ratio(k) is the mass of k + 1 over that of k.
func searchCount(r *vec.Rand, first vec.Value, ratio func(k vec.Value) vec.Value) vec.Value {
	const (
		unroll, limit = 4, 100
		// Rounding can leave the sum of all masses short of the uniform draw. This is
		// less than any first mass, so only the upper tail stops the search.
		negligible = 1e-25
	)
	going := func(v []vec.Value) vec.Bool { return vec.Greater(v[0], 0).And(vec.Greater(v[1], negligible)) }
	return vec.While(limit, []vec.Value{r.Uniform().Sub(first), first, {}}, going, func(i vec.Value, v []vec.Value) []vec.Value {
		left, mass, k := v[0], v[1], v[2]
		for j := range unroll {
			k = k.Add(vec.Greater(left, 0).Indicator())
			mass = mass.Mul(ratio(i.Scale(unroll).Shift(float64(j))))
			left = left.Sub(mass)
		}
		return []vec.Value{left, mass, k}
	})[2]
}

// hat is the bound on a mass function in Hörmann's transformed rejection. In its
// middle, the masses reach at least the fraction squeeze of it.
type hat struct{ a, b, centre, height, squeeze vec.Value }

// rejectCount returns a count from 0 to most, whose mass need not be normalised but
// lies under h.
func rejectCount(r *vec.Rand, h hat, most vec.Value, mass func(k vec.Value) saddle) vec.Value {
	const middle = 0.43
	return reject(func() ([]vec.Value, vec.Bool) {
		u, v := r.Uniform().Shift(-0.5), r.Uniform()
		w := vec.Div(1, vec.Sub(0.5, vec.Abs(u)))
		k := vec.Floor(h.a.Scale(2).Mul(w).Add(h.b).Mul(u).Add(h.centre))
		level := v.Mul(h.height).Div(h.a.Mul(w.Square()).Add(h.b))
		return []vec.Value{k, level}, vec.Greater(vec.Abs(u), middle).Or(vec.Greater(v, h.squeeze))
	}, func(x []vec.Value) vec.Bool {
		k, level := x[0], x[1]
		return vec.Less(k, 0).Or(vec.Greater(k, most)).Or(vec.Greater(level, mass(k).value()))
	})[0]
}
