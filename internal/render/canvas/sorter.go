package canvas

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/radix"
	"github.com/ogkernel/ogkernel/internal/render/scratch"
	"github.com/ogkernel/ogkernel/internal/render/workers"
)

// Sorter turns what a pen holds into a canvas. The zero value is ready.
type Sorter struct {
	radix  radix.Sorter
	chunks [][]radix.Item
	jobs   []gatherJob
	gather func(int)

	from     *Pen
	to       *frame.Canvas
	lighting *frame.Lighting
	inPlace  bool // the pen's quads are in order, with no gaps
}

// gatherJob puts some sorted quads in their places, and finds their batches.
type gatherJob struct {
	items   []radix.Item
	first   int
	batches []frame.Batch
}

// Finish fills a canvas, all but its spaces, and leaves the pen to be reset.
func (s *Sorter) Finish(p *Pen, c *frame.Canvas, lighting *frame.Lighting, pool *workers.Pool) {
	p.closeSpan()
	s.from = p
	s.to = c
	s.lighting = lighting
	total := s.sort(pool)
	if s.inPlace {
		c.Quads, p.quads = p.quads[:total], c.Quads[:cap(c.Quads)]
	} else {
		c.Quads = scratch.Resize(c.Quads, total)
	}
	if p.identify {
		c.Owners = scratch.Resize(c.Owners, total)
	}
	if s.gather == nil {
		s.gather = s.gatherChunk
	}
	pool.Share(len(s.jobs), total > 2*chunkSize, s.gather)

	c.Batches = c.Batches[:0]
	for i := range s.jobs {
		for _, batch := range s.jobs[i].batches {
			c.Batches = appendBatch(c.Batches, batch)
		}
	}
	c.Shown = p.shown.appendTo(c.Shown[:0])
	c.Triangles, p.triangles = p.triangles, c.Triangles
	c.Decorations, p.decorations = p.decorations, c.Decorations
}

// sort deals the pen's quads, in order, to the jobs. It returns how many there are.
func (s *Sorter) sort(pool *workers.Pool) (total int) {
	p := s.from
	s.chunks = s.chunks[:0]
	s.inPlace = !p.jumbled
	for _, span := range p.spans {
		s.chunks = append(s.chunks, p.items[span.first:span.end])
		s.inPlace = s.inPlace && span.first == total
		total += span.end - span.first
	}
	if p.jumbled {
		sorted := s.radix.Sort(s.chunks, pool)
		s.chunks = s.chunks[:0]
		for first := 0; first < total; first += chunkSize {
			s.chunks = append(s.chunks, sorted[first:min(first+chunkSize, total)])
		}
	}
	s.jobs = scratch.Resize(s.jobs, len(s.chunks))
	first := 0
	for i, chunk := range s.chunks {
		s.jobs[i].items, s.jobs[i].first = chunk, first
		first += len(chunk)
	}
	return total
}

func (s *Sorter) gatherChunk(index int) {
	job := &s.jobs[index]
	items := job.items
	if !s.inPlace {
		from := s.from.quads
		to := s.to.Quads[job.first:][:len(items)]
		for i := range items {
			to[i] = from[items[i].Index]
		}
	}
	if s.from.identify {
		for i := range items {
			s.to.Owners[job.first+i] = s.from.owners[items[i].Index]
		}
	}
	job.batches = job.batches[:0]
	for first := 0; first < len(items); {
		state := items[first].Tag >> frame.FlagBits
		layer := Order(items[first].Key).layer()
		end := first
		tags := uint32(0)
		for ; end < len(items) && items[end].Tag>>frame.FlagBits == state &&
			Order(items[end].Key).layer() == layer; end++ {
			tags |= items[end].Tag
		}
		job.batches = appendBatch(job.batches, frame.Batch{
			State:   s.from.states.list[state],
			Shading: s.lighting.Of(layer),
			Flags:   frame.Flags(tags & (1<<frame.FlagBits - 1)),
			First:   job.first + first,
			Count:   end - first,
		})
		first = end
	}
}

// appendBatch adds a batch to a list, as part of the last one if one draw call can draw both.
func appendBatch(batches []frame.Batch, next frame.Batch) []frame.Batch {
	if len(batches) == 0 {
		return append(batches, next)
	}
	last := &batches[len(batches)-1]
	sameState := last.Effect == next.Effect && last.Space == next.Space && last.Blend == next.Blend
	oneLoose := last.Loose == nil || next.Loose == nil || last.Loose == next.Loose
	if !sameState || !oneLoose || last.Shading != next.Shading {
		return append(batches, next)
	}
	last.Loose = cmp.Or(last.Loose, next.Loose)
	last.Flags |= next.Flags
	last.Count += next.Count
	return batches
}
