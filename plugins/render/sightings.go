package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// cover hides the samples under some boxes of the surface.
func (p *idPass) cover(boxes []geom.Rect) {
	for _, box := range boxes {
		under := p.within(float64(box.Min.X), float64(box.Min.Y), float64(box.Max.X), float64(box.Max.Y))
		for j := under.Min.Y; j < under.Max.Y; j++ {
			clear(p.samples[j*p.size.X:][under.Min.X:under.Max.X])
		}
	}
}

// sighting is what shows of one subject.
type sighting struct {
	subject
	visible  int32 // samples
	box      sampleBox
	depth    float32     // the least
	rank     int32       // the greatest
	point    image.Point // the sample nearest the middle of box
	distance int         // of point from there: squared, in half samples
}

// sightings lists the subjects that show, nearest first.
func (p *idPass) sightings() []sighting {
	seen := make([]sighting, len(p.subjects))
	for i, s := range p.subjects {
		seen[i] = sighting{subject: s, depth: math.MaxFloat32, distance: math.MaxInt}
	}
	each := func(visit func(s *sighting, i, j int, at sample)) {
		for j := range p.size.Y {
			for i, at := range p.samples[j*p.size.X:][:p.size.X] {
				if at.subject != 0 {
					visit(&seen[at.subject-1], i, j, at)
				}
			}
		}
	}
	each(func(s *sighting, i, j int, at sample) {
		s.visible++
		s.box.include(i, j)
		s.depth, s.rank = min(s.depth, at.depth), max(s.rank, at.rank)
	})
	each(func(s *sighting, i, j int, _ sample) {
		dx, dy := 2*i+1-int(s.box.minX+s.box.endX), 2*j+1-int(s.box.minY+s.box.endY)
		if distance := dx*dx + dy*dy; distance < s.distance {
			s.point, s.distance = image.Pt(i, j), distance
		}
	})
	seen = slices.DeleteFunc(seen, func(s sighting) bool { return s.visible == 0 })
	flat := p.eye.Flat()
	slices.SortFunc(seen, func(a, b sighting) int {
		if flat && a.rank != b.rank { // where layers outweigh depth
			return cmp.Compare(b.rank, a.rank)
		}
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(b.rank, a.rank), cmp.Compare(a.entity, b.entity))
	})
	return seen
}
