package vec

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/mote/mote/internal/ir"
)

// ErrFailed is the error for a Go function to return or wrap when it gives up on
// one particle; see [FailUnless]. Any other error, or a panic, is as [Require].
var ErrFailed = ir.ErrFailed

// GoFunc is a plain Go function that [Call] can use.
type GoFunc interface {
	func(float64) float64 |
		func(float64, float64) float64 |
		func(float64, float64, float64) float64 |
		func(float64, float64, float64, float64) float64 |
		func(float64, ...float64) float64 |
		func(...float64) float64 |
		func([]float64) float64 |
		func(mat.Vector) float64
}

// Call returns f applied to args in each particle.
//
// Many goroutines call f at once. It must depend on its arguments alone and keep
// no slice or vector that it is given. It is not called for a particle of weight
// zero, on an invalid argument, or once a loop around it has gone wrong; but it is
// called in the branch that [Where] does not take.
func Call[F GoFunc](f F, args ...Value) Value {
	least, most := 0, math.MaxInt
	var call func(x []float64) float64
	switch f := any(f).(type) {
	case func(float64) float64:
		least, most, call = 1, 1, func(x []float64) float64 { return f(x[0]) }
	case func(float64, float64) float64:
		least, most, call = 2, 2, func(x []float64) float64 { return f(x[0], x[1]) }
	case func(float64, float64, float64) float64:
		least, most, call = 3, 3, func(x []float64) float64 { return f(x[0], x[1], x[2]) }
	case func(float64, float64, float64, float64) float64:
		least, most, call = 4, 4, func(x []float64) float64 { return f(x[0], x[1], x[2], x[3]) }
	case func(float64, ...float64) float64:
		least, call = 1, func(x []float64) float64 { return f(x[0], x[1:]...) }
	case func(...float64) float64:
		call = func(x []float64) float64 { return f(x...) }
	case func([]float64) float64:
		call = f
	case func(mat.Vector) float64:
		least, call = 1, func(x []float64) float64 { return f(mat.NewVecDense(len(x), x)) }
	}
	if len(args) < least || len(args) > most {
		return invalidf(1, "Call: a %T cannot take %d arguments", f, len(args))[0]
	}
	return CallVector(1, func(out, in []float64) error {
		out[0] = call(in)
		return nil
	}, args...)[0]
}

// CallVector is [Call] for a function that fills in several outputs, and may
// return an error; see [ErrFailed].
func CallVector(outputs int, f func(out, in []float64) error, args ...Value) []Value {
	return call(outputs, args, func() func(out, in []float64) error { return f })
}

// Simulate is [CallVector] for a random simulator. Each call gets a generator of
// its own, seeded from r, so that one seed still gives one result.
func Simulate(r *Rand, outputs int, f func(rng *rand.Rand, out, in []float64) error, args ...Value) []Value {
	return call(outputs, slices.Concat([]Value{r.bits(), r.bits()}, args), func() func(out, in []float64) error {
		source := new(rand.PCG)
		rng := rand.New(source)
		return func(out, in []float64) error {
			source.Seed(math.Float64bits(in[0]), math.Float64bits(in[1]))
			return f(rng, out, in[2:])
		}
	})
}

func call(outputs int, args []Value, open func() func(out, in []float64) error) []Value {
	if outputs < 1 || outputs >= ir.MaxValues {
		return invalidf(1, "a Go function cannot have %d outputs", outputs)
	}
	f := &ir.GoFunc{Outputs: outputs, Open: open}
	return values(f.Call(nodes(args)))
}
