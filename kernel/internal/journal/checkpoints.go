package journal

import "slices"

// maxCheckpoints keeps the memory of a long run flat, however small its world.
const maxCheckpoints = 64

// Checkpoint is the game's state at a tick, after the journal's first Next entries.
type Checkpoint struct {
	Tick uint64
	Next int
	State
}

// checkpoints are the places from which a journal can be run again, in order. The
// first, at the journal's start, is never thinned out, and its bytes are never reused.
type checkpoints struct {
	budget int // bytes
	list   []Checkpoint
	spare  []byte
}

func (c *checkpoints) reset(first Checkpoint) { c.list = []Checkpoint{first} }

func (c *checkpoints) latest() Checkpoint { return c.list[len(c.list)-1] }

// add takes a checkpoint, if it is later than all others, by having capture fill a buffer.
// Old ones thin out, so that the recent past stays the quickest to reach.
func (c *checkpoints) add(tick uint64, next int, capture func(buffer []byte) State) {
	if latest := c.latest(); tick < latest.Tick || tick == latest.Tick && next <= latest.Next {
		return
	}
	c.list = append(c.list, Checkpoint{tick, next, capture(c.spare[:0])})
	c.spare = nil
	for len(c.list) > 2 && (len(c.list) > maxCheckpoints || c.size() > c.budget) {
		crowded := c.mostCrowded()
		c.spare = c.list[crowded].World
		c.list = slices.Delete(c.list, crowded, crowded+1)
	}
}

// mostCrowded returns the inner checkpoint whose loss would leave the smallest gap for its age.
func (c *checkpoints) mostCrowded() int {
	crowded, least := 1, 1.0
	for i := 1; i < len(c.list)-1; i++ {
		gap := c.list[i+1].Tick - c.list[i-1].Tick
		age := c.latest().Tick - c.list[i-1].Tick
		if share := float64(gap) / float64(age+1); share < least {
			crowded, least = i, share
		}
	}
	return crowded
}

// size leaves out the published assets of the first, which the run holds in any case.
func (c *checkpoints) size() (bytes int) {
	for i, p := range c.list {
		bytes += cap(p.World) + p.Published.Beyond(c.list[max(i-1, 0)].Published)
	}
	return bytes
}

// before returns the latest checkpoint at or before a tick and an entry.
func (c *checkpoints) before(tick uint64, next int) Checkpoint {
	for _, p := range slices.Backward(c.list) {
		if p.Tick <= tick && p.Next <= next {
			return p
		}
	}
	return c.list[0]
}

// dropAfter forgets the checkpoints after a tick or an entry.
func (c *checkpoints) dropAfter(tick uint64, next int) {
	for len(c.list) > 1 && (c.latest().Tick > tick || c.latest().Next > next) {
		c.list = slices.Delete(c.list, len(c.list)-1, len(c.list))
	}
}

// startAt makes one of the checkpoints the first, for a journal that has lost the entries before it.
func (c *checkpoints) startAt(index int) {
	c.list = slices.Delete(c.list, 0, index)
	lost := c.list[0].Next
	for i := range c.list {
		c.list[i].Next -= lost
	}
}
