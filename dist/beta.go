package dist

import "github.com/mote/mote/vec"

// BetaDist is the distribution that [Beta] returns.
type BetaDist struct{ family[beta] }

// Beta returns the beta distribution, with mean a/(a + b):
//
//	p(x) = xᵃ⁻¹·(1 - x)ᵇ⁻¹ / B(a, b),  0 < x < 1.
func Beta[A, B vec.Operand](a A, b B) BetaDist {
	return BetaDist{newFamily(beta{vec.Of(a), vec.Of(b)}, positive(a, "Beta: the shape a"), positive(b, "Beta: the shape b"))}
}

type beta struct{ a, b vec.Value }

func (l beta) sample(r *vec.Rand) vec.Value  { return drawProportions(r, l.a, l.b)[0] }
func (l beta) logProb(x vec.Value) vec.Value { return logBetaDensity(x, vec.Sub(1, x), l.a, l.b) }
func (beta) support() Support                { return Interval(0, 1) }
func (l beta) tails(x vec.Value) split       { return betaTails(x, vec.Sub(1, x), l.a, l.b) }

func (l beta) moments() (mean, variance vec.Value) {
	n := l.a.Add(l.b)
	mean = l.a.Div(n)
	return mean, mean.Mul(l.b.Div(n)).Div(n.Shift(1))
}

func (l beta) quantile(p split) vec.Value {
	// The guess takes the log odds to be normal.
	sd := vec.Sqrt(vec.Div(1, l.a).Add(vec.Div(1, l.b)))
	return solve(l, p, vec.Sigmoid(vec.Log(l.a.Div(l.b)).Add(sd.Mul(standardNormal{}.quantile(p)))))
}
