package maths

import "github.com/mote/mote/internal/ir"

// pair is the unrounded sum of two floats, low much the smaller: a number with
// about twice the usual precision. A nil low part is a zero that costs nothing.
// Arithmetic on an infinite pair makes its low part NaN.
type pair struct{ high, low *ir.Node }

func single(x *ir.Node) pair { return pair{high: x} }

func constant(high, low float64) pair {
	if low == 0 {
		return single(num(high))
	}
	return pair{num(high), num(low)}
}

// sum returns a + b exactly (Knuth).
func sum(a, b *ir.Node) pair {
	s := a.Add(b)
	fromB := s.Sub(a)
	return pair{s, a.Sub(s.Sub(fromB)).Add(b.Sub(fromB))}
}

// ordered is a cheaper sum, for |a| ≥ |b| or a = 0 (Dekker).
func ordered(a, b *ir.Node) pair {
	s := a.Add(b)
	return pair{s, a.Sub(s).Add(b)}
}

// product returns a·b exactly, unless it underflows.
func product(a, b *ir.Node) pair {
	p := a.Mul(b)
	return pair{p, ir.FMS(a, b, p)}
}

// choose returns p where mask is set and q elsewhere.
func choose(mask *ir.Node, p, q pair) pair {
	return pair{ir.Select(mask, p.high, q.high), ir.Select(mask, p.rest(), q.rest())}
}

// rest returns the low part, which is then never nil.
func (p pair) rest() *ir.Node {
	if p.low == nil {
		return zero
	}
	return p.low
}

// rounded returns the float nearest to p.
func (p pair) rounded() *ir.Node { return p.high.Add(p.low) }

// normalised returns p with the nearest float as its high part.
func (p pair) normalised() pair { return ordered(p.high, p.low) }

// each applies an exact linear map to both parts.
func (p pair) each(f func(*ir.Node) *ir.Node) pair {
	if p.low == nil {
		return single(f(p.high))
	}
	return pair{f(p.high), f(p.low)}
}

func (p pair) neg() pair { return p.each((*ir.Node).Neg) }

// times returns p·c, where c is zero or ± a power of two.
func (p pair) times(c *ir.Node) pair { return p.each(c.Mul) }

// nudged adds small terms, of which any may be nil, to the low part.
func (p pair) nudged(terms ...*ir.Node) pair {
	for _, term := range terms {
		if term != nil {
			p.low = p.low.Add(term)
		}
	}
	return p
}

// add returns p + q. If they cancel, the low part need not be the smaller.
func (p pair) add(q pair) pair { return sum(p.high, q.high).nudged(p.low, q.low) }

// addSmaller is a cheaper add, for |p| ≥ |q| or p = 0.
func (p pair) addSmaller(q pair) pair { return ordered(p.high, q.high).nudged(p.low, q.low) }

func (p pair) mul(q pair) pair {
	r := product(p.high, q.high)
	if p.low != nil {
		r.low = ir.FMA(p.low, q.high, r.low)
	}
	if q.low != nil {
		r.low = ir.FMA(p.high, q.low, r.low)
	}
	return r
}

// div returns p/q. The reciprocal of q must be a normal number.
func (p pair) div(q pair) pair {
	inverse := one.Div(q.high)
	quotient := p.high.Mul(inverse)
	r := pair{quotient, ir.FNMA(quotient, q.high, p.high)}.nudged(p.low)
	if q.low != nil {
		r.low = ir.FNMA(quotient, q.low, r.low)
	}
	return pair{quotient, r.low.Mul(inverse)}
}

func (p pair) sqrt() pair {
	p = p.normalised()
	root := p.high.Sqrt()
	return pair{root, ir.FNMA(root, root, p.high).Add(p.low).Div(atLeast(root.Add(root), 0x1p-600))}
}

// finePoly is a polynomial whose first coefficients are pairs. Each of those must
// be larger than the sum of the terms after it.
type finePoly struct{ high, low []float64 }

func (c finePoly) at(x pair) pair {
	total := single(horner(x.high, c.high[len(c.low):]))
	for i := len(c.low) - 1; i >= 0; i-- {
		total = constant(c.high[i], c.low[i]).addSmaller(total.mul(x))
	}
	return total
}
