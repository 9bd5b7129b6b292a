package smc

import (
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/plan"
)

// estimate sizes the run before anything is allocated, and refuses one that would
// pass the memory limit. It takes each block to be as long as in the first
// iteration of those around it; the runner enforces the limit exactly.
func (e *engine) estimate() error {
	m := &e.machine
	const weightColumns = 2
	columns := float64(weightColumns)
	type extent struct{ all, final float64 } // iterations, and those that are recorded
	extents := []extent{{1, 1}}
	for _, op := range e.plan.Ops {
		in := extents[len(extents)-1]
		e.ticks += in.all
		switch op.Kind {
		case plan.BeginBlock:
			n := m.number(op.Block.Count)
			if !(n >= 0) {
				n = 0
			}
			if in.all *= n; op.Block.Plate {
				in.final *= n
			}
			extents, m.frames = append(extents, in), append(m.frames, frame{})
		case plan.EndBlock:
			extents, m.frames = extents[:len(extents)-1], m.frames[:len(m.frames)-1]
		case plan.RunStep:
			for _, r := range op.Step.Records {
				times, width := in.final, float64(len(r.Slots))
				if keep := e.Keep[r.Variable.Index]; keep&KeepMarginals != 0 {
					times, width = in.all, width+1
				} else if keep != 0 {
					times = in.all
				}
				columns += times * width
			}
		}
	}
	return lanes.CheckMemory(8*columns*float64(e.runner.Padded), e.Memory)
}
