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
	return n
}

// Key is the Extern that stands for the 64 bits that seed a kernel's draws.
type Key struct{ Owned }

// Table is the Extern for an array of numbers that all lanes share.
type Table struct {
	Owned
	Data []float64
}
