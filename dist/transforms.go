package dist

import "github.com/mote/mote/vec"

// Affine returns the transform shift + scale·x. The scale may be negative.
func Affine[A, B vec.Operand](shift A, scale B) Transform {
	ok := vec.IsFinite(scale).And(vec.NotEqual(scale, 0))
	return affine{finite(shift, "Affine: the shift"), vec.Require(ok, scale, "Affine: the scale must be finite and not zero")}
}

type affine struct{ shift, scale vec.Value }

func (f affine) Forward(x vec.Value) vec.Value { return f.shift.Add(f.scale.Mul(x)) }
func (f affine) Inverse(y vec.Value) vec.Value { return y.Sub(f.shift).Div(f.scale) }
func (f affine) LogSlope(vec.Value) vec.Value  { return vec.Log(vec.Abs(f.scale)) }

// Exp returns the transform eˣ, onto the positive numbers.
func Exp() Transform { return exp{} }

type exp struct{}

func (exp) Forward(x vec.Value) vec.Value  { return vec.Exp(x) }
func (exp) Inverse(y vec.Value) vec.Value  { return vec.Log(y) }
func (exp) LogSlope(x vec.Value) vec.Value { return x }

// Sigmoid returns the transform 1/(1 + e⁻ˣ), onto the interval from 0 to 1.
func Sigmoid() Transform { return sigmoid{} }

type sigmoid struct{}

func (sigmoid) Forward(x vec.Value) vec.Value  { return vec.Sigmoid(x) }
func (sigmoid) Inverse(y vec.Value) vec.Value  { return vec.Logit(y) }
func (sigmoid) LogSlope(x vec.Value) vec.Value { return logistic{}.logProb(x) }
