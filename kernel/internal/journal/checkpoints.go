package journal

import "slices"

// maxCheckpoints keeps the memory of a long run flat, however small its world.
const maxCheckpoints = 64

// Checkpoint is the world at a tick, after the journal's first Next entries.
type Checkpoint struct {
	Tick     uint64
	Next     int
	Snapshot []byte
}

// Checkpoints are the places from which a journal can be run again, in order. The
// first, at the journal's start, is never dropped.
type Checkpoints struct {
	Budget int // bytes

	list  []Checkpoint
	spare []byte
}

// Reset starts again from given checkpoints, whose bytes are never reused.
func (c *Checkpoints) Reset(first Checkpoint) { c.list = []Checkpoint{first} }

// First returns the checkpoint at the journal's start.
func (c *Checkpoints) First() Checkpoint { return c.list[0] }

// Add takes a checkpoint, if it is later than all others, by having snapshot fill
// a buffer. Old ones thin out, so that the recent past stays the quickest to reach.
func (c *Checkpoints) Add(tick uint64, next int, snapshot func(dst []byte) []byte) {
	if tick <= c.list[len(c.list)-1].Tick {
		return
	}
	c.list, c.spare = append(c.list, Checkpoint{tick, next, snapshot(c.spare[:0])}), nil
	for len(c.list) > 2 && (len(c.list) > maxCheckpoints || c.size() > c.Budget) {
		crowded, least := 0, 2.0
		for i := 1; i < len(c.list)-1; i++ {
			gap, age := c.list[i+1].Tick-c.list[i-1].Tick, tick-c.list[i-1].Tick
			if share := float64(gap) / float64(age); share < least {
				crowded, least = i, share
			}
		}
		c.spare = c.list[crowded].Snapshot
		c.list = slices.Delete(c.list, crowded, crowded+1)
	}
}

func (c *Checkpoints) size() (bytes int) {
	for _, p := range c.list {
		bytes += cap(p.Snapshot)
	}
	return bytes
}

// Before returns the latest checkpoint at or before a tick and an entry.
func (c *Checkpoints) Before(tick uint64, next int) Checkpoint {
	for _, p := range slices.Backward(c.list) {
		if p.Tick <= tick && p.Next <= next {
			return p
		}
	}
	return c.list[0]
}

// Drop forgets the checkpoints after a tick.
func (c *Checkpoints) Drop(after uint64) {
	for last := len(c.list) - 1; last > 0 && c.list[last].Tick > after; last-- {
		c.list = slices.Delete(c.list, last, last+1)
	}
}
