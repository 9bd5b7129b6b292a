package mote_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/mote/mote"
	"github.com/mote/mote/dist"
	"github.com/mote/mote/vec"
)

// These tests generate random models. Each piece of one comes in two forms: calls to
// the public API, and plain Go for one particle. No product is added to anything, so
// nothing is fused and the two must agree exactly.

// bindings holds the variables of a random model, by number.
type bindings[V, A any] struct {
	values map[int]V
	arrays map[int]A
	// turns holds the iterations of the Go loops that are open.
	turns []int
}

func (b *bindings[V, A]) name(id int) string { return fmt.Sprint("s", id, b.turns) }

func (b *bindings[V, A]) bind(ids []int, values []V) {
	for k, id := range ids {
		b.values[id] = values[k]
	}
}

// byTurn picks a choice by the iteration of the innermost Go loop.
func byTurn[T any](turns []int, choices []T) T {
	if len(turns) == 0 {
		return choices[0]
	}
	return choices[turns[len(turns)-1]%len(choices)]
}

// tracing is a random model while it is traced.
type tracing struct {
	bindings[vec.Value, vec.Array]
	*mote.Model
	blocks int
	// inBlock tells, for each recorded name, whether a scan or plate holds it.
	inBlock map[string]bool
}

func (m *tracing) recorded(id int) string {
	m.inBlock[m.name(id)] = m.blocks > 0
	return m.name(id)
}

// oneParticle interprets a random model, given the values of its sites.
type oneParticle struct {
	bindings[float64, []float64]
	t *rapid.T
	// unread holds what the result records under each name, in order.
	unread    map[string][]float64
	logWeight float64
}

func (p *oneParticle) read(id int) float64 {
	name := p.name(id)
	values := p.unread[name]
	if len(values) == 0 {
		p.t.Fatalf("the result has too few values of %s", name)
	}
	p.unread[name] = values[1:]
	return values[0]
}

func (p *oneParticle) expect(id int, want float64) {
	if got := p.read(id); got != want {
		p.t.Fatalf("%s = %v, want %v", p.name(id), got, want)
	}
}

type term struct {
	trace func(*tracing) vec.Value
	eval  func(*oneParticle) float64
}

type terms []term

func (ts terms) trace(m *tracing) (out []vec.Value) {
	for _, t := range ts {
		out = append(out, t.trace(m))
	}
	return out
}

func (ts terms) eval(p *oneParticle) (out []float64) {
	for _, t := range ts {
		out = append(out, t.eval(p))
	}
	return out
}

type action struct {
	trace func(*tracing)
	eval  func(*oneParticle)
}

func inOrder(actions []action) action {
	return action{func(m *tracing) {
		for _, a := range actions {
			a.trace(m)
		}
	}, func(p *oneParticle) {
		for _, a := range actions {
			a.eval(p)
		}
	}}
}

func applied(f func(x []vec.Value) vec.Value, g func(x []float64) float64, args ...term) term {
	return term{
		func(m *tracing) vec.Value { return f(terms(args).trace(m)) },
		func(p *oneParticle) float64 { return g(terms(args).eval(p)) },
	}
}

func literal(numbers ...float64) term {
	return term{
		func(m *tracing) vec.Value { return vec.Of(byTurn(m.turns, numbers)) },
		func(p *oneParticle) float64 { return byTurn(p.turns, numbers) },
	}
}

// local reads a variable. With several, the steps of a Go loop differ only in wiring.
func local(ids ...int) term {
	return term{
		func(m *tracing) vec.Value { return m.values[byTurn(m.turns, ids)] },
		func(p *oneParticle) float64 { return p.values[byTurn(p.turns, ids)] },
	}
}

func bounded(x term) term {
	return applied(func(x []vec.Value) vec.Value { return vec.Clamp(x[0], -8, 8) }, func(x []float64) float64 { return min(max(x[0], -8), 8) }, x)
}

// wholeUpTo turns x into a whole number from 0 to most.
func wholeUpTo(x, most term) term {
	return applied(func(x []vec.Value) vec.Value { return vec.Min(vec.Floor(vec.Abs(x[0])), x[1]) },
		func(x []float64) float64 { return min(math.Floor(math.Abs(x[0])), x[1]) }, x, most)
}

func lengthOf(array int) term {
	return term{func(m *tracing) vec.Value { return m.arrays[array].Len() }, func(p *oneParticle) float64 { return float64(len(p.arrays[array])) }}
}

// elementOf reads an array near i, or gives 0 if the array is empty.
func elementOf(array int, i term) term {
	i = wholeUpTo(i, applied(func(x []vec.Value) vec.Value { return x[0].Shift(-1) }, func(x []float64) float64 { return x[0] - 1 }, lengthOf(array)))
	return term{func(m *tracing) vec.Value {
		return vec.Where(vec.Greater(m.arrays[array].Len(), 0), m.arrays[array].At(i.trace(m)), 0)
	}, func(p *oneParticle) float64 {
		if len(p.arrays[array]) == 0 {
			return 0
		}
		return p.arrays[array][int(i.eval(p))]
	}}
}

// The arrays that a run binds as data.
const (
	countsData = iota
	gappyData
	firstFreeID
)

// author writes a random model. It is passed by value into a nested body, so that
// what the body defines goes out of scope after it.
type author struct {
	t      *rapid.T
	lastID *int
	// sd is that of the observations.
	sd    float64
	moves bool

	values, arrays, sites []int
	// shared lists the values that all particles share, outside any vec loop.
	shared []int
	// siteTurns holds the number of Go loops around each site.
	siteTurns              map[int]int
	depth, blocks, goLoops int
}

func (a *author) upTo(n int) int { return rapid.IntRange(0, n).Draw(a.t, "") }

// among favours no choice, where rapid's own generators favour the first few.
func (a *author) among(n int) int {
	return int(rapid.Uint64().Draw(a.t, "") * 0x9e3779b97f4a7c15 >> 33 % uint64(n))
}

func (a *author) oneOf(ids []int) int { return ids[len(ids)-1-a.upTo(len(ids)-1)] }

// define adds n new numbers to a list of those in scope, and returns them.
func (a *author) define(list *[]int, n int) (ids []int) {
	for range n {
		*a.lastID++
		ids = append(ids, *a.lastID)
	}
	*list = slices.Concat(*list, ids)
	return ids
}

func (a *author) newID() int { return a.define(new([]int), 1)[0] }

func (a *author) constant() term {
	numbers := make([]float64, 1+a.upTo(2))
	for i := range numbers {
		numbers[i] = []float64{0.75, 0, 1, -1.5, 2}[a.among(5)]
	}
	return literal(numbers...)
}

// sharedTerm returns a value that is the same in all particles.
func (a *author) sharedTerm() term {
	switch kind := a.among(6); {
	case kind < 2 && len(a.shared) > 0:
		return local(a.oneOf(a.shared))
	case kind == 2:
		return elementOf(countsData, a.sharedTerm())
	case kind == 3:
		return lengthOf(a.oneOf(a.arrays))
	case kind == 4: // too deep for each step to compute again
		return applied(func(x []vec.Value) vec.Value {
			for range 40 {
				x[0] = x[0].Neg()
			}
			return x[0]
		}, func(x []float64) float64 { return x[0] }, a.sharedTerm())
	}
	return literal(float64((2+a.among(4))%4), float64(a.among(4)))
}

func (a *author) count() term { return wholeUpTo(a.sharedTerm(), literal(3)) }

func (a *author) term(size int) term {
	if size == 0 {
		switch kind := a.among(8); {
		case kind < 3 && len(a.values) > 0:
			return local(a.oneOf(a.values), a.oneOf(a.values))
		case kind < 6 && len(a.values) > 0:
			return local(a.oneOf(a.values))
		case kind == 6:
			return a.sharedTerm()
		}
		return a.constant()
	}
	arg := func() term { return a.term(a.among(size)) }
	switch a.among(7) {
	case 0:
		return applied(func(x []vec.Value) vec.Value { return x[0].Add(x[1]) }, func(x []float64) float64 { return x[0] + x[1] }, arg(), arg())
	case 1:
		return applied(func(x []vec.Value) vec.Value { return x[0].Sub(x[1]) }, func(x []float64) float64 { return x[0] - x[1] }, arg(), arg())
	case 2:
		return bounded(applied(func(x []vec.Value) vec.Value { return x[0].Mul(x[1]) }, func(x []float64) float64 { return x[0] * x[1] }, arg(), arg()))
	case 3:
		return applied(func(x []vec.Value) vec.Value {
			less := vec.Less(x[0], x[1])
			return vec.Where(less, vec.Require(less, x[2], "the branch is not taken"), x[0])
		}, func(x []float64) float64 {
			if x[0] < x[1] {
				return x[2]
			}
			return x[0]
		}, arg(), arg(), arg())
	case 4:
		offset := float64(a.among(3))
		f := func(x []float64) float64 { return math.Sin(x[0]+offset) - x[1] }
		return applied(func(x []vec.Value) vec.Value { return vec.Call(f, x...) }, f, arg(), arg())
	case 5:
		return elementOf(a.oneOf(a.arrays), arg())
	}
	return a.term(0)
}

// terms returns values to carry or return. Many are bare variables, so that carries
// swap and pass through.
func (a *author) terms(n int) (ts terms) {
	for range n {
		if a.among(2) == 0 {
			ts = append(ts, a.term(0))
		} else {
			ts = append(ts, bounded(a.term(2)))
		}
	}
	return ts
}

func (a *author) actions(most int, pure bool) action {
	actions := make([]action, a.among(most+1))
	for i := range actions {
		actions[i] = a.action(pure)
	}
	return inOrder(actions)
}

// action returns a statement. A pure one suits the body of a vec loop.
func (a *author) action(pure bool) action {
	choices := []func() action{a.let, a.let}
	if a.depth < 3 {
		choices = append(choices, func() action { return a.repeat([]repeatKind{vecLoop, vecStack}[a.among(2)]) })
	}
	if !pure {
		choices = append(choices, a.sample, a.sample, a.record, a.record, a.record, a.observe, a.observe, a.factor)
		if a.depth < 3 {
			for _, kind := range []repeatKind{modelScan, modelScan, modelPlate, goLoop} {
				choices = append(choices, func() action { return a.repeat(kind) })
			}
		}
		if a.moves && len(a.sites) > 0 {
			choices = append(choices, a.move)
		}
		if a.blocks == 0 {
			choices = append(choices, a.recordArray)
		}
	}
	return choices[a.among(len(choices))]()
}

func (a *author) let() action {
	x := a.term(2)
	id := a.define(&a.values, 1)[0]
	return action{func(m *tracing) { m.values[id] = x.trace(m) }, func(p *oneParticle) { p.values[id] = x.eval(p) }}
}

func (a *author) sample() action {
	centre, flat := bounded(a.term(1)), a.among(3) == 0
	id := a.define(&a.values, 1)[0]
	a.sites, a.siteTurns[id] = append(slices.Clip(a.sites), id), a.goLoops
	return action{func(m *tracing) {
		c := centre.trace(m)
		var d dist.Univariate = dist.Normal(c, 1)
		if flat {
			d = dist.Uniform(c.Shift(-1), c.Shift(1))
		}
		m.values[id] = m.Sample(m.recorded(id), d)
	}, func(p *oneParticle) {
		p.values[id] = p.read(id)
		if c := centre.eval(p); flat && math.Abs(p.values[id]-c) > 1+1e-14 {
			p.t.Fatalf("%s = %v is not within 1 of %v", p.name(id), p.values[id], c)
		}
	}}
}

func (a *author) record() action {
	x, id := a.term(a.among(3)), a.newID()
	return action{func(m *tracing) { m.Deterministic(m.recorded(id), x.trace(m)) }, func(p *oneParticle) { p.expect(id, x.eval(p)) }}
}

func (a *author) recordArray() action {
	array, id := a.oneOf(a.arrays), a.newID()
	return action{func(m *tracing) { m.DeterministicArray(m.recorded(id), m.arrays[array]) }, func(p *oneParticle) {
		for _, x := range p.arrays[array] {
			p.expect(id, x)
		}
	}}
}

func (a *author) observe() action {
	mean, y, id, sd := bounded(a.term(a.among(3))), a.constant(), a.newID(), a.sd
	if a.among(2) == 0 {
		y = elementOf(gappyData, a.sharedTerm())
	}
	return action{func(m *tracing) { m.ObserveValue(m.name(id), dist.Normal(mean.trace(m), sd), y.trace(m)) }, func(p *oneParticle) {
		if z := (y.eval(p) - mean.eval(p)) / sd; !math.IsNaN(z) {
			p.logWeight -= z*z/2 + math.Log(sd*math.Sqrt(2*math.Pi))
		}
	}}
}

// factor weighs by a value, and may rule out or fail the particles in a narrow band.
func (a *author) factor() action {
	x, kind, id := bounded(a.term(1)), a.among(3), a.newID()
	return action{func(m *tracing) {
		w := x.trace(m)
		band := vec.Between(w, 0.3, 0.4)
		m.Factor(m.name(id), []vec.Value{w, vec.Where(band, math.Inf(-1), w), vec.FailUnless(band.Not(), w, "in the band")}[kind])
	}, func(p *oneParticle) {
		w := x.eval(p)
		if p.logWeight += w; kind > 0 && 0.3 <= w && w <= 0.4 {
			p.t.Fatalf("a particle has outlived %s", p.name(id))
		}
	}}
}

func (a *author) move() action {
	id, proposal := a.oneOf(a.sites), []mote.Proposal{mote.RandomWalk(0.5), mote.Adaptive()}[a.among(2)]
	turns := a.siteTurns[id]
	return action{func(m *tracing) { m.Move(proposal, fmt.Sprint("s", id, m.turns[:turns])) }, func(*oneParticle) {}}
}

type repeatKind int

const (
	modelScan repeatKind = iota
	modelPlate
	goLoop
	vecLoop
	vecStack
)

// repetition is a loop of any kind: each binds an index and a state, runs a body, and
// leaves its last state and the arrays of its outputs.
type repetition struct {
	kind                repeatKind
	count               term
	first, next, output terms
	body                action
	index               int
	state, last, arrays []int
}

func (a *author) repeat(kind repeatKind) action {
	r, inner := &repetition{kind: kind, count: a.count()}, *a
	inner.depth++
	r.index = inner.define(&inner.values, 1)[0]
	switch kind {
	case modelScan, modelPlate:
		inner.blocks, inner.shared = a.blocks+1, append(slices.Clip(a.shared), r.index)
	case goLoop:
		inner.goLoops, r.count = a.goLoops+1, literal(float64(2+a.among(3)))
	case vecLoop:
		r.count = wholeUpTo(a.term(1), literal(3))
	}
	if kind != modelPlate {
		r.first = a.terms(a.among(4))
	}
	r.state = inner.define(&inner.values, len(r.first))
	r.body = inner.actions(5-a.depth, kind >= vecLoop)
	r.next = inner.terms(len(r.first))
	if kind == modelPlate || kind == vecStack {
		r.output = inner.terms(a.among(3))
	}
	r.last, r.arrays = a.define(&a.values, len(r.first)), a.define(&a.arrays, len(r.output))
	return action{r.trace, r.eval}
}

func (r *repetition) trace(m *tracing) {
	both := func(i vec.Value, state []vec.Value) (next, output []vec.Value) {
		m.values[r.index] = i
		m.bind(r.state, state)
		r.body.trace(m)
		return r.next.trace(m), r.output.trace(m)
	}
	step := func(i vec.Value, state []vec.Value) []vec.Value { // no kind that uses it has both
		next, output := both(i, state)
		return append(next, output...)
	}
	n, state := r.count.trace(m), r.first.trace(m)
	var arrays []vec.Array
	switch r.kind {
	case modelScan:
		m.blocks++
		state = m.Scan(n, state, step)
		m.blocks--
	case modelPlate:
		m.blocks++
		arrays = m.PlateArrays(n, func(i vec.Value) []vec.Value { return step(i, nil) })
		m.blocks--
	case goLoop:
		turns, _ := n.Constant()
		for i := range int(turns) {
			m.turns = append(m.turns, i)
			state = step(vec.Of(i), state)
			m.turns = m.turns[:len(m.turns)-1]
		}
	case vecLoop:
		state = vec.Loop(n, state, step)
	case vecStack:
		state, arrays = vec.Stack(n, state, both)
	}
	m.bind(r.last, state)
	for k, id := range r.arrays {
		m.arrays[id] = arrays[k]
	}
}

func (r *repetition) eval(p *oneParticle) {
	state, arrays, outer := r.first.eval(p), make([][]float64, len(r.arrays)), p.turns
	for i := range int(r.count.eval(p)) {
		if r.kind == goLoop {
			p.turns = append(slices.Clip(outer), i)
		}
		p.values[r.index] = float64(i)
		p.bind(r.state, state)
		r.body.eval(p)
		state = r.next.eval(p)
		for k, x := range r.output.eval(p) {
			arrays[k] = append(arrays[k], x)
		}
	}
	p.turns = outer
	p.bind(r.last, state)
	for k, id := range r.arrays {
		p.arrays[id] = arrays[k]
	}
}

// randomModel is a compiled random model with its data.
type randomModel struct {
	body    action
	program *mote.Program
	inBlock map[string]bool
	data    map[int][]float64
}

func drawModel(t *rapid.T, sd float64, moves bool) *randomModel {
	lastID := firstFreeID
	a := &author{t: t, lastID: &lastID, sd: sd, moves: moves, arrays: []int{countsData}, siteTurns: map[int]int{}}
	actions := []action{a.sample(), a.actions(6, false), a.observe(), a.actions(6, false), a.record()}
	for _, id := range a.values {
		if name := a.newID(); a.among(2) == 0 { // used long after it was made
			actions = append(actions, action{
				func(m *tracing) { m.Deterministic(m.recorded(name), m.values[id]) },
				func(p *oneParticle) { p.expect(name, p.values[id]) },
			})
		}
	}
	r := &randomModel{body: inOrder(actions), inBlock: map[string]bool{}, data: map[int][]float64{
		countsData: []float64{2, 0, 3, 1}[:4-a.upTo(4)],
		gappyData:  []float64{0.5, math.NaN(), -1, math.NaN(), 0.25}[a.upTo(5):],
	}}
	var err error
	r.program, err = mote.Compile(func(m *mote.Model) {
		arrays := map[int]vec.Array{countsData: m.Data("counts"), gappyData: m.Data("gappy")}
		r.body.trace(&tracing{bindings[vec.Value, vec.Array]{values: map[int]vec.Value{}, arrays: arrays}, m, 0, r.inBlock})
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *randomModel) run(t *rapid.T, opts ...mote.Option) *mote.Result {
	opts = append(opts, mote.Data("counts", r.data[countsData]...), mote.Data("gappy", r.data[gappyData]...))
	res, err := r.program.Run(t.Context(), opts...)
	if errors.Is(err, mote.ErrImpossible) {
		t.Skip(err)
	}
	if err != nil && !errors.Is(err, mote.ErrCollapse) {
		t.Fatal(err)
	}
	return res
}

// record returns a result and every value of every name, with a row for each particle.
func (r *randomModel) record(t *rapid.T, opts ...mote.Option) (*mote.Result, map[string]*mat.Dense) {
	for name, inBlock := range r.inBlock {
		if inBlock {
			opts = append(opts, mote.KeepPaths(name))
		}
	}
	res, recorded := r.run(t, opts...), map[string]*mat.Dense{}
	for name, inBlock := range r.inBlock {
		values, err := res.Matrix(name)
		if inBlock {
			values, err = res.Paths(name)
		}
		if err == nil { // otherwise it is empty, and the interpreter must not ask for it
			recorded[name] = values
		}
	}
	return res, recorded
}

// interpret checks what a live particle records, and returns its log weight.
func (r *randomModel) interpret(t *rapid.T, recorded map[string]*mat.Dense, particle int) float64 {
	p := &oneParticle{t: t, unread: map[string][]float64{}}
	p.values, p.arrays = map[int]float64{}, maps.Clone(r.data)
	for name, values := range recorded {
		p.unread[name] = values.RawRowView(particle)
	}
	r.body.eval(p)
	for name, rest := range p.unread {
		if len(rest) > 0 {
			t.Fatalf("the result has %d values of %s too many", len(rest), name)
		}
	}
	return p.logWeight
}

// check runs the model and interprets some of the particles that have any weight.
func (r *randomModel) check(t *rapid.T, opts ...mote.Option) mote.Diagnostics {
	res, recorded := r.record(t, opts...)
	for i := 0; i < res.Len(); i += 7 {
		if res.Weights().AtVec(i) > 0 {
			r.interpret(t, recorded, i)
		}
	}
	return res.Diagnostics()
}

// checkModels fixes rapid's seed, unless the command line has set it.
func checkModels(t *testing.T, property func(*rapid.T)) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

func TestRandomModelsWeighAsInterpreted(t *testing.T) {
	const particles = 70
	checkModels(t, func(t *rapid.T) {
		r := drawModel(t, 2, false)
		res, recorded := r.record(t, mote.Particles(particles), mote.ResampleBelow(0), mote.RescueBudget(0))
		for i, share := range res.LogWeights().RawVector().Data {
			if math.IsInf(share, -1) {
				continue
			}
			got, want := share+res.LogEvidence()+math.Log(particles), r.interpret(t, recorded, i)
			if !(math.Abs(got-want) <= 1e-11*(1+math.Abs(want))) {
				t.Fatalf("particle %d has log weight %v, want %v", i, got, want)
			}
		}
	})
}

func TestRandomModelsSurviveResampling(t *testing.T) {
	resamplings := 0
	checkModels(t, func(t *rapid.T) {
		resamplings += drawModel(t, 2, false).check(t, mote.Particles(150), mote.ResampleBelow(1), mote.RescueBudget(0)).Resamplings
	})
	if resamplings == 0 {
		t.Error("no model was resampled")
	}
}

func TestRandomModelsSurviveMoves(t *testing.T) {
	moves := 0
	checkModels(t, func(t *rapid.T) {
		moves += drawModel(t, 2, true).check(t, mote.Particles(150), mote.ResampleBelow(1), mote.RescueBudget(0)).Moves
	})
	if moves == 0 {
		t.Error("no model was moved")
	}
}

func TestRandomModelsSurviveRescues(t *testing.T) {
	stages := 0
	checkModels(t, func(t *rapid.T) {
		stages += drawModel(t, 0.02, false).check(t, mote.Particles(200), mote.RescueBudget(30)).Temperings
	})
	if stages == 0 {
		t.Error("no model was rescued")
	}
}

// Keeping paths runs a rolled block one iteration at a time, so that is varied too.
func TestRandomModelsGiveTheSameBitsEverywhere(t *testing.T) {
	var backends []string
	for _, name := range []string{"portable", "avx2", "avx512"} {
		if _, err := mote.Run(t.Context(), func(*mote.Model) {}, mote.Backend(name)); err == nil {
			backends = append(backends, name)
		}
	}
	checkModels(t, func(t *rapid.T) {
		r := drawModel(t, 0.5, true)
		opts := []mote.Option{mote.Particles(1100), mote.RescueBudget(3)}
		want, _ := r.record(t, append(opts, mote.Workers(1))...)
		backend := rapid.SampledFrom(backends).Draw(t, "back end")
		got := r.run(t, append(opts, mote.Workers(3), mote.Backend(backend))...)
		if got.LogEvidence() != want.LogEvidence() || !mat.Equal(got.LogWeights(), want.LogWeights()) {
			t.Fatalf("the weights differ; the log evidence is %v, want %v", got.LogEvidence(), want.LogEvidence())
		}
		for name := range r.inBlock {
			values, err := got.Matrix(name)
			wantValues, wantErr := want.Matrix(name)
			if (err == nil) != (wantErr == nil) {
				t.Fatalf("%s gives error %v, want %v", name, err, wantErr)
			}
			for i := 0; err == nil && i < got.Len(); i++ {
				if got.Weights().AtVec(i) > 0 && !slices.Equal(values.RawRowView(i), wantValues.RawRowView(i)) {
					t.Fatalf("%s = %v in particle %d, want %v", name, values.RawRowView(i), i, wantValues.RawRowView(i))
				}
			}
		}
	})
}
