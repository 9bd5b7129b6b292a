// Package vec holds the values that models compute with.
//
// A [Value] stands for one float64 in each particle. Operations on Values compute
// nothing at once: they build an expression, which mote compiles to vector code.
// So Go's own if and for cannot look at a Value. Use [Where] to choose, and
// [Loop] or [While] to repeat; or hand the numbers to plain Go with [Call].
//
// Methods take Values, as in x.Mul(y).Add(z). Functions take any [Operand], so
// numbers and Values mix, as in vec.Div(1, x).
//
// Arithmetic follows IEEE 754, except that a product that is only added to
// something may be rounded once, with the sum. The maths functions are within 2
// ulp unless they say otherwise, and have the special values of package math.
// Every processor gives the same bits.
package vec
