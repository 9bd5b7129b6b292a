package dist

import "github.com/mote/mote/vec"

// BinomialDist is the distribution that [Binomial] returns.
type BinomialDist struct{ family[binomial] }

// Binomial returns the distribution of the number of successes in n trials:
//
//	P(k) = C(n, k)·pᵏ·(1 - p)ⁿ⁻ᵏ,  k = 0, ..., n.
func Binomial[N, P vec.Operand](n N, p P) BinomialDist {
	l := binomial{n: vec.Of(n), p: vec.Of(p), q: vec.Sub(1, p)}
	return BinomialDist{newFamily(l, count(n, "Binomial: the number of trials"), probability(p, "Binomial: the probability"))}
}

// BinomialLogit is [Binomial] with p = 1/(1 + exp(-logit)). It stays accurate where p
// would round to 0 or 1.
func BinomialLogit[N, L vec.Operand](n N, logit L) BinomialDist {
	const largest = 600
	z := vec.Clamp(logit, -largest, largest)
	l := binomial{vec.Of(n), vec.Sigmoid(z), vec.Sigmoid(z.Neg()), vec.Sub(logit, z)}
	return BinomialDist{newFamily(l, count(n, "BinomialLogit: the number of trials"), notNaN(logit, "BinomialLogit: the logit"))}
}

type binomial struct {
	n, p, q vec.Value
	// excess is the part of a logit that p and q could not hold without underflow.
	excess vec.Value
}

// logPenalty returns what the excess costs k successes.
func (l binomial) logPenalty(k vec.Value) vec.Value {
	if is(vec.Equal(l.excess, 0), true) {
		return l.excess
	}
	return times(vec.Where(vec.Less(l.excess, 0), k, k.Sub(l.n)), l.excess)
}

// sample counts the rarer outcome.
func (l binomial) sample(r *vec.Rand) vec.Value {
	flipped := vec.Greater(l.p, l.q)
	p, q := vec.Where(flipped, l.q, l.p), vec.Where(flipped, l.p, l.q)
	k := drawCount(l.n.Mul(p), func(mean vec.Value) vec.Value {
		odds, start := p.Div(q), mean.Div(q)
		return atMost(searchCount(r, vec.Exp(l.n.Mul(vec.Log1p(p.Neg()))), func(k vec.Value) vec.Value {
			return over(start.Sub(odds.Mul(k)), k.Shift(1))
		}), l.n)
	}, func(mean vec.Value) vec.Value {
		// The constants are those of Hörmann's BTRS, whose hat is relative to the mode.
		mass := func(k vec.Value) saddle { return poissonMass(k, mean).times(poissonMass(l.n.Sub(k), l.n.Mul(q))) }
		sd := vec.Sqrt(mean.Mul(q))
		b := polynomial(sd, 1.15, 2.53)
		h := hat{
			a: polynomial(b, -0.0873, 0.0248).Add(p.Scale(0.01)), b: b, centre: mean.Shift(0.5),
			height: vec.Div(5.1, b).Shift(2.83).Mul(sd).Mul(mass(vec.Floor(mean.Add(p))).value()), squeeze: vec.Sub(0.92, vec.Div(4.2, b)),
		}
		return rejectCount(r, h, l.n, mass)
	})
	return vec.Where(flipped, l.n.Sub(k), k)
}

func (l binomial) logProb(k vec.Value) vec.Value {
	return logBinomial(k, l.n, l.p, l.q).Add(l.logPenalty(k))
}

func (l binomial) support() Support { return Integers(0, l.n) }

func (l binomial) moments() (mean, variance vec.Value) { return l.n.Mul(l.p), l.n.Mul(l.p).Mul(l.q) }

func (l binomial) tails(k vec.Value) split {
	p := betaTails(l.q, l.p, l.n.Sub(k), k.Shift(1))
	// With an excess, the smaller tail is no more than its first term.
	p.logBelow = p.logBelow.Add(vec.Where(vec.Greater(l.excess, 0), l.logPenalty(k), 0))
	p.logAbove = p.logAbove.Add(vec.Where(vec.Less(l.excess, 0), l.logPenalty(k.Shift(1)), 0))
	return p
}

func (l binomial) quantile(p split) vec.Value { return solve(l, p, normalGuess(l, p)) }
