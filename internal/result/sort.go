package result

import (
	"math"
	"math/bits"
)

// item is a particle while it is sorted. Its key orders as its value does.
type item struct {
	key    uint64
	weight float64
	family int32
}

func keyOf(x float64) uint64 {
	b := math.Float64bits(x + 0) // -0 sorts as 0
	return b ^ (uint64(int64(b)>>63) | 1<<63)
}

func (it item) value() float64 {
	return math.Float64frombits(it.key ^ (^uint64(int64(it.key)>>63) | 1<<63))
}

// stretch is some neighbours in the sorted order: their places, and the weight before
// them and up to their end.
type stretch struct {
	start, end   int
	before, upTo float64
}

// sorter is a stable radix sort from the leading bits, in O(N). It leaves unsorted
// within itself any stretch that nothing wants, which makes it a selection too.
type sorter struct {
	items, spare []item
	wanted       func(stretch) bool
}

func (s *sorter) sort(at stretch) {
	const few, mostBits = 24, 11
	items := s.items[at.start:at.end]
	if len(items) <= few {
		insertionSort(items)
		return
	}
	low, high := items[0].key, items[0].key
	for i := range items {
		low, high = min(low, items[i].key), max(high, items[i].key)
	}
	if low == high {
		return
	}
	shift := uint(max(bits.Len64(high-low)-min(bits.Len(uint(len(items))), mostBits), 0)) & 63
	type bucket struct {
		next   int
		weight float64
	}
	var room [1 << mostBits / 8]bucket // most calls need few buckets, and no allocation
	buckets := append(room[:0], make([]bucket, (high-low)>>shift+1)...)
	for i := range items {
		b := &buckets[(items[i].key-low)>>shift]
		b.next, b.weight = b.next+1, b.weight+items[i].weight
	}
	place := 0
	for i := range buckets {
		buckets[i].next, place = place, place+buckets[i].next
	}
	spare := s.spare[:len(items)]
	for i := range items {
		b := &buckets[(items[i].key-low)>>shift]
		spare[b.next] = items[i]
		b.next++
	}
	copy(items, spare)

	part := stretch{end: at.start, upTo: at.before}
	for _, b := range buckets {
		part = stretch{part.end, at.start + b.next, part.upTo, part.upTo + b.weight}
		if part.end-part.start > 1 && (s.wanted == nil || s.wanted(part)) {
			s.sort(part)
		}
	}
}

func insertionSort(items []item) {
	for i := 1; i < len(items); i++ {
		it, j := items[i], i
		for ; j > 0 && items[j-1].key > it.key; j-- {
			items[j] = items[j-1]
		}
		items[j] = it
	}
}
