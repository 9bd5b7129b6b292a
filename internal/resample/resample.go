// Package resample turns weights into ancestors in O(N).
//
// Weights are first rounded to integers in units of 2^-32 of one offspring. Sums
// of integers do not depend on their order, so blocks can work in parallel, and a
// weight of zero is never drawn.
package resample

import (
	"slices"

	"github.com/mote/mote/internal/lanes"
)

// Scheme is a way to place the draws along the cumulative weights.
type Scheme int

// The schemes.
const (
	Systematic Scheme = iota
	Stratified
	Residual
	Multinomial
)

const (
	unitBits = 32
	unit     = 1 << unitBits
	// hostCost is the work of a pass, in vector primitives for each particle.
	hostCost = 25
)

// Weights are normalised weights: Values[i] times the Scale of i's block.
type Weights struct {
	Values *lanes.Column
	Scale  []float64
}

// Resampler holds the outcome of one resampling, and reuses its memory for the next.
type Resampler struct {
	// Ancestors holds, in rising order, the parent of each draw.
	Ancestors []int32
	// Ends[i] is the number of draws whose parents are particles 0 to i.
	Ends []int32
	// Independent is how many of the draws were independent of each other.
	Independent int

	scheme  Scheme
	key     uint64
	weights Weights
	edges   []int64 // the total weight before each block

	sumJob, endsJob, fillJob func(*lanes.Block) error
}

// Draw takes n draws from the runner's particles, with the randomness of key.
func (s *Resampler) Draw(r *lanes.Runner, scheme Scheme, w Weights, n int, key uint64) error {
	if s.sumJob == nil {
		s.sumJob, s.endsJob, s.fillJob = s.sum, s.ends, s.fill
	}
	s.scheme, s.key, s.weights, s.Independent = scheme, key, w, 0
	s.Ancestors, s.Ends, s.edges = resize(s.Ancestors, n), resize(s.Ends, r.N), resize(s.edges, r.Blocks()+1)
	if scheme == Residual || scheme == Multinomial {
		s.drawIndependently(r)
		return r.Each(hostCost, s.fillJob)
	}
	if err := r.Each(hostCost/2, s.sumJob); err != nil {
		return err
	}
	for b := 1; b < len(s.edges); b++ {
		s.edges[b] += s.edges[b-1]
	}
	return r.Each(2*hostCost, s.endsJob)
}

func resize[T int32 | int64](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// scale returns what turns the weights of a block into units.
func (s *Resampler) scale(block int) float64 {
	return s.weights.Scale[block] * float64(len(s.Ancestors)) * unit
}

// units rounds the product first, so that no compiler fuses it.
func units(w, scale float64) int64 { return int64(float64(w*scale) + 0.5) }

func (s *Resampler) sum(b *lanes.Block) error {
	var total int64
	scale := s.scale(b.Index)
	for _, w := range b.Of(s.weights.Values)[:b.Particles()] {
		total += units(w, scale)
	}
	s.edges[b.Index+1] = total
	return nil
}

// ends places one draw in each unit: at the same offset, or at one of its own.
func (s *Resampler) ends(b *lanes.Block) error {
	ends := s.Ends[b.First:][:b.Particles()]
	weights, scale := b.Of(s.weights.Values)[:len(ends)], s.scale(b.Index)
	sum, total, n := s.edges[b.Index], s.edges[len(s.edges)-1], int64(len(s.Ancestors))
	stratified, offset := s.scheme == Stratified, s.offset(0)
	if stratified {
		offset = s.offset(sum >> unitBits)
	}
	start := drawsUpTo(sum, offset, total, n)
	for i, w := range weights {
		sum += units(w, scale)
		if stratified {
			offset = s.offset(sum >> unitBits)
		}
		ends[i] = drawsUpTo(sum, offset, total, n)
	}
	s.expand(b.First, start, ends)
	return nil
}

// drawsUpTo counts the draws that fall within the first sum units. Rounding leaves
// the total a hair off n draws, so the last particle with any weight closes the gap.
func drawsUpTo(sum, offset, total, n int64) int32 {
	draws := min((sum+offset)>>unitBits, n)
	if sum == total {
		draws = n
	}
	return int32(draws)
}

func (s *Resampler) offset(stratum int64) int64 {
	return int64(Mix(s.key, uint64(stratum)) >> (64 - unitBits))
}

func (s *Resampler) fill(b *lanes.Block) error {
	var start int32
	if b.First > 0 {
		start = s.Ends[b.First-1]
	}
	s.expand(b.First, start, s.Ends[b.First:][:b.Particles()])
	return nil
}

// expand writes the ancestors of the draws of some particles with no branch on
// their weights. Each marks its first draw, where a later one overwrites it if it
// has none, and a running maximum fills the rest.
func (s *Resampler) expand(first int, start int32, ends []int32) {
	out := s.Ancestors[start:ends[len(ends)-1]]
	clear(out)
	at := 0
	for i, end := range ends {
		if at >= len(out) {
			break
		}
		out[at] = int32(first + i)
		at = int(end - start)
	}
	var parent int32
	for j, mark := range out {
		parent = max(parent, mark)
		out[j] = parent
	}
}

// Mix returns output number n of the SplitMix64 generator seeded with key. It
// makes the host's few draws, and the keys of the kernels' generator.
func Mix(key, n uint64) uint64 {
	z := key + (n+1)*0x9E3779B97F4A7C15
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}
