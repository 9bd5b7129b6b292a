package ir

// Extern is what stands behind an OpExtern leaf: something that the owner of a
// graph turns into a parameter, a column or an array before compiling it.
type Extern interface{ extern() }

// Owned makes an Extern of any type that embeds it.
type Owned struct{}

func (Owned) extern() {}

// NewExtern returns a leaf for e, which has meaning only inside scope, if that
// is not nil.
func NewExtern(e Extern, varying bool, scope *Scope) *Node {
	n := &Node{Op: OpExtern, Aux: e, Varying: varying}
	if scope != nil {
		n.free = &scope.alone
	}
	if varying {
		n.lastMark = clock.Add(1)
	}
	return n
}

// NewSite is NewExtern for a random variable. A site is drawn once, so making one
// in the body of a loop is a fault, and it is never NaN in a lane that matters.
func NewSite(e Extern, scope *Scope) *Node {
	n := NewExtern(e, true, scope)
	n.lastDraw, n.lastMark = n.lastMark, 0
	return n
}

// IsNaN returns the mask of the lanes where a is NaN.
func (a *Node) IsNaN() *Node {
	if a.Op == OpExtern && a.lastDraw != 0 {
		return False
	}
	return a.Ne(a)
}

// Table is the Extern for an array of numbers that all lanes share.
type Table struct {
	Owned
	Data []float64
}
