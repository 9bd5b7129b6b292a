package trace

import (
	"slices"

	"github.com/mote/mote/internal/ir"
)

// Scan runs body count times with carried state, and returns the last state.
func (b *Builder) Scan(count *ir.Node, first []*ir.Node, body func(t *ir.Node, state []*ir.Node) []*ir.Node) []*ir.Node {
	block := &Block{Count: count, First: first}
	b.repeat(block, body)
	if len(block.Next) != len(first) {
		b.Fail(block.Name(), "its Scan starts with %d values but the body returns %d", len(first), len(block.Next))
	}
	for range first {
		block.Last = append(block.Last, ir.NewExtern(&Column{}, true, b.scope()))
	}
	return block.Last
}

// Plate runs body count times, and returns an array for each of its results.
func (b *Builder) Plate(count *ir.Node, body func(i *ir.Node) []*ir.Node) (arrays []ir.Array) {
	block := &Block{Plate: true, Count: count}
	b.repeat(block, func(i *ir.Node, _ []*ir.Node) []*ir.Node { return body(i) })
	for range block.Next {
		leaf := ir.NewExtern(&Column{Array: true}, true, b.scope())
		block.Last, arrays = append(block.Last, leaf), append(arrays, ir.NewArray(leaf, count))
	}
	return arrays
}

func (b *Builder) repeat(block *Block, body func(*ir.Node, []*ir.Node) []*ir.Node) {
	block.Scope = ir.NewScope()
	index := ir.NewExtern(&Index{Depth: len(b.blocks)}, false, block.Scope)
	for range block.First {
		block.Carry = append(block.Carry, ir.NewExtern(&Column{}, true, block.Scope))
	}
	block.Index = index

	outer := b.body
	b.body, b.scopes, b.blocks = &block.Body, append(b.scopes, block.Scope), append(b.blocks, block)
	b.newKey()
	block.Next = body(index, block.Carry)
	b.check(block.Name(), block.Next...)
	b.body, b.scopes, b.blocks = outer, b.scopes[:len(b.scopes)-1], b.blocks[:len(b.blocks)-1]
	b.newKey()

	b.check(block.Name(), slices.Concat(block.First, []*ir.Node{block.Count})...)
	if !block.Count.Fixed() {
		b.Fail(block.Name(), "the count of its Scan or Plate differs between particles: use vec.Loop, or a fixed count and vec.Where")
	}
	b.add(&Statement{Kind: Repeat, Block: block})
}

// Blocks returns the blocks that are open, from the outermost.
func (b *Builder) Blocks() []*Block { return b.blocks }

// Name returns the name of the block's first site, by which errors know the block.
func (block *Block) Name() string {
	for _, s := range block.Body {
		name := s.Name
		if s.Kind == Repeat {
			name = s.Block.Name()
		}
		if name != "" {
			return name
		}
	}
	return ""
}
