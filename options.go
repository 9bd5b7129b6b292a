package mote

import (
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/resample"
	"github.com/mote/mote/internal/smc"
	"github.com/mote/mote/internal/trace"
)

// MaxParticles is the most particles that one run can have; see also [MemoryLimit].
const MaxParticles = lanes.MaxLanes

// Option is a setting of a run.
type Option struct{ set func(*options) }

type options struct {
	smc.Config
	backend          string
	data, inherited  map[string][]float64
	paths, marginals []string
	wasteFree        bool
}

func defaults() *options {
	o := &options{Config: smc.Config{Particles: 10_000, Seed: 1, Threshold: 0.5, Sweeps: 20_000}, data: map[string][]float64{}}
	o.Workers, o.Memory = runtime.GOMAXPROCS(0), lanes.DefaultMemory()
	return o
}

// Particles sets the number of particles. The default is 10,000.
func Particles(n int) Option { return Option{func(o *options) { o.Particles = n }} }

// Seed sets the seed. The default is 1, so repeats of a run need a seed each. One
// seed gives the same bits on every back end and for any number of workers.
func Seed(seed uint64) Option { return Option{func(o *options) { o.Seed = seed }} }

// Data binds numbers to a name that the model asks for with [Model.Data]. They are
// not copied, and must not change while the run lasts.
func Data(name string, values ...float64) Option {
	return Option{func(o *options) { o.data[name] = values }}
}

// Scheme is a way to resample. All keep the evidence unbiased.
type Scheme int

// The resampling schemes, from the one that usually adds least noise.
const (
	Systematic  = Scheme(resample.Systematic)
	Stratified  = Scheme(resample.Stratified)
	Residual    = Scheme(resample.Residual)
	Multinomial = Scheme(resample.Multinomial)
)

// Resampling sets the scheme. The default is [Systematic].
func Resampling(s Scheme) Option { return Option{func(o *options) { o.Scheme = resample.Scheme(s) }} }

// ResampleBelow resamples when the effective sample size is below this share of the
// particles, and more draws follow. The default is 0.5; 0 is never, and 1 always.
func ResampleBelow(share float64) Option { return Option{func(o *options) { o.Threshold = share }} }

// RescueBudget bounds the Metropolis sweeps that a run spends on one collapse. The
// default is 20,000. With 0 there is no rescue and no [ErrCollapse]: the evidence is
// then exactly unbiased, where a rescue adds a bias of order 1/N.
func RescueBudget(sweeps int) Option { return Option{func(o *options) { o.Sweeps = sweeps }} }

// WasteFree makes a rescue run few chains of about the given length and keep all
// their states, where it would move every particle until they mix. Each stage then
// costs one evaluation a particle. Use it with many particles on a target that mixes
// slowly; there must be at least 128 particles for each step of a chain.
func WasteFree(chainLength int) Option {
	return Option{func(o *options) { o.ChainLength, o.wasteFree = chainLength, true }}
}

// KeepPaths keeps every iteration of the named sites of a scan, for [Result.Paths].
// It takes 8 bytes for each particle, element and iteration.
func KeepPaths(sites ...string) Option {
	return Option{func(o *options) { o.paths = append(o.paths, sites...) }}
}

// KeepMarginals keeps the named sites of a scan with the weights at the end of each
// iteration, for [Result.Filtered]. It takes 8 bytes more than [KeepPaths].
func KeepMarginals(sites ...string) Option {
	return Option{func(o *options) { o.marginals = append(o.marginals, sites...) }}
}

// Workers bounds the goroutines that share the work. The default is GOMAXPROCS.
func Workers(n int) Option { return Option{func(o *options) { o.Workers = n }} }

// Backend chooses the code that runs: "avx512", "avx2" or "portable", an interpreter
// that needs no executable memory. The default is the one that the environment
// variable MOTE_BACKEND names, or else the fastest that works.
func Backend(name string) Option { return Option{func(o *options) { o.backend = name }} }

// MemoryLimit bounds the bytes of a run's particles. The default is 16 GiB, or the Go
// runtime's memory limit if that is lower.
func MemoryLimit(bytes int64) Option { return Option{func(o *options) { o.Memory = bytes }} }

// Progress describes a run that is under way.
type Progress struct {
	// Done is the share of the model that has run. It falls when a rescue goes back.
	Done float64
	// ESS is the effective sample size.
	ESS float64
	// Temperature is below 1 while a rescue is bringing in an observation.
	Temperature float64
	// Site names the latest observation.
	Site string
}

// OnProgress calls f, on the goroutine of the run, each time the weights have been
// measured. That can be many times in a millisecond.
func OnProgress(f func(Progress)) Option {
	return Option{func(o *options) {
		if o.Progress = nil; f != nil {
			o.Progress = func(p smc.Progress) { f(Progress(p)) }
		}
	}}
}

// apply sets opts, and checks them against the program.
func (o *options) apply(p *Program, opts []Option) (config smc.Config, err error) {
	for _, opt := range opts {
		if opt.set != nil {
			opt.set(o)
		}
	}
	if err := o.check(); err != nil {
		return config, err
	}
	if o.backend != "" || o.Backend == nil {
		if o.Backend, err = backend.Choose(o.backend); err != nil {
			return config, badArgument("%w", err)
		}
	}
	if o.Data, err = o.bind(p.plan.Trace); err != nil {
		return config, err
	}
	o.Keep = make([]smc.Keep, len(p.plan.Trace.Variables))
	if err := o.keep(p.plan.Trace, o.paths, smc.KeepPath); err != nil {
		return config, err
	}
	return o.Config, o.keep(p.plan.Trace, o.marginals, smc.KeepMarginals)
}

func checkParticles(n int) error {
	switch {
	case n < 1:
		return badArgument("the number of particles is %d: it must be at least 1", n)
	case n > MaxParticles:
		return fmt.Errorf("mote: %w: the number of particles is %d, and the limit is %d", ErrLimit, n, MaxParticles)
	}
	return nil
}

func (o *options) check() error {
	const leastChains = 128
	switch err := checkParticles(o.Particles); {
	case err != nil:
		return err
	case o.Workers < 1:
		return badArgument("Workers is %d: it must be at least 1", o.Workers)
	case math.IsNaN(o.Threshold) || o.Threshold < 0 || o.Threshold > 1:
		return badArgument("ResampleBelow is %v: it must be from 0 to 1", o.Threshold)
	case o.Scheme < resample.Systematic || o.Scheme > resample.Multinomial:
		return badArgument("%d is not a resampling scheme", o.Scheme)
	case o.Sweeps < 0:
		return badArgument("RescueBudget is %d: it must not be negative", o.Sweeps)
	case o.wasteFree && (o.ChainLength < 4 || o.ChainLength > o.Particles/leastChains):
		return badArgument("WasteFree is %d: with %d particles it must be from 4 to %d", o.ChainLength, o.Particles, o.Particles/leastChains)
	}
	return nil
}

func (o *options) bind(t *trace.Trace) (columns [][]float64, err error) {
	for _, name := range slices.Sorted(maps.Keys(o.data)) {
		if !slices.Contains(t.Data, name) {
			return nil, badArgument("the model asks for no data named %q, only for %q", name, t.Data)
		}
	}
	for _, name := range t.Data {
		column, ok := o.data[name]
		if !ok {
			if column, ok = o.inherited[name]; !ok {
				return nil, badArgument("the model asks for data named %q: give it with the Data option", name)
			}
		}
		columns, o.data[name] = append(columns, column), column
	}
	return columns, nil
}

func (o *options) keep(t *trace.Trace, names []string, keep smc.Keep) error {
	for _, name := range names {
		i := slices.IndexFunc(t.Variables, func(v *trace.Variable) bool { return v.Name == name })
		if i < 0 || len(t.Variables[i].Within) == 0 {
			return badArgument("cannot keep each step of %q: no scan samples or records a site of that name", name)
		}
		o.Keep[i] |= keep
	}
	return nil
}
