// Package amd64 compiles programs to AVX2 and AVX-512 machine code.
//
// A plan says how many vectors make a group of lanes. The expander turns each
// primitive into steps on virtual registers, one copy for each vector, so that
// independent work is always in flight. The emitter then walks the steps once,
// choosing registers and encoding as it goes.
//
// The code keeps off the stack and spills to the frame's scratch memory. Go
// cannot preempt it, so it returns to Go whenever its fuel runs out, and for
// every call of a host function, and is entered again where it left off.
package amd64
