package maths

import "github.com/mote/mote/internal/ir"

// pair is the unrounded sum of two floats, low much the smaller: a number with
// about twice the usual precision. An infinite high part makes low NaN.
type pair struct{ high, low *ir.Node }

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

// normalised returns p with the nearest float as its high part.
func (p pair) normalised() pair { return ordered(p.high, p.low) }

func (p pair) mul(q pair) pair {
	r := product(p.high, q.high)
	return pair{r.high, ir.FMA(p.high, q.low, ir.FMA(p.low, q.high, r.low))}
}
