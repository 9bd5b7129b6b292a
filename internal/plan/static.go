package plan

import (
	"slices"

	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/trace"
)

const (
	// staticRounds is how many later rounds of draws must come while a value is
	// live to make it static. The state of a second-order filter sees two.
	staticRounds = 3
	// transientRepeats is how many like steps make a Go loop a filter.
	transientRepeats = 4
)

// classify tells fixed parameters from the states of a filter. Resampling thins
// out both, but only a parameter is never replenished.
func (b *builder) classify(blocks [][]*Block) {
	ops := b.plan.Ops
	rounds := b.countRounds()
	repeats, lasting := map[*Shape]int{}, make([]bool, len(ops))
	chained := map[*Shape]bool{} // a step of the shape hands its draws on to the next round
	age := ages{b, map[*ir.Node]int{}}
	origins, static := map[*ir.Node]string{}, make([]span, len(ops)+1)
	hold := func(from, to int, site string) {
		if from <= to && site != "" && (static[from].site == "" || to > static[from].to) {
			static[from] = span{to, site}
		}
	}
	for _, c := range b.columns {
		isCarry := c.def >= 0 && ops[c.def].Kind == BeginBlock
		end := c.last + 1
		if c.last >= 0 && ops[c.last].Kind == EndBlock && !c.outlives {
			end = max(c.last, c.def+1) // it only hands one iteration on to the next
		}
		if c.def < 0 || isCarry {
			continue
		}
		life := rounds[end] - rounds[c.def+1]
		if drawn := age.newest(c.node); life > 0 && drawn != noDraw && rounds[end]-rounds[drawn+1] >= staticRounds {
			hold(c.def+1, c.last, b.origin(c.node, origins))
		}
		lasting[c.def] = lasting[c.def] || life >= staticRounds
		if step := ops[c.def].Step; step != nil && life > 0 && age.newest(c.node) == c.def {
			chained[step.Shape] = true
		}
	}
	for i, op := range ops {
		switch {
		case op.Kind == BeginBlock:
			for _, k := range b.staleCarries(op.Block) {
				hold(i+1, op.Block.End, b.origin(op.Block.First[k], origins))
			}
		case op.Kind == RunStep && op.Step.Draws:
			// Every row of a plate is part of the answer, up to the end of the run. So is
			// every group of a Go loop.
			if repeats[op.Step.Shape]++; len(blocks[i]) == 0 && repeats[op.Step.Shape] == transientRepeats && !chained[op.Step.Shape] && len(op.Step.Records) > 0 {
				hold(i, len(ops)-1, op.Step.Records[0].Variable.Name)
			}
			if within := blocks[i]; len(within) > 0 && !slices.ContainsFunc(within, isScan) {
				hold(within[0].Begin+1, len(ops)-1, within[0].Name())
			}
		}
	}

	var current span
	for i := range ops {
		if current.site == "" || current.to < i || static[i].to > current.to {
			current = static[i]
		}
		ops[i].Static = current.site
		if step := ops[i].Step; step != nil && step.Draws {
			step.Transient = slices.ContainsFunc(blocks[i], isFilter) ||
				len(blocks[i]) == 0 && !lasting[i] && chained[step.Shape] && repeats[step.Shape] >= transientRepeats
		}
	}
}

// span is a static site that is held up to an op.
type span struct {
	to   int
	site string
}

func isScan(b *Block) bool { return !b.Plate }

func isFilter(b *Block) bool { return !b.Plate && b.alternates }

// countRounds returns, for each op, how many times the ops before it draw after
// an observation. A block that both draws and observes counts for many.
func (b *builder) countRounds() []int {
	ops := b.plan.Ops
	rounds, draws, weighs := make([]int, len(ops)+1), make([]int, len(ops)+1), make([]int, len(ops)+1)
	observed := false
	for i, op := range ops {
		rounds[i+1], draws[i+1], weighs[i+1] = rounds[i], draws[i], weighs[i]
		switch op.Kind {
		case RunStep:
			if op.Step.Draws {
				draws[i+1]++
				if observed {
					rounds[i+1]++
				}
				observed = false
			}
			if op.Step.Weighs {
				weighs[i+1]++
				observed = true
			}
		case EndBlock:
			if begin := op.Block.Begin; draws[i] > draws[begin] && weighs[i] > weighs[begin] {
				rounds[i+1] += staticRounds
				op.Block.alternates = true
			}
		}
	}
	return rounds
}

// origin names something random that n depends on, or returns "".
func (b *builder) origin(n *ir.Node, known map[*ir.Node]string) string {
	name, ok := known[n]
	if ok || !n.Varying {
		return name
	}
	switch aux := n.Aux.(type) {
	case *trace.Site:
		name = aux.Statement.Name
	case *trace.Column:
		if def := b.columns[b.homes.Find(n).column].def; def >= 0 {
			name = b.plan.Ops[def].Block.Name()
		}
	case *ir.Function:
		if aux.Draw {
			name = b.homes.Find(n).owner.Site
		}
	}
	for i := 0; name == "" && i < len(n.Operands()); i++ {
		name = b.origin(n.Args[i], known)
	}
	known[n] = name
	return name
}
