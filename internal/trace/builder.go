package trace

import (
	"fmt"
	"slices"

	"github.com/mote/mote/internal/ir"
)

// MaxStatements bounds the statements of one model.
const MaxStatements = 1 << 19

// Builder collects a trace. After a mistake it hands out harmless values, so that
// the model function can run to its end.
type Builder struct {
	// Rand is the source of draws. It moves to a new key at each observation and
	// block, so that like stretches of a model are the same program.
	Rand ir.Rand

	trace      Trace
	body       *[]*Statement
	scopes     []*ir.Scope
	blocks     []*Block
	names      map[string]*Variable // nil for a name that records nothing
	data       map[string]ir.Array
	keys       int
	statements int
	current    string
	err        error
}

// Build runs model and returns its trace. A panic in it becomes an error.
func Build(model func(*Builder)) (t *Trace, err error) {
	b := &Builder{scopes: []*ir.Scope{ir.NewScope()}, names: map[string]*Variable{}, data: map[string]ir.Array{}}
	b.body = &b.trace.Body
	b.newKey()
	defer func() {
		if p := recover(); p != nil && b.current != "" {
			b.Fail(b.current, "panic at or after this site: %v", p)
		} else if p != nil {
			b.Fail("", "panic while tracing: %v", p)
		}
		if err = b.err; err == nil {
			whole := b.trace // a copy, which does not keep the builder alive
			t = &whole
			b.Fail("", "the Model is used after its function returned")
		}
	}()
	model(b)
	return nil, nil
}

// Fail records a mistake at the named site, if any, unless there was one before.
func (b *Builder) Fail(site, format string, args ...any) {
	if b.err == nil {
		b.err = SiteError(ErrModel, site, fmt.Errorf(format, args...))
	}
}

// SiteError returns an error of the given kind that names a site, if any, and a cause.
func SiteError(kind error, site string, cause error) error {
	if site == "" {
		return fmt.Errorf("%w: %w", kind, cause)
	}
	return fmt.Errorf("%w at site %q: %w", kind, site, cause)
}

// Enter claims a name for the next statement.
func (b *Builder) Enter(name string) {
	if _, used := b.names[name]; used {
		b.Fail(name, "two sites have this name: put an index in the name, or use Scan or Plate")
	}
	if name == "" {
		b.Fail("", "a site has an empty name")
	}
	b.names[name], b.current = nil, name
}

func (b *Builder) scope() *ir.Scope { return b.scopes[len(b.scopes)-1] }

func (b *Builder) newKey() {
	b.keys++
	b.Rand.Reset(ir.NewExtern(&Key{ID: b.keys, Depth: len(b.blocks)}, false, b.scope()))
}

// check fails if a node has no meaning here, or is too deep to compile.
func (b *Builder) check(site string, nodes ...*ir.Node) {
	for _, n := range nodes {
		if n.Depth > ir.MaxDepth || n.Fault != nil && n.Fault.Depth > ir.MaxDepth {
			b.Fail(site, "it depends on a chain of more than %d operations: use vec.Loop or Scan for long repeats", ir.MaxDepth)
		}
		switch s := n.Outside(b.scopes); {
		case s == nil:
		case s.IsLoop():
			b.Fail(site, "it uses a Value from the body of a vec loop: return the Value from the loop, or use Scan")
		default:
			b.Fail(site, "it uses a Value from another model, or from inside a Scan or Plate that has ended")
		}
	}
}

func (b *Builder) add(s *Statement) {
	if b.statements++; b.statements > MaxStatements {
		b.Fail(s.Name, "the model has more than %d statements: use Scan or Plate for long repeats", MaxStatements)
		panic(b.err) // ends the model function, whose loop may be very long
	}
	b.check(s.Name, s.Values...)
	if s.LogProb != nil {
		b.check(s.Name, s.LogProb)
	}
	if b.err == nil {
		*b.body = append(*b.body, s)
	}
}

func (b *Builder) variable(vector bool) *Variable {
	v := &Variable{Name: b.current, Index: len(b.trace.Variables), Vector: vector, Within: slices.Clone(b.blocks)}
	if b.err == nil {
		b.trace.Variables = append(b.trace.Variables, v)
	}
	b.names[v.Name] = v
	return v
}

// Sample makes sites of draws, under the name last entered. It calls logProb on
// them unless the domain is opaque.
func (b *Builder) Sample(draws []*ir.Node, vector bool, domain Domain, logProb func([]*ir.Node) *ir.Node) []*ir.Node {
	b.check(b.current, draws...)
	s := &Statement{Kind: Sample, Name: b.current, Variable: b.variable(vector), Domain: domain}
	s.Variable.Sample = s
	for _, draw := range draws {
		s.Values = append(s.Values, ir.NewSite(&Site{Draw: draw, Statement: s}, b.scope()))
	}
	if domain.Kind != Opaque {
		s.LogProb = logProb(s.Values)
	}
	b.add(s)
	return s.Values
}

// Weigh adds logProb to the log weight, under the name last entered.
func (b *Builder) Weigh(logProb *ir.Node) {
	b.add(&Statement{Kind: Weigh, Name: b.current, LogProb: logProb})
	b.newKey()
}

// Record records values under the name last entered.
func (b *Builder) Record(values []*ir.Node, vector bool) *Statement {
	s := &Statement{Kind: Record, Name: b.current, Variable: b.variable(vector), Values: values}
	b.add(s)
	return s
}

// RecordArray records the elements of a under the name last entered.
func (b *Builder) RecordArray(a ir.Array) {
	// Copying through a loop puts each element's fault and NaN check on the array.
	_, copies := ir.Repeat(a.Len(), nil, func(i *ir.Node, _ []*ir.Node) (next, stacked []*ir.Node) {
		x := a.At(i)
		return nil, []*ir.Node{ir.Require(x, x.Eq(x), ir.Cause{Text: "an element is NaN"})}
	})
	b.check(b.current, a.Node())
	if !a.Len().Fixed() {
		b.Fail(b.current, "the length of the array differs between particles")
	}
	b.Record([]*ir.Node{copies[0].Node()}, true)
}

// Data returns the column that a run binds to name.
func (b *Builder) Data(name string) ir.Array {
	a, ok := b.data[name]
	if !ok && b.err == nil {
		i, model := len(b.trace.Data), b.scopes[0]
		a = ir.NewArray(ir.NewExtern(&Data{Index: i}, false, model), ir.NewExtern(&Length{Index: i}, false, model))
		b.trace.Data, b.data[name] = append(b.trace.Data, name), a
	}
	return a
}

// Given returns a leaf for the next column, or array, that a run supplies.
func (b *Builder) Given(array bool) *ir.Node {
	n := ir.NewExtern(&Column{Array: array}, true, b.scopes[0])
	b.trace.Given = append(b.trace.Given, n)
	return n
}

// Move adds a move on the named sites, and returns it with their element count.
func (b *Builder) Move(names []string) (spec *MoveSpec, elements int) {
	spec = &MoveSpec{}
	if len(names) == 0 {
		b.Fail("", "a Move names no site")
	}
	for _, name := range names {
		v := b.names[name]
		switch {
		case v == nil || v.Sample == nil:
			b.Fail(name, "a Move names it, but no Sample before the Move has this name")
		case slices.Contains(spec.Sites, v):
			b.Fail(name, "a Move names it twice")
		case len(v.Within) > len(b.blocks) || !slices.Equal(v.Within, b.blocks[:len(v.Within)]):
			b.Fail(name, "a Move on it must be inside the same Scan or Plate")
		default:
			spec.Sites = append(spec.Sites, v)
			elements += len(v.Sample.Values)
		}
	}
	b.add(&Statement{Kind: Move, Move: spec})
	b.newKey()
	return spec, elements
}
