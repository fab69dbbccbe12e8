package render

import (
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/world"
)

// order sorts quads from the back to the front: by layer, then by nearness, then
// by style, so that equals fall into few batches. Quads of one order keep the
// sequence in which they were added.
type order uint64

// orderAt is the order of a tilemap, which is behind all else that is level with it.
func orderAt(layer int16, nearness float32) order {
	bits := math.Float32bits(nearness + 0) // adding zero turns -0 into 0
	bits ^= uint32(int32(bits)>>31) | 1<<31
	return order(uint16(layer)^1<<15)<<48 | order(bits)<<16
}

// styled refines o: shapes are behind sprites, and those behind text.
func (o order) styled(s Style) order {
	mix := order(s.Blend)
	if s.Picture != nil {
		mix += order(s.Picture.ID) << 4
	}
	if s.Smooth {
		mix += 4
	}
	if s.Whole {
		mix += 8
	}
	return o | order(s.Kind+1)<<13 | mix&(1<<13-1)
}

// A run is neighbouring quads of one order and style. Runs are what is sorted,
// so a crowd of like sprites costs no sorting at all.
type run struct {
	order        order
	style        Style
	first, count int32
}

// pen collects quads in any order.
type pen struct {
	quads    []Quad
	owners   []world.Entity // of each quad, if identify is set
	runs     []run
	offset   int32 // of quads within the pen that lent it
	identify bool
}

func (p *pen) reset(identify bool) {
	*p = pen{quads: p.quads[:0], owners: p.owners[:0], runs: p.runs[:0], identify: identify}
}

// add returns a new quad for the caller to fill in whole.
func (p *pen) add(o order, s Style, owner world.Entity) *Quad {
	p.reserve(1)
	q := p.next()
	p.keep(o, &s, owner)
	return q
}

// next is the reserved quad that keep will add.
func (p *pen) next() *Quad { return &p.quads[:len(p.quads)+1][len(p.quads)] }

func (p *pen) keep(o order, s *Style, owner world.Entity) {
	at := p.offset + int32(len(p.quads))
	p.quads = p.quads[:len(p.quads)+1]
	if p.identify {
		p.owners = append(p.owners, owner)
	}
	if n := len(p.runs); n > 0 {
		if last := &p.runs[n-1]; last.order == o && last.style == *s && last.first+last.count == at {
			last.count++
			return
		}
	}
	p.runs = append(p.runs, run{o, *s, at, 1})
}

// extend adds n reserved quads, which are like the last and need no owners.
func (p *pen) extend(n int) {
	p.quads = p.quads[:len(p.quads)+n]
	p.runs[len(p.runs)-1].count += int32(n)
}

// reserve makes sure that lending n quads in all will not move the memory.
func (p *pen) reserve(n int) {
	p.quads = slices.Grow(p.quads, n)
	if p.identify {
		p.owners = slices.Grow(p.owners, n)
	}
}

// lend has another goroutine's pen fill up to n reserved quads of p's. Its runs
// must be appended to p's afterwards.
func (p *pen) lend(to *pen, n int) {
	at := len(p.quads)
	*to = pen{quads: p.quads[at : at : at+n], runs: to.runs[:0], offset: int32(at), identify: p.identify}
	p.quads = p.quads[:at+n]
	if p.identify {
		to.owners, p.owners = p.owners[at:at:at+n], p.owners[:at+n]
	}
}

// sorter turns what a pen holds into a canvas.
type sorter struct {
	ranked, spare []rankedRun
	from          *pen
	to            *Canvas
	copyJob       func(int)
	jobs          int
}

type rankedRun struct {
	order  order
	run    int32
	target int32 // where its quads go
}

// finish fills c's quads and batches, and leaves p to be reset.
func (s *sorter) finish(p *pen, c *Canvas, workers *crew) {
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
			c.Batches = append(c.Batches, Batch{r.style, int(total), int(r.count)})
		}
		total += r.count
	}
	if inPlace {
		c.Quads, p.quads = p.quads[:total], c.Quads
		c.owners, p.owners = p.owners, c.owners
		return
	}
	c.Quads = resize(c.Quads, int(total))
	if p.identify {
		c.owners = resize(c.owners, int(total))
	}
	if s.copyJob == nil {
		s.copyJob = s.copyRuns
	}
	s.from, s.to, s.jobs = p, c, 1+int(total)/rowsPerJob
	workers.run(s.jobs, s.copyJob)
}

func (s *sorter) copyRuns(job int) {
	n := len(s.ranked)
	for _, ranked := range s.ranked[n*job/s.jobs : n*(job+1)/s.jobs] {
		r := &s.from.runs[ranked.run]
		copy(s.to.Quads[ranked.target:], s.from.quads[r.first:][:r.count])
		if s.from.identify {
			copy(s.to.owners[ranked.target:], s.from.owners[r.first:][:r.count])
		}
	}
}

// sort is a stable radix sort that skips the bytes in which all orders agree.
func (s *sorter) sort() {
	var differing order
	sorted := true
	for i := 1; i < len(s.ranked); i++ {
		differing |= s.ranked[i].order ^ s.ranked[0].order
		sorted = sorted && s.ranked[i-1].order <= s.ranked[i].order
	}
	if sorted {
		return
	}
	s.spare = resize(s.spare, len(s.ranked))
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

// resize returns a slice of length n, whose contents are unspecified.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
