package dist

import (
	"math"

	"github.com/mote/mote/vec"
)

// StudentTDist is the distribution that [StudentT] returns.
type StudentTDist struct{ family[scaled[studentT]] }

// StudentT returns Student's t distribution with df degrees of freedom. The scale is
// not the standard deviation, which is scale·√(df/(df - 2)).
//
//	p(x) ∝ (1 + z²/df)^(-(df+1)/2),  z = (x - location)/scale.
func StudentT[D, L, S vec.Operand](df D, location L, scale S) StudentTDist {
	return StudentTDist{newScaled("StudentT", studentT{df: vec.Of(df)}, location, scale, positive(df, "StudentT: the degrees of freedom"))}
}

type studentT struct {
	onReals
	df vec.Value
}

// sample is Bailey's polar method, with the angle drawn directly so that nothing is rejected.
func (l studentT) sample(r *vec.Rand) vec.Value {
	// The radius is √(df·(exp(2h) - 1)), arranged to overflow as late as it can.
	h := atMost(over(exponentialDraw(r), l.df), 700)
	m := vec.Expm1(h)
	radius := vec.Sqrt(l.df.Mul(m)).Mul(vec.Sqrt(m.Shift(2)))
	return radius.Mul(vec.Cos(r.Uniform().Scale(math.Pi)))
}

func (l studentT) logProb(z vec.Value) vec.Value {
	return l.logHeight(one).Sub(l.df.Shift(1).Scale(0.5).Mul(log1pSquare(over(z, vec.Sqrt(l.df)))))
}

// logHeight returns the log density at the centre, in n dimensions.
func (l studentT) logHeight(n vec.Value) vec.Value {
	half := n.Scale(0.5)
	return logGammaRatio(l.df.Scale(0.5), half).Sub(half.Mul(vec.Log(l.df).Shift(logPi)))
}

func (l studentT) moments() (mean, variance vec.Value) {
	mean = vec.Where(vec.Greater(l.df, 1), 0, undefined)
	return mean, mean.Add(l.df.Div(atLeast(l.df.Shift(-2), 0)))
}

func (l studentT) tails(z vec.Value) split {
	const huge = 1e100 // from here on the tail is a power of z
	w := vec.Abs(z).Div(vec.Sqrt(l.df))
	square := atMost(w, huge).Square()
	x := vec.Div(1, square.Shift(1))
	logBoth := betaTails(x, square.Mul(x), l.df.Scale(0.5), vec.Of(0.5)).logBelow
	logBoth = logBoth.Sub(l.df.Mul(vec.Log(atLeast(vec.Div(w, huge), 1))))
	// The square of z has lost the slope at the centre.
	logTail := vec.Where(vec.Equal(z, 0), z.Mul(vec.Exp(l.logHeight(one))).Scale(2), logBoth)
	return splitAtLog(logTail.Shift(-math.Ln2)).mirroredWhere(vec.Greater(z, 0))
}

func (l studentT) quantile(p split) vec.Value {
	// The guess is right for large df, and has the right power in the tails.
	z := standardNormal{}.quantile(p)
	return solve(l, p, vec.Sign(z).Mul(vec.Sqrt(l.df.Mul(vec.Expm1(z.Square().Div(l.df))))))
}
