package dist

import "github.com/mote/mote/vec"

// Transform is a smooth function that only rises or only falls.
type Transform interface {
	// Forward returns f(x). At an end of a support, infinite or not, it returns the limit.
	Forward(x vec.Value) vec.Value
	// Inverse returns the x for which f(x) = y.
	Inverse(y vec.Value) vec.Value
	// LogSlope returns log |f'(x)|.
	LogSlope(x vec.Value) vec.Value
}

// TransformedDist is the distribution that [Transformed] returns.
type TransformedDist struct{ ordered[transformed] }

// Transformed returns the distribution of f(x), where x is drawn from d:
//
//	p(y) = d(x) / |f'(x)|,  x = f⁻¹(y).
//
// A point mass keeps its probability. CDF, Survival and Quantile are invalid unless d
// is [Cumulative].
func Transformed(d Univariate, f Transform) TransformedDist {
	s := d.Support()
	l := transformed{d, f, f.Forward(s.Lower), f.Forward(s.Upper)}
	valid := vec.Require(vec.IsNaN(l.first).Or(vec.IsNaN(l.last)).Not(), 0, "Transformed: the transform must be defined on all of the support")
	return TransformedDist{newOrdered(l, l.first, l.last, valid)}
}

type transformed struct {
	base Univariate
	f    Transform
	// first and last are the images of the ends of the base's support.
	first, last vec.Value
}

func (l transformed) falling() vec.Bool { return vec.Greater(l.first, l.last) }

// source returns the x that maps to y. Rounding must not move it off a point mass,
// which may be at a whole number or at an end.
func (l transformed) source(y vec.Value) vec.Value {
	x, s := l.f.Inverse(y), l.base.Support()
	if s.Kind == Continuous {
		return x
	}
	for _, point := range []vec.Value{vec.Round(x), s.Lower, s.Upper} {
		x = vec.Where(vec.Equal(l.f.Forward(point), y), point, x)
	}
	return x
}

func (l transformed) sample(r *vec.Rand) vec.Value { return l.f.Forward(l.base.Sample(r)) }

func (l transformed) logProb(y vec.Value) vec.Value {
	// Rounding must not take x out of the base's support, or onto its edge.
	s := l.base.Support()
	x := vec.Clamp(l.source(y), s.Lower, s.Upper)
	if s.Kind == Continuous {
		x = vec.Where(vec.IsFinite(x).And(strictlyBetween(y, l.support().Lower, l.support().Upper)), s.interior(x), x)
	}
	logProb := l.base.LogProb(x)
	density := logProb.Sub(vec.Where(isMass(l.base, x), 0, l.f.LogSlope(x)))
	return vec.Where(vec.Greater(logProb, impossible), density, impossible)
}

func (l transformed) support() Support {
	s := Interval(vec.Min(l.first, l.last), vec.Max(l.first, l.last))
	if l.base.Support().Kind != Continuous {
		s.Kind = Irregular
	}
	return s
}

func (l transformed) tails(y vec.Value) split {
	x := l.source(y)
	return tailsOf(l.base, vec.Where(l.falling(), l.base.Support().justBelow(x), x)).mirroredWhere(l.falling())
}

func (l transformed) quantile(p split) vec.Value {
	p = p.mirroredWhere(l.falling())
	x := quantileOf(l.base, p)
	if l.base.Support().Kind == Discrete {
		// Where p falls on a step, the least y is the image of the next x.
		x = x.Add(l.falling().And(p.reaches(tailsOf(l.base, x))).Indicator())
	}
	return l.f.Forward(x)
}

func (d TransformedDist) massAt(y vec.Value) vec.Bool { return isMass(d.law.base, d.law.source(y)) }
