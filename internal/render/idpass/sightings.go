package idpass

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Cover hides the samples under some boxes of the surface.
func (p *Pass) Cover(boxes []geom.Rect) {
	for _, box := range boxes {
		under := p.within(float64(box.Min.X), float64(box.Min.Y), float64(box.Max.X), float64(box.Max.Y))
		for j := under.Min.Y; j < under.Max.Y; j++ {
			clear(p.samples[j*p.size.X:][under.Min.X:under.Max.X])
		}
	}
}

// Sighting is what shows of one subject.
type Sighting struct {
	subject
	Visible  int32 // samples
	Box      Box
	Depth    float32     // the least
	rank     int32       // the greatest
	Point    image.Point // the sample nearest the middle of box
	distance int         // of point from there: squared, in half samples
}

// Sightings lists the subjects that show, nearest first.
func (p *Pass) Sightings() []Sighting {
	seen := make([]Sighting, len(p.subjects))
	for i, s := range p.subjects {
		seen[i] = Sighting{subject: s, Depth: math.MaxFloat32, distance: math.MaxInt}
	}
	each := func(visit func(s *Sighting, i, j int, at sample)) {
		for j := range p.size.Y {
			for i, at := range p.samples[j*p.size.X:][:p.size.X] {
				if at.subject != 0 {
					visit(&seen[at.subject-1], i, j, at)
				}
			}
		}
	}
	each(func(s *Sighting, i, j int, at sample) {
		s.Visible++
		s.Box.include(i, j)
		s.Depth = min(s.Depth, at.depth)
		s.rank = max(s.rank, at.rank)
	})
	each(func(s *Sighting, i, j int, _ sample) {
		dx := 2*i + 1 - int(s.Box.MinX+s.Box.EndX)
		dy := 2*j + 1 - int(s.Box.MinY+s.Box.EndY)
		if distance := dx*dx + dy*dy; distance < s.distance {
			s.Point = image.Pt(i, j)
			s.distance = distance
		}
	})
	seen = slices.DeleteFunc(seen, func(s Sighting) bool { return s.Visible == 0 })
	flat := p.eye.Flat()
	slices.SortFunc(seen, func(a, b Sighting) int {
		if flat && a.rank != b.rank { // where layers outweigh depth
			return cmp.Compare(b.rank, a.rank)
		}
		return cmp.Or(cmp.Compare(a.Depth, b.Depth), cmp.Compare(b.rank, a.rank), cmp.Compare(a.Entity, b.Entity))
	})
	return seen
}
