// Package canvas collects flat things in any order, and sorts them into the batches of a frame.
package canvas

import (
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/scratch"
	"github.com/ogkernel/ogkernel/internal/render/workers"
	"github.com/ogkernel/ogkernel/internal/world"
)

// Order sorts quads from the back to the front: by layer, then by nearness, then
// by style, so that equals fall into few batches. Quads of one order keep the
// sequence in which they were added.
type Order uint64

// OrderAt is the order of a tilemap, which is behind all else that is level with it.
func OrderAt(layer int16, nearness float32) Order {
	bits := math.Float32bits(nearness + 0) // adding zero turns -0 into 0
	bits ^= uint32(int32(bits)>>31) | 1<<31
	return Order(uint16(layer)^1<<15)<<48 | Order(bits)<<16
}

// Styled refines o: shapes are behind sprites, and those behind text.
func (o Order) Styled(s frame.Style) Order {
	mix := Order(s.Blend)
	if s.Picture != nil {
		mix += Order(s.Picture.ID) << 4
	}
	if s.Smooth {
		mix += 4
	}
	if s.Whole {
		mix += 8
	}
	return o | Order(s.Kind+1)<<13 | mix&(1<<13-1)
}

// A run is neighbouring quads of one order and style. Runs are what is sorted,
// so a crowd of like sprites costs no sorting at all.
type run struct {
	order        Order
	style        frame.Style
	first, count int32
}

// Pen collects quads in any order.
type Pen struct {
	quads    []frame.Quad
	Owners   []world.Entity // of each quad, if identify is set
	runs     []run
	offset   int32 // of quads within the pen that lent it
	identify bool
}

// Reset empties the pen. With identify it keeps each quad's owner.
func (p *Pen) Reset(identify bool) {
	*p = Pen{quads: p.quads[:0], Owners: p.Owners[:0], runs: p.runs[:0], identify: identify}
}

// Add adds a quad that an entity draws.
func (p *Pen) Add(o Order, s frame.Style, owner world.Entity, q frame.Quad) {
	p.Reserve(1)
	*p.Next() = q
	s.Whole = s.Smooth && s.Picture != nil && s.Picture.Whole(q.Source)
	p.Keep(o, &s, owner)
}

// Return takes back a pen that was lent.
func (p *Pen) Return(lent *Pen) { p.runs = append(p.runs, lent.runs...) }

// next is the reserved quad that keep will add.
func (p *Pen) Next() *frame.Quad { return &p.quads[:len(p.quads)+1][len(p.quads)] }

// Keep adds the quad that Next returned.
func (p *Pen) Keep(o Order, s *frame.Style, owner world.Entity) {
	at := p.offset + int32(len(p.quads))
	p.quads = p.quads[:len(p.quads)+1]
	if p.identify {
		p.Owners = append(p.Owners, owner)
	}
	if n := len(p.runs); n > 0 {
		if last := &p.runs[n-1]; last.order == o && last.style == *s && last.first+last.count == at {
			last.count++
			return
		}
	}
	p.runs = append(p.runs, run{o, *s, at, 1})
}

// Reserve makes sure that lending n quads in all will not move the memory.
func (p *Pen) Reserve(n int) {
	p.quads = slices.Grow(p.quads, n)
	if p.identify {
		p.Owners = slices.Grow(p.Owners, n)
	}
}

// Lend has another goroutine's pen fill up to n reserved quads of p's. Its runs
// must be appended to p's afterwards.
func (p *Pen) Lend(to *Pen, n int) {
	at := len(p.quads)
	*to = Pen{quads: p.quads[at : at : at+n], runs: to.runs[:0], offset: int32(at), identify: p.identify}
	p.quads = p.quads[:at+n]
	if p.identify {
		to.Owners, p.Owners = p.Owners[at:at:at+n], p.Owners[:at+n]
	}
}

// Sorter turns what a pen holds into a canvas.
type Sorter struct {
	ranked, spare []rankedRun
	from          *Pen
	to            *frame.Canvas
	copyJob       func(int)
	jobs          int
}

type rankedRun struct {
	order  Order
	run    int32
	target int32 // where its quads go
}

// Finish fills c's quads and batches, and leaves p to be reset.
func (s *Sorter) Finish(p *Pen, c *frame.Canvas, pool *workers.Pool) {
	s.ranked = s.ranked[:0]
	for i := range p.runs {
		s.ranked = append(s.ranked, rankedRun{order: p.runs[i].order, run: int32(i)})
	}
	s.sort()

	c.Batches = c.Batches[:0]
	total, inPlace := int32(0), true
	for i := range s.ranked {
		r := &p.runs[s.ranked[i].run]
		s.ranked[i].target, inPlace = total, inPlace && r.first == total
		if n := len(c.Batches) - 1; n >= 0 && c.Batches[n].Style == r.style {
			c.Batches[n].Count += int(r.count)
		} else {
			c.Batches = append(c.Batches, frame.Batch{r.style, int(total), int(r.count)})
		}
		total += r.count
	}
	if inPlace {
		c.Quads, p.quads = p.quads[:total], c.Quads
		c.Owners, p.Owners = p.Owners, c.Owners
		return
	}
	c.Quads = scratch.Resize(c.Quads, int(total))
	if p.identify {
		c.Owners = scratch.Resize(c.Owners, int(total))
	}
	if s.copyJob == nil {
		s.copyJob = s.copyRuns
	}
	s.from, s.to, s.jobs = p, c, 1+int(total)/4096
	pool.Run(s.jobs, s.copyJob)
}

func (s *Sorter) copyRuns(job int) {
	n := len(s.ranked)
	for _, ranked := range s.ranked[n*job/s.jobs : n*(job+1)/s.jobs] {
		r := &s.from.runs[ranked.run]
		copy(s.to.Quads[ranked.target:], s.from.quads[r.first:][:r.count])
		if s.from.identify {
			copy(s.to.Owners[ranked.target:], s.from.Owners[r.first:][:r.count])
		}
	}
}

// sort is a stable radix sort that skips the bytes in which all orders agree.
func (s *Sorter) sort() {
	var differing Order
	sorted := true
	for i := 1; i < len(s.ranked); i++ {
		differing |= s.ranked[i].order ^ s.ranked[0].order
		sorted = sorted && s.ranked[i-1].order <= s.ranked[i].order
	}
	if sorted {
		return
	}
	s.spare = scratch.Resize(s.spare, len(s.ranked))
	for shift := 0; shift < 64; shift += 8 {
		if uint8(differing>>shift) == 0 {
			continue
		}
		var next [256]int32
		for _, r := range s.ranked {
			next[uint8(r.order>>shift)]++
		}
		var start int32
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, r := range s.ranked {
			at := &next[uint8(r.order>>shift)]
			s.spare[*at] = r
			*at++
		}
		s.ranked, s.spare = s.spare, s.ranked
	}
}
