package ir

import "sync/atomic"

// clock orders the opening of scopes and the making of draws. Only the order
// within one goroutine matters, so tracing stays deterministic.
var clock atomic.Uint64

// Scope is a region outside which some values have no meaning: the body of a
// loop, or a model or scan. Every node knows the scopes that it depends on. That
// places it in the outermost loop that it can be in, and exposes a value that has
// leaked from its region.
type Scope struct {
	opened uint64
	loop   bool
	alone  scopeList
}

// NewScope opens a scope, inside all that were opened before and are still in use.
func NewScope() *Scope {
	s := &Scope{opened: clock.Add(1)}
	s.alone.scope = s
	return s
}

// IsLoop reports whether s is the body of a loop.
func (s *Scope) IsLoop() bool { return s.loop }

// Scope returns the innermost scope that n depends on, or nil.
func (n *Node) Scope() *Scope {
	if n.free == nil {
		return nil
	}
	return n.free.scope
}

// Within reports whether n depends on s, or on a scope inside it.
func (n *Node) Within(s *Scope) bool { return n.free != nil && n.free.scope.opened >= s.opened }

// Outside returns a scope that n or its fault depends on and that is not among
// open, or nil. The scopes in open are ordered from the outermost.
func (n *Node) Outside(open []*Scope) *Scope {
	free := n.free
	if n.Fault != nil {
		free = free.union(n.Fault.free)
	}
	for i := len(open) - 1; i >= 0 && free != nil; i-- {
		if free.scope == open[i] {
			free = free.rest
		}
	}
	if free == nil {
		return nil
	}
	return free.scope
}

// scopeList is an immutable set of scopes, innermost first. Nil is empty.
type scopeList struct {
	scope *Scope
	rest  *scopeList
}

func (a *scopeList) union(b *scopeList) *scopeList {
	if a == b || b == nil {
		return a
	}
	if a == nil {
		return b
	}
	if a.scope.opened < b.scope.opened {
		a, b = b, a
	}
	if a.scope == b.scope {
		b = b.rest
	}
	return a.withRest(a.rest.union(b))
}

func (a *scopeList) without(s *Scope) *scopeList {
	switch {
	case a == nil:
		return nil
	case a.scope == s:
		return a.rest
	}
	return a.withRest(a.rest.without(s))
}

func (a *scopeList) withRest(rest *scopeList) *scopeList {
	if rest == a.rest {
		return a
	}
	return &scopeList{a.scope, rest}
}
