package trace

// Domain says how a sampled variable can be moved.
type Domain struct {
	Kind DomainKind
	// Elements describes each element, if Kind is Box.
	Elements []Range
}

// DomainKind is what ties the elements of a variable together.
type DomainKind int

// The kinds of domain.
const (
	// Box has elements that are free within their ranges.
	Box DomainKind = iota
	// Simplex has positive elements that sum to one.
	Simplex
	// Correlation is a correlation matrix, row by row.
	Correlation
	// Opaque cannot be stepped through; a move draws the variable again.
	Opaque
)

// Range holds the bounds of an element that are known before a run. A bound that
// depends on other values is infinite here, and enforced by the density.
type Range struct {
	Lower, Upper float64
	Integer      bool
}
