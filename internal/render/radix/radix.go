// Package radix sorts by 64-bit keys, stably, on all cores.
//
// One pass deals the items into buckets between keys taken from a sample, so that the buckets are of
// a size however the keys are spread. Each bucket then fits a core's cache, and is sorted there from
// the most significant digit down, by digits fitted to the range of its own keys.
package radix

import (
	"math/bits"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/scratch"
	"github.com/ogkernel/ogkernel/internal/render/workers"
)

// Item is a key, and two words that go with it.
type Item struct {
	Key        uint64
	Index, Tag uint32
}

const (
	maxBuckets     = 256
	itemsPerBucket = 2048 // at the least
	samplesPerKey  = 4    // that divides two buckets
	maxDigitBits   = 11
	fewItems       = 24 // are sorted by insertion
)

// Sorter keeps the memory for sorting. The zero value is ready.
type Sorter struct {
	chunks      [][]Item
	tallies     []tally // of each chunk
	items       []Item
	spare       []Item
	samples     []uint64
	buckets     int // a power of two
	dividers    [maxBuckets]uint64
	starts      [maxBuckets + 1]int32
	count, deal func(int)
	sortBucket  func(int)
}

// tally is where the items of one chunk go.
type tally struct {
	buckets []uint8           // of each item
	next    [maxBuckets]int32 // first a count, then a place
}

// Sort returns the items of some chunks, none of them empty, in order of their keys. Equals keep their
// sequence. The result is good until the next call.
func (s *Sorter) Sort(chunks [][]Item, pool *workers.Pool) []Item {
	total := 0
	for _, chunk := range chunks {
		total += len(chunk)
	}
	s.items = scratch.Resize(s.items, total)
	s.spare = scratch.Resize(s.spare, total)
	if total < 8*itemsPerBucket {
		s.items = s.items[:0]
		for _, chunk := range chunks {
			s.items = append(s.items, chunk...)
		}
		sortInCache(s.items, s.spare)
		return s.items
	}
	if s.count == nil {
		s.count = s.countChunk
		s.deal = s.dealChunk
		s.sortBucket = s.sortOneBucket
	}
	s.chunks = chunks
	s.tallies = scratch.Resize(s.tallies, len(chunks))
	s.chooseDividers(total)
	pool.Run(len(chunks), s.count)
	s.placeBuckets()
	pool.Run(len(chunks), s.deal)
	pool.Run(s.buckets, s.sortBucket)
	return s.items
}

func (s *Sorter) chooseDividers(total int) {
	s.buckets = min(1<<(bits.Len(uint(total/itemsPerBucket))-1), maxBuckets)
	stride := total / (s.buckets * samplesPerKey)
	s.samples = s.samples[:0]
	at := 0
	for _, chunk := range s.chunks {
		for ; at < len(chunk); at += stride {
			s.samples = append(s.samples, chunk[at].Key)
		}
		at -= len(chunk)
	}
	slices.Sort(s.samples)
	for i := range s.buckets {
		s.dividers[i] = s.samples[i*len(s.samples)/s.buckets]
	}
}

func (s *Sorter) countChunk(job int) {
	t := &s.tallies[job]
	chunk := s.chunks[job]
	t.buckets = scratch.Resize(t.buckets, len(chunk))
	buckets := t.buckets[:len(chunk)]
	dividers := &s.dividers
	clear(buckets)
	// A binary search of all items at once, without branches: their look-ups then overlap.
	for step := uint8(s.buckets / 2); step > 0; step /= 2 {
		for i := range chunk {
			_, below := bits.Sub64(chunk[i].Key, dividers[buckets[i]+step], 0)
			buckets[i] += step & uint8(below-1)
		}
	}
	clear(t.next[:])
	for _, bucket := range buckets {
		t.next[bucket]++
	}
}

// placeBuckets turns the counts into places: bucket by bucket, and within one, chunk by chunk.
func (s *Sorter) placeBuckets() {
	var place int32
	for bucket := range s.buckets {
		s.starts[bucket] = place
		for i := range s.tallies {
			next := &s.tallies[i].next[bucket]
			count := *next
			*next = place
			place += count
		}
	}
	s.starts[s.buckets] = place
}

func (s *Sorter) dealChunk(job int) {
	t := &s.tallies[job]
	items := s.items
	for i, item := range s.chunks[job] {
		next := &t.next[t.buckets[i]]
		items[*next] = item
		*next++
	}
}

func (s *Sorter) sortOneBucket(bucket int) {
	first := s.starts[bucket]
	end := s.starts[bucket+1]
	sortInCache(s.items[first:end], s.spare[first:end])
}

// sortInCache sorts items, with as many spare ones to work in.
func sortInCache(items, spare []Item) {
	split(items, spare)
	for i := 1; i < len(items); i++ {
		item := items[i]
		j := i
		for ; j > 0 && items[j-1].Key > item.Key; j-- {
			items[j] = items[j-1]
		}
		items[j] = item
	}
}

// split orders items so far that none is more than a few places from its own.
func split(items, spare []Item) {
	if len(items) <= fewItems {
		return
	}
	least, most := items[0].Key, items[0].Key
	for i := range items {
		least = min(least, items[i].Key)
		most = max(most, items[i].Key)
	}
	if least == most {
		return
	}
	digitBits := min(bits.Len(uint(len(items))), maxDigitBits)
	shift := uint(max(bits.Len64(most-least)-digitBits, 0)) & 63
	var table [1 << maxDigitBits]int32
	next := table[:(most-least)>>shift+1]
	for i := range items {
		next[(items[i].Key-least)>>shift]++
	}
	var place int32
	for digit, count := range next {
		next[digit] = place
		place += count
	}
	copy(spare, items)
	for _, item := range spare[:len(items)] {
		at := &next[(item.Key-least)>>shift]
		items[*at] = item
		*at++
	}
	var first int32
	for _, end := range next {
		if end-first > fewItems {
			split(items[first:end], spare[first:end])
		}
		first = end
	}
}
