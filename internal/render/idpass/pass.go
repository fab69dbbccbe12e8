// Package idpass finds which entity shows at each of a grid of samples, on the CPU.
package idpass

import (
	"image"
	"math"

	"github.com/ogkernel/ogkernel/internal/render/scratch"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Pass finds which entity shows at each of a grid of samples. It is how
// Describe and Pick see a frame with no GPU.
//
// Whatever draws into it goes entity by entity: begin, then plot for every
// sample that the entity covers, hidden or not.
type Pass struct {
	eye *scene.Eye
	// Sample (i, j) is at the centre of surface pixel first + step*(i, j).
	first, size image.Point
	step        int

	samples  []sample
	subjects []subject
	indexOf  map[world.Entity]int32
	current  int32 // 1 + the index of the subject being plotted

	grouping quadGrouping
	mesh     meshRaster
}

type sample struct {
	subject int32   // 1 + the index of what shows here, or 0
	touched int32   // the same, of what was last plotted here
	rank    int32   // 1 + the index of the quad that shows here; 0 for a solid
	depth   float32 // of what shows here, along the view
	solid   float32 // the depth of the nearest solid
}

// subject is an entity that was plotted.
type subject struct {
	Entity  world.Entity
	Covered int32 // samples, whatever is in front
	Drawn   Box   // round them
}

// Box is a box round samples. The zero value holds none.
type Box struct{ MinX, MinY, EndX, EndY int32 }

func (b *Box) include(i, j int) {
	x, y := int32(i), int32(j)
	if b.EndX == 0 {
		b.MinX = x
		b.MinY = y
	}
	*b = Box{min(b.MinX, x), min(b.MinY, y), max(b.EndX, x+1), max(b.EndY, y+1)}
}

// Reset empties the pass and lays out its samples.
func (p *Pass) Reset(eye *scene.Eye, first, size image.Point, step int) {
	p.eye = eye
	p.first = first
	p.size = size
	p.step = step
	p.samples = scratch.Resize(p.samples, size.X*size.Y)
	for i := range p.samples {
		p.samples[i] = sample{solid: math.MaxFloat32}
	}
	p.subjects = p.subjects[:0]
	if p.indexOf == nil {
		p.indexOf = map[world.Entity]int32{}
	}
	clear(p.indexOf)
}

// at is where a sample is on the surface.
func (p *Pass) at(i, j int) (x, y float64) {
	return float64(p.first.X+p.step*i) + 0.5, float64(p.first.Y+p.step*j) + 0.5
}

// within is the samples in a box of the surface, which may reach far outside it.
func (p *Pass) within(left, top, maxX, maxY float64) image.Rectangle {
	if !(left <= maxX && top <= maxY) { // or NaN
		return image.Rectangle{}
	}
	index := func(x float64, first int) float64 { return (x - 0.5 - float64(first)) / float64(p.step) }
	clamp := func(i float64, size int) int { return int(min(max(i, 0), float64(size))) }
	return image.Rectangle{
		Min: image.Pt(clamp(math.Ceil(index(left, p.first.X)), p.size.X),
			clamp(math.Ceil(index(top, p.first.Y)), p.size.Y)),
		Max: image.Pt(clamp(math.Floor(index(maxX, p.first.X))+1, p.size.X),
			clamp(math.Floor(index(maxY, p.first.Y))+1, p.size.Y)),
	}
}

// begin makes e the subject of the plots that follow.
func (p *Pass) begin(e world.Entity) {
	p.current = p.indexOf[e]
	if p.current == 0 {
		p.subjects = append(p.subjects, subject{Entity: e})
		p.current = int32(len(p.subjects))
		p.indexOf[e] = p.current
	}
}

// plot covers a sample with a solid, which hides whatever is deeper. All solids
// are plotted before any quad.
func (p *Pass) plot(i, j int, depth float32) {
	if s := p.touch(i, j); depth < s.solid {
		s.subject = p.current
		s.depth = depth
		s.solid = depth
	}
}

// plotQuad covers a sample with a quad, which hides the quads drawn before it.
func (p *Pass) plotQuad(i, j int, depth float32, rank int32) {
	if s := p.touch(i, j); depth <= s.solid && rank > s.rank {
		s.subject = p.current
		s.depth = depth
		s.rank = rank
	}
}

func (p *Pass) touch(i, j int) *sample {
	s := &p.samples[j*p.size.X+i]
	if s.touched != p.current {
		s.touched = p.current
		subject := &p.subjects[p.current-1]
		subject.Covered++
		subject.Drawn.include(i, j)
	}
	return s
}

// Hit is what shows at a sample.
type Hit struct {
	Entity world.Entity // zero for the background
	Depth  float32
	Flat   bool // it is a quad rather than a solid
}

// First returns what shows at the first sample.
func (p *Pass) First() Hit {
	s := p.samples[0]
	if s.subject == 0 {
		return Hit{}
	}
	return Hit{p.subjects[s.subject-1].Entity, s.depth, s.rank != 0}
}

// Entities returns what shows at each sample, row by row; zero is the background.
func (p *Pass) Entities() []world.Entity {
	entities := make([]world.Entity, len(p.samples))
	for i, s := range p.samples {
		if s.subject != 0 {
			entities[i] = p.subjects[s.subject-1].Entity
		}
	}
	return entities
}
