package vec

import "github.com/mote/mote/internal/maths"

// Sum returns the sum of xs, from left to right.
func Sum(xs ...Value) Value {
	if len(xs) == 0 {
		return Value{}
	}
	sum := xs[0]
	for _, x := range xs[1:] {
		sum = sum.Add(x)
	}
	return sum
}

// Dot returns the inner product of x and y, which must have one length.
func Dot[X, Y Operand](x []X, y []Y) Value {
	if len(x) != len(y) {
		return invalidf(1, "Dot: the lengths are %d and %d", len(x), len(y))[0]
	}
	terms := make([]Value, len(x))
	for i := range x {
		terms[i] = Mul(x[i], y[i])
	}
	return Sum(terms...)
}

// Norm returns the Euclidean length of x. Unlike [Hypot], it overflows or underflows
// where the squares do. Its derivative at the origin is 0.
func Norm(x []Value) Value { return wrap(maths.Length(Dot(x, x).node())) }

// Distance returns the Euclidean distance between x and y; see [Norm].
func Distance[X, Y Operand](x []X, y []Y) Value {
	if len(x) != len(y) {
		return invalidf(1, "Distance: the lengths are %d and %d", len(x), len(y))[0]
	}
	d := make([]Value, len(x))
	for i := range x {
		d[i] = Sub(x[i], y[i])
	}
	return Norm(d)
}

// Cholesky returns the lower triangle L for which L times its transpose is a; row
// i has i+1 elements. It is invalid unless a is symmetric and positive definite.
func Cholesky[X Operand](a [][]X) [][]Value {
	l, symmetric, definite := cholesky(a)
	valid := Require(definite, Require(symmetric, 0, "a matrix is not symmetric"), "a matrix is not positive definite")
	for _, row := range l {
		for j := range row {
			row[j] = row[j].After(valid)
		}
	}
	return l
}

// TryCholesky is [Cholesky] for a square matrix that may well have no factor. It reports
// where there is one; elsewhere l is arbitrary, but not invalid.
func TryCholesky[X Operand](a [][]X) (l [][]Value, ok Bool) {
	l, symmetric, definite := cholesky(a)
	return l, symmetric.And(definite)
}

func cholesky[X Operand](a [][]X) (l [][]Value, symmetric, definite Bool) {
	const asymmetry = 1e-8 // above the rounding of a computed covariance
	l, symmetric, definite = make([][]Value, len(a)), True(), True()
	if !hasShape(a, len(a), len(a)) {
		for i := range l {
			l[i] = invalidf(i+1, "a matrix of %d rows is not square", len(a))
		}
		return l, symmetric, definite
	}
	scales := make([]Value, len(a)) // roots, so that their products cannot overflow
	for i, row := range a {
		scales[i] = Sqrt(Abs(row[i]))
		l[i] = SolveLower(l[:i], row[:i])
		for j := range i {
			gap := Abs(Sub(row[j], a[j][i]))
			symmetric = symmetric.And(LessEqual(gap, scales[i].Scale(asymmetry).Mul(scales[j])))
		}
		pivot := Sub(row[i], Dot(l[i], l[i]))
		definite = definite.And(Greater(pivot, 0)).And(IsFinite(pivot))
		l[i] = append(l[i], Sqrt(pivot))
	}
	return l, symmetric, definite
}

// SolveLower returns the x for which l times x is b. It reads only the lower
// triangle of l.
func SolveLower[X Operand](l [][]Value, b []X) []Value {
	x := make([]Value, 0, len(b)+1)
	for i := range b {
		if len(l) != len(b) || len(l[i]) <= i {
			return invalidf(len(b), "SolveLower: the matrix does not fit a vector of length %d", len(b))
		}
		rest := Of(b[i])
		for j := range i {
			rest = rest.Sub(l[i][j].Mul(x[j]))
		}
		x = append(x, rest.Mul(Div(1, l[i][i])))
	}
	return x
}
