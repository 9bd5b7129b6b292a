package plan

import "slices"

func (b *builder) finish() {
	b.shareShapes()
	blocks := b.enclosing()
	b.extendIntoBlocks(blocks)
	b.classify(blocks)
	b.assignSlots()
}

// enclosing returns, for each op, the blocks whose iterations run it. A block's
// end is inside it, and its beginning is not.
func (b *builder) enclosing() [][]*Block {
	blocks := make([][]*Block, len(b.plan.Ops))
	var open []*Block
	for i, op := range b.plan.Ops {
		blocks[i] = open
		switch op.Kind {
		case BeginBlock:
			open = append(slices.Clip(open), op.Block)
		case EndBlock:
			open = open[:len(open)-1]
		}
	}
	return blocks
}

// extendIntoBlocks keeps a column that a block reads from outside until the block ends.
func (b *builder) extendIntoBlocks(blocks [][]*Block) {
	for i := range b.columns {
		c := &b.columns[i]
		if c.last == c.def {
			continue
		}
		for _, block := range blocks[c.last] {
			if c.def < block.Begin {
				c.last, c.outlives = block.End, true
				break
			}
		}
	}
}

// assignSlots replaces the numbers of columns with slots, which columns that are
// never live together share.
func (b *builder) assignSlots() {
	p := b.plan
	// A carry is refilled at the end of each iteration, so its slot stays its own.
	reserved := make([]int, len(b.columns))
	born, retired := make([][]Slot, len(p.Ops)+1), make([][]Slot, len(p.Ops)+1)
	for i, c := range b.columns {
		reserved[i] = c.last
		if c.def >= 0 && p.Ops[c.def].Kind == BeginBlock {
			reserved[i] = p.Ops[c.def].Block.End
		}
		born[c.def+1], retired[reserved[i]+1] = append(born[c.def+1], Slot(i)), append(retired[reserved[i]+1], Slot(i))
	}
	slotOf := make([]Slot, len(b.columns))
	var spare []Slot
	for i := range born {
		for _, c := range born[i] {
			if n := len(spare); n > 0 {
				slotOf[c], spare = spare[n-1], spare[:n-1]
			} else {
				slotOf[c] = Slot(p.Slots)
				p.Slots++
			}
		}
		for _, c := range retired[i] {
			spare = append(spare, slotOf[c])
		}
	}

	for i, c := range b.columns {
		if c.last < 0 {
			continue
		}
		op := &p.Ops[c.last]
		if op.Kind == EndBlock && !c.outlives && c.def != c.last {
			op.Block.Spent = append(op.Block.Spent, slotOf[i])
		} else {
			op.Free = append(op.Free, slotOf[i])
		}
	}
	p.renumber(slotOf)
}

func (p *Plan) renumber(slotOf []Slot) {
	all := func(lists ...[]Slot) {
		for _, list := range lists {
			for i, c := range list {
				list[i] = slotOf[c]
			}
		}
	}
	all(p.Given)
	for _, op := range p.Ops {
		switch op.Kind {
		case BeginBlock:
			all(op.Block.FirstSlots, op.Block.CarrySlots, op.Block.NextSlots, op.Block.LastSlots)
		case RunStep:
			all(op.Step.In, op.Step.Out)
			for _, record := range op.Step.Records {
				all(record.Slots)
			}
			for i, a := range op.Step.Arrays {
				if a.Slot != NoSlot {
					op.Step.Arrays[i].Slot = slotOf[a.Slot]
				}
			}
		}
	}
}
