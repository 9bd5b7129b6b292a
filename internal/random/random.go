// Package random writes a counter-based generator in IR primitives: Philox4x32-10,
// from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3"
// (2011).
//
// A draw is a pure function of its key, its kind, its number, its lane and the
// indices of the loops around it. Draws that differ in any of these are
// independent. A key is a node that holds 64 bits, a number is below 2^28, and a
// lane is below 2^32. Draws 2k and 2k+1 of one kind share a block of the
// generator, so the second is nearly free.
package random

import "github.com/mote/mote/internal/ir"

// Bits returns draw n of key: 64 random bits.
func Bits(key *ir.Node, n int) *ir.Node { return bitsFunc.Of(key, ir.Bits(uint64(n))) }

// Uniform returns draw n of key, uniform on the open interval (0, 1): an odd
// multiple of 2^-53.
func Uniform(key *ir.Node, n int) *ir.Node { return uniformFunc.Of(key, ir.Bits(uint64(n))) }

// Normal returns draw n of key from the standard normal distribution.
func Normal(key *ir.Node, n int) *ir.Node { return normalFunc.Of(key, ir.Bits(uint64(n))) }

// The top two bits of counter word 0 say what a block is for.
const (
	forBits = iota << 30
	forUniform
	forNormal
	forKey
)

var (
	bitsFunc    = draw("random bits", forBits, func(a, b *ir.Node) (even, odd *ir.Node) { return a, b })
	uniformFunc = draw("random uniform", forUniform, func(a, b *ir.Node) (even, odd *ir.Node) { return unit(a), unit(b) })
	normalFunc  = draw("random normal", forNormal, boxMuller)
)

// draw returns the function of (key, n, indices...) that turns the two halves of
// a block into two draws, and takes one of them.
func draw(name string, purpose uint64, transform func(a, b *ir.Node) (even, odd *ir.Node)) *ir.Function {
	return &ir.Function{Name: name, Draw: true, Expand: func(args []*ir.Node) *ir.Node {
		key, n, indices := args[0], args[1], args[2:]
		even, odd := transform(block(key, n.Shr(1).Or(ir.Bits(purpose)), indices))
		isOdd := ir.Bits(0).ISub(n.And(ir.Bits(1)))
		return ir.Select(isOdd, odd, even)
	}}
}

// block returns each lane's 128 bits for a tag and loop indices, innermost first.
func block(key, tag *ir.Node, indices []*ir.Node) (a, b *ir.Node) {
	// The counter has room for two indices. The outer ones go into the key, three
	// at a time, which is work for the outer loops alone.
	for len(indices) > 2 {
		from := max(2, len(indices)-3)
		outer := indices[from:]
		key, _ = philox(key, [4]*ir.Node{ir.Bits(forKey), word(outer, 0), word(outer, 1), word(outer, 2)})
		indices = indices[:from]
	}
	// The first round multiplies words 0 and 2, so these hold what changes least.
	return philox(key, [4]*ir.Node{tag, ir.Lane(), word(indices, 1), word(indices, 0)})
}

// word returns the counter word for index i: one more than the index, or zero if
// there is none, so that tuples of different lengths never meet.
func word(indices []*ir.Node, i int) *ir.Node {
	if i >= len(indices) {
		return ir.Bits(0)
	}
	return indices[i].Add(ir.Const(0x1p52 + 1))
}

// unit maps the top 52 bits to the middles of 2^52 equal parts of (0, 1).
func unit(bits *ir.Node) *ir.Node {
	return bits.Shr(12).Or(ir.Const(1)).Sub(ir.Const(1 - 0x1p-53))
}
