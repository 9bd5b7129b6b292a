package mote

import (
	"context"

	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/result"
	"github.com/mote/mote/internal/smc"
	"github.com/mote/mote/internal/trace"
)

// Run is [Compile] followed by [Program.Run].
func Run(ctx context.Context, model func(*Model), opts ...Option) (*Result, error) {
	program, err := Compile(model)
	if err != nil {
		return nil, err
	}
	return program.Run(ctx, opts...)
}

// Program is a traced model. It can run many times, on new [Data], and from many
// goroutines at once. Its machine code is made on first use, and kept.
type Program struct{ plan *plan.Plan }

// Compile calls model once to trace it.
func Compile(model func(*Model)) (*Program, error) {
	if model == nil {
		return nil, badArgument("the model is nil")
	}
	t, err := trace.Build(func(b *trace.Builder) { model(&Model{b: b}) })
	if err != nil {
		return nil, ours(err)
	}
	return &Program{plan.New(t)}, nil
}

// Run takes particles through the model by sequential Monte Carlo.
//
// Observations change their weights, and they are resampled before a draw if few are
// effective. If they collapse, Run goes back and brings the observations in slowly,
// with Metropolis moves. If that fails too, it returns the result with [ErrCollapse].
func (p *Program) Run(ctx context.Context, opts ...Option) (*Result, error) {
	o := defaults()
	config, err := o.apply(p, opts)
	if err != nil {
		return nil, err
	}
	return p.run(ctx, config, o)
}

func (p *Program) run(ctx context.Context, config smc.Config, o *options) (*Result, error) {
	r, err := smc.Run(ctx, p.plan, config)
	if r == nil {
		return nil, ours(err)
	}
	r.Data = o.data
	return (*Result)(result.NewHandle(r)), ours(err)
}
