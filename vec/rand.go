package vec

import (
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/random"
)

// Rand is a source of random Values. A model hands one to each distribution. Every
// call gives a new draw, independent between particles and between the iterations
// of any loop around the call. A draw follows from the seed, the particle and the
// place of the call alone, by the Philox generator.
type Rand ir.Rand

// The kinds of draw, which are numbered apart so that two of a kind share one
// output of the generator.
const (
	uniformDraw = iota
	normalDraw
	bitsDraw
)

// Uniform returns a draw from the open interval (0, 1).
func (r *Rand) Uniform() Value { return wrap(random.Uniform((*ir.Rand)(r).Next(uniformDraw))) }

// Normal returns a draw from the standard normal distribution.
func (r *Rand) Normal() Value { return wrap(random.Normal((*ir.Rand)(r).Next(normalDraw))) }

func (r *Rand) bits() Value { return wrap(random.Bits((*ir.Rand)(r).Next(bitsDraw))) }
