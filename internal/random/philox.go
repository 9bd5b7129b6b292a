package random

import "github.com/mote/mote/internal/ir"

// The constants of Philox4x32-10.
const (
	rounds      = 10
	multiplier0 = 0xD2511F53
	multiplier1 = 0xCD9E8D57
	keyStep0    = 0x9E3779B9
	keyStep1    = 0xBB67AE85
)

// philox returns the block of Philox4x32-10 for a counter and a 64-bit key, whose
// low half is key word 0. The results hold words 0 and 1, and words 2 and 3, with
// the earlier word in the high half.
//
// A word is the low half of its node. The high half is never cleared, since
// Mul32 ignores it.
func philox(key *ir.Node, counter [4]*ir.Node) (first, second *ir.Node) {
	c, k0, k1 := counter, key, key.Shr(32)
	products := func() (p0, p1 *ir.Node) { return c[0].Mul32(ir.Bits(multiplier0)), c[2].Mul32(ir.Bits(multiplier1)) }
	for range rounds - 1 {
		p0, p1 := products()
		c = [4]*ir.Node{mix(p1.Shr(32), c[1], k0), p1, mix(p0.Shr(32), c[3], k1), p0}
		k0, k1 = k0.IAdd(ir.Bits(keyStep0)), k1.IAdd(ir.Bits(keyStep1))
	}
	// In the last round each product already has its two words in place.
	p0, p1 := products()
	return p1.Xor(c[1].Xor(k0).Shl(32)), p0.Xor(c[3].Xor(k1).Shl(32))
}

// mix returns high ^ word ^ key, grouped so that what all lanes share is hoisted.
func mix(high, word, key *ir.Node) *ir.Node {
	if !high.Varying {
		return high.Xor(key).Xor(word)
	}
	return word.Xor(key).Xor(high)
}
