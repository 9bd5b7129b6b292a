// Package ir is mote's intermediate representation.
//
// It has two forms. A graph of immutable [Node] values is what tracing builds:
// maths functions, draws and loops are single nodes there. [Compile] lowers a
// graph to a [Program], a scheduled list of primitives that a back end runs over
// many lanes at once.
//
// Every value is 64 untyped bits in each lane, read as a float, an integer or a
// mask (all ones or all zeros). [Apply] defines the arithmetic primitives, and
// every back end gives the same bits as it does, NaN payloads aside.
package ir
