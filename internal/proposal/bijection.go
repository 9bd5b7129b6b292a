package proposal

import (
	"math"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/maths"
	"github.com/mote/mote/internal/random"
	"github.com/mote/mote/internal/trace"
)

type mapKey struct {
	kind                  trace.DomainKind
	elements              int
	below, above, integer bool
}

// bijection is a map between elements and coordinates. Its kernels take the bounds
// as parameters, and account for its Jacobian in the log ratio.
type bijection struct {
	mapKey
	coordinates    int
	encode, decode *backend.Source
}

// direction maps some nodes to others, and gives the log Jacobian of the elements
// with respect to the coordinates, up to a constant.
type direction func(in []*ir.Node) (out []*ir.Node, logJacobian *ir.Node)

var (
	zero, one    = ir.Const(0), ir.Const(1)
	lower, upper = ir.Param(0), ir.Param(1)
)

func (s *Space) bijection(k mapKey) *bijection {
	if b := s.maps[k]; b != nil {
		return b
	}
	b := &bijection{mapKey: k, coordinates: 1}
	encode, decode := direction(k.encodeScalar), direction(k.decodeScalar)
	switch k.kind {
	case trace.Simplex:
		b.coordinates, encode, decode = k.elements-1, encodeSimplex, decodeSimplex
	case trace.Correlation:
		n := int(math.Sqrt(float64(k.elements)))
		b.coordinates, encode, decode = n*(n-1)/2, correlation(n).encode, correlation(n).decode
	}
	if k != (mapKey{elements: 1}) {
		b.encode, b.decode = encode.kernel(k.elements, ir.OpSub), decode.kernel(b.coordinates, ir.OpAdd)
	}
	if s.maps == nil {
		s.maps = map[mapKey]*bijection{}
	}
	s.maps[k] = b
	return b
}

func (f direction) kernel(inputs int, account ir.Op) *backend.Source {
	return backend.NewSource(func() ir.Graph {
		out, logJacobian := f(loads(inputs))
		return ir.Graph{Stores: append(out, ir.New(account, 0, ir.Load(inputs), logJacobian))}
	})
}

func loads(n int) []*ir.Node {
	in := make([]*ir.Node, n)
	for i := range in {
		in[i] = ir.Load(i)
	}
	return in
}

// logGap is the log of a distance from a bound. A draw can round onto its bound,
// and must still get a finite coordinate.
func logGap(gap *ir.Node) *ir.Node { return maths.Log(gap.Max(ir.Const(0x1p-1022))) }

func (k mapKey) encodeScalar(in []*ir.Node) ([]*ir.Node, *ir.Node) {
	x := in[0]
	if k.integer {
		x = x.Add(random.Uniform(ir.Param(2), 0))
	}
	switch rise, fall := logGap(x.Sub(lower)), logGap(upper.Sub(x)); {
	case k.below && k.above:
		return []*ir.Node{rise.Sub(fall)}, rise.Add(fall)
	case k.below:
		return []*ir.Node{rise}, rise
	case k.above:
		return []*ir.Node{fall}, fall
	}
	return []*ir.Node{x}, zero
}

// decodeScalar takes the Jacobian from the rounded value, which rejects a proposal
// that lands on a bound.
func (k mapKey) decodeScalar(in []*ir.Node) ([]*ir.Node, *ir.Node) {
	u := in[0]
	x, logJacobian := u, zero
	switch {
	case k.below && k.above:
		e := maths.Exp(u.Abs().Neg())
		gap := upper.Sub(lower).Mul(e.Div(one.Add(e)))
		x = ir.Select(u.Lt(zero), lower.Add(gap), upper.Sub(gap))
	case k.below:
		x = lower.Add(maths.Exp(u))
	case k.above:
		x = upper.Sub(maths.Exp(u))
	}
	if k.below {
		logJacobian = maths.Log(x.Sub(lower))
	}
	if k.above {
		logJacobian = logJacobian.Add(maths.Log(upper.Sub(x)))
	}
	if k.integer {
		x = x.Floor()
	}
	return []*ir.Node{x}, logJacobian
}

// encodeSimplex takes the log of each element over the last.
func encodeSimplex(x []*ir.Node) (u []*ir.Node, logJacobian *ir.Node) {
	last := logGap(x[len(x)-1])
	logJacobian = last
	for _, e := range x[:len(x)-1] {
		u, logJacobian = append(u, logGap(e).Sub(last)), logJacobian.Add(logGap(e))
	}
	return u, logJacobian
}

func decodeSimplex(u []*ir.Node) (x []*ir.Node, logJacobian *ir.Node) {
	peak, sum := zero, zero
	for _, e := range u {
		peak = peak.Max(e)
	}
	for _, e := range append(u, zero) {
		x = append(x, maths.Exp(e.Sub(peak)))
		sum = sum.Add(x[len(x)-1])
	}
	logJacobian = zero
	for i := range x {
		x[i] = x[i].Div(sum)
		logJacobian = logJacobian.Add(maths.Log(x[i]))
	}
	return x, logJacobian
}

// correlation maps a matrix of that size by the inverse hyperbolic tangent of each
// element below the diagonal. The density rejects one that is not positive definite.
type correlation int

func (n correlation) encode(x []*ir.Node) (u []*ir.Node, logJacobian *ir.Node) {
	logJacobian = zero
	for i := range int(n) {
		for _, r := range x[i*int(n):][:i] {
			rise, fall := logGap(one.Add(r)), logGap(one.Sub(r))
			u, logJacobian = append(u, rise.Sub(fall).Mul(ir.Const(0.5))), logJacobian.Add(rise.Add(fall))
		}
	}
	return u, logJacobian
}

func (n correlation) decode(u []*ir.Node) (x []*ir.Node, logJacobian *ir.Node) {
	size := int(n)
	x, logJacobian = make([]*ir.Node, size*size), zero
	for i := range size {
		x[i*size+i] = one
		for j := range i {
			r := maths.Tanh(u[i*(i-1)/2+j])
			x[i*size+j], x[j*size+i] = r, r
			logJacobian = logJacobian.Add(maths.Log(one.Add(r).Mul(one.Sub(r))))
		}
	}
	return x, logJacobian
}
