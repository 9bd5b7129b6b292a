package smc

import (
	"math"

	"github.com/mote/mote/internal/backend"
	"github.com/mote/mote/internal/ir"
	"github.com/mote/mote/internal/lanes"
	"github.com/mote/mote/internal/maths"
	"github.com/mote/mote/internal/resample"
	"github.com/mote/mote/internal/result"
)

// meter turns log weights into weights and sums them, in the same pass as the steps
// before it. Each block scales its weights by a power of two of its own, so they
// cannot overflow and the blocks combine exactly.
type meter struct {
	*env
	// weights.Values times the block's weights.Scale are the normalised weights.
	weights resample.Weights
	// The weights add up to sum times 2^exponent.
	sum, exponent float64
	ess           float64

	blocks []blockSums
	exp    lanes.Call
	then   func(*lanes.Block, *lanes.Call) error
}

type blockSums struct{ exponent, sum, squares float64 }

var peakKernel = backend.NewSource(func() ir.Graph { return ir.Graph{Peaks: []*ir.Node{ir.Load(0)}} })

var expKernel = backend.NewSource(func() ir.Graph {
	w := result.Weight(ir.Load(0), ir.Param(0))
	return ir.Graph{Stores: []*ir.Node{w}, Sums: []*ir.Node{w, w.Mul(w)}}
})

func newMeter(x *env) *meter {
	m := &meter{env: x, blocks: make([]blockSums, x.runner.Blocks())}
	m.weights.Scale, m.then = make([]float64, len(m.blocks)), m.block
	return m
}

// measure runs what is queued and then weighs logWeights. If all are -Inf, ess is 0.
func (m *meter) measure(logWeights *lanes.Column) error {
	if m.weights.Values == nil || m.weights.Values == lanes.Local {
		m.weights.Values = m.runner.Column()
	}
	return m.run(logWeights)
}

// sums is measure for weights that will be neither resampled nor grouped.
func (m *meter) sums(logWeights *lanes.Column) error {
	m.runner.Replace(&m.weights.Values, lanes.Local)
	return m.run(logWeights)
}

func (m *meter) run(logWeights *lanes.Column) error {
	r := m.runner
	m.exp.Kernel, m.exp.In, m.exp.Out = r.Kernel(expKernel), append(m.exp.In[:0], logWeights), append(m.exp.Out[:0], m.weights.Values)
	c := r.Queue(peakKernel)
	c.In, c.Then = append(c.In, logWeights), m.then
	if err := r.Flush(); err != nil {
		return err
	}

	m.exponent, m.sum, m.ess = math.Inf(-1), 0, 0
	for _, b := range m.blocks {
		m.exponent = max(m.exponent, b.exponent)
	}
	if math.IsInf(m.exponent, -1) {
		return nil
	}
	squares := 0.0
	for i, b := range m.blocks {
		scale := 0.0
		if shift := b.exponent - m.exponent; shift > -500 {
			scale = math.Float64frombits(uint64(1023+shift) << 52)
		}
		m.weights.Scale[i] = scale
		m.sum += float64(scale * b.sum)
		squares += float64(scale * scale * b.squares)
	}
	for i := range m.blocks {
		m.weights.Scale[i] /= m.sum
	}
	m.ess = min(m.sum*m.sum/squares, float64(r.N))
	return nil
}

func (m *meter) block(b *lanes.Block, _ *lanes.Call) error {
	sums := blockSums{exponent: math.Floor(min(b.Total(0).Peak()*math.Log2E, math.MaxFloat64))}
	if math.IsInf(sums.exponent, -1) {
		clear(b.Of(m.weights.Values))
	} else if err := b.Run(&m.exp, sums.exponent); err != nil {
		return err
	} else {
		sums.sum, sums.squares = b.Total(0).Sum(), b.Total(1).Sum()
	}
	m.blocks[b.Index] = sums
	return nil
}

// keep returns the weights that were last measured, for a result.
func (m *meter) keep(logWeights *lanes.Column, config lanes.Config) *result.Weights {
	return &result.Weights{N: m.runner.N, Config: config, Logs: logWeights.Data, Exponent: m.exponent, Sum: m.sum}
}

// concentration returns the sum of the squared weights of the families of l.
func (m *meter) concentration(l *resample.Lineage) float64 {
	if l.Fresh() {
		return 1 / m.ess
	}
	size, squares := m.runner.BlockSize, 0.0
	for start, end := range l.Ranges(m.runner.N) {
		family := 0.0
		for start < end {
			block := start / size
			part, sum := min(end, (block+1)*size), 0.0
			for _, w := range m.weights.Values.Data[start:part] {
				sum += w
			}
			family += float64(sum * m.weights.Scale[block])
			start = part
		}
		squares += float64(family * family)
	}
	return squares
}

// evidence is a product of mean weights, kept as a mantissa and a power of two so
// that a step needs no logarithm.
type evidence struct{ mantissa, exponent float64 }

// times returns e times the mean of the weights that m has measured.
func (e evidence) times(m *meter) evidence {
	mantissa, exponent := math.Frexp(e.mantissa * (m.sum / float64(m.runner.N)))
	return evidence{2 * mantissa, e.exponent + m.exponent + float64(exponent-1)}
}

func (e evidence) log() float64 {
	return math.FMA(e.exponent, math.Ln2, maths.Host(maths.Log, e.mantissa))
}
