package plan_test

import (
	"errors"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/mote/mote"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/plan"
	"github.com/mote/mote/internal/random"
	"github.com/mote/mote/internal/trace"
	"github.com/mote/mote/vec"
)

func planOf(t *testing.T, model func(*trace.Builder)) *plan.Plan {
	t.Helper()
	traced, err := trace.Build(model)
	if err != nil {
		t.Fatal(err)
	}
	return plan.New(traced)
}

func sample(b *trace.Builder, name string, mean *ir.Node) *ir.Node {
	b.Enter(name)
	return b.Sample([]*ir.Node{mean.Add(random.Normal(b.Rand.Next(0)))}, false, trace.Domain{Kind: trace.Opaque}, nil)[0]
}

func weigh(b *trace.Builder, name string, logProb *ir.Node) {
	b.Enter(name)
	b.Weigh(logProb)
}

func TestAGoLoopSharesOneShapeAndFewSlots(t *testing.T) {
	const steps = 500
	p := planOf(t, func(b *trace.Builder) {
		parameter := sample(b, "parameter", ir.Const(0))
		x := parameter
		for i := range steps {
			x = sample(b, "x"+strconv.Itoa(i), x.Mul(ir.Const(0.9)).Add(parameter))
			weigh(b, "y"+strconv.Itoa(i), x.Sub(ir.Const(float64(i%3))).Abs().Neg())
		}
	})
	if len(p.Ops) != steps || p.Slots > 3 {
		t.Fatalf("%d ops on %d slots, want %d on at most 3", len(p.Ops), p.Slots, steps)
	}
	// The first step also draws the parameter, which the second reads as its state too.
	for i := 2; i < steps; i++ {
		step := p.Ops[i].Step
		if step.Shape != p.Ops[2].Step.Shape || len(step.Consts) != 1 || step.Consts[0] != float64(i%3) {
			t.Fatalf("step %d has a shape of its own, or its constants %v are not just its datum", i, step.Consts)
		}
	}
}

func TestStepsThatDifferInWiringDoNotShare(t *testing.T) {
	p := planOf(t, func(b *trace.Builder) {
		x, y := b.Given(false), b.Given(false)
		for i, n := range []*ir.Node{x.Sub(y).Mul(x), y.Sub(x).Mul(y), x.Sub(y).Mul(y), x.Sub(x).Mul(x), x.Add(y).Mul(x)} {
			weigh(b, strconv.Itoa(i), n)
		}
	})
	for i, a := range p.Ops {
		for j, b := range p.Ops[:i] {
			if shared, want := a.Step.Shape == b.Step.Shape, i == 1; shared != want {
				t.Errorf("steps %d and %d share a shape: %v, want %v", j, i, shared, want)
			}
		}
	}
}

func TestStepsThatDifferInWhatIsReadLaterDoNotShare(t *testing.T) {
	p := planOf(t, func(b *trace.Builder) {
		x := b.Given(false)
		first, second := x.Sqrt(), x.Sqrt().Floor()
		weigh(b, "first", first.Floor())
		weigh(b, "second", second)
		weigh(b, "later", first.Add(second))
	})
	if p.Ops[0].Step.Shape == p.Ops[1].Step.Shape {
		t.Error("steps that store different values share a shape")
	}
}

func TestWhatIterationsShareIsHoistedAndThePlateRolled(t *testing.T) {
	p := planOf(t, func(b *trace.Builder) {
		x := b.Given(false)
		b.Plate(ir.Const(10), func(i *ir.Node) []*ir.Node {
			weigh(b, "y", x.Sqrt().Mul(i))
			return nil
		})
	})
	before, block, body := p.Ops[0].Step, p.Ops[1].Block, p.Ops[2].Step
	if !block.Rolled || len(before.Out) != 1 || len(body.In) != 1 || body.In[0] != before.Out[0] {
		t.Errorf("rolled is %v; the step before writes %v and the body reads %v", block.Rolled, before.Out, body.In)
	}
}

func TestOneGraphCanBePlannedManyTimesAtOnce(t *testing.T) {
	shared := vec.Loop(3, vec.Vector(1), func(i vec.Value, s []vec.Value) []vec.Value { return []vec.Value{s[0].Add(s[0]).Add(i)} })
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			out, err := vec.Map(t.Context(), func([]vec.Value) []vec.Value { return []vec.Value{shared[0].Mul(shared[0])} })
			if err != nil || out[0][0] != 144 {
				t.Errorf("got %v and error %v, want 144", out, err)
			}
		})
	}
	group.Wait()
}

func TestAProgramDropsTheGraphsOfLikeSteps(t *testing.T) {
	const observations, mostBytes = 5000, 600 // the graph of one takes over 1,000
	model := regression(observations)
	before := heapInUse()
	program, err := mote.Compile(model)
	if err != nil {
		t.Fatal(err)
	}
	if kept := (heapInUse() - before) / observations; kept > mostBytes {
		t.Errorf("the program keeps %.0f bytes for each observation", kept)
	}
	runtime.KeepAlive(program)
	runtime.KeepAlive(model)
}

func TestALongChainRuns(t *testing.T) {
	const terms = 50_000
	out, err := vec.Map(t.Context(), func(x []vec.Value) []vec.Value {
		sum := vec.Of(0)
		for i := range terms {
			sum = sum.Add(x[0].Scale(float64(i)))
		}
		return []vec.Value{sum}
	}, []float64{2})
	if err != nil || out[0][0] != terms*(terms-1) {
		t.Errorf("got %v and error %v, want %v", out, err, terms*(terms-1))
	}
}

func TestTooDeepAChainIsRefused(t *testing.T) {
	_, err := mote.Compile(func(m *mote.Model) {
		m.Deterministic("deep", vec.Loop(1, vec.Vector(0), func(vec.Value, []vec.Value) []vec.Value {
			x := m.Rand().Normal()
			for range ir.MaxDepth {
				x = x.Add(x)
			}
			return []vec.Value{x}
		})[0])
	})
	if !errors.Is(err, mote.ErrModel) || !strings.Contains(err.Error(), `"deep": it depends on a chain`) {
		t.Errorf("got error %v", err)
	}
}
