package ir

// Notes is a map from nodes to values of T, several times faster than Go's own on a
// fresh graph. The first Notes to meet a node leaves the place of its entry in the
// node, for good. Only a node that another has claimed needs hashing.
type Notes[T any] struct {
	pages   []*[notesPerPage]note[T]
	count   uint32
	foreign map[*Node]*T
}

const notesPerPage = 128

type note[T any] struct {
	node  *Node
	value T
}

// Find returns the entry for n, or nil.
func (m *Notes[T]) Find(n *Node) *T {
	claim := n.claim.Load()
	if claim == 0 {
		return nil
	}
	if i := claim - 1; i < m.count {
		if entry := &m.pages[i/notesPerPage][i%notesPerPage]; entry.node == n {
			return &entry.value
		}
	}
	return m.foreign[n]
}

// Add returns a new entry for n, which must have none. An entry never moves.
func (m *Notes[T]) Add(n *Node) *T {
	if m.count%notesPerPage == 0 {
		m.pages = append(m.pages, new([notesPerPage]note[T]))
	}
	entry := &m.pages[len(m.pages)-1][m.count%notesPerPage]
	entry.node = n
	if m.count++; !n.claim.CompareAndSwap(0, m.count) {
		if m.foreign == nil {
			m.foreign = map[*Node]*T{}
		}
		m.foreign[n] = &entry.value
	}
	return &entry.value
}
