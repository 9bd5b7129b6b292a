package dist

import "github.com/mote/mote/vec"

// NormalDist is the distribution that [Normal] returns.
type NormalDist struct{ mean, sd vec.Value }

// Normal returns the normal distribution with a mean and a standard deviation.
func Normal[M, S vec.Operand](mean M, sd S) NormalDist {
	return NormalDist{vec.Of(mean), positive(sd, "Normal: the sd")}
}

// Sample returns a draw.
func (d NormalDist) Sample(r *vec.Rand) vec.Value { return d.mean.Add(d.sd.Mul(r.Normal())) }

// LogProb returns the log density at x.
func (d NormalDist) LogProb(x vec.Value) vec.Value {
	z := x.Sub(d.mean).Mul(vec.Div(1, d.sd))
	return z.Square().Scale(-0.5).Sub(vec.Log(d.sd).Shift(logSqrt2Pi))
}

// Support returns the whole line.
func (NormalDist) Support() Support { return Reals() }
