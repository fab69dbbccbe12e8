package mesh

import "math"

// Outline calls line with the edges of the polygons within reach of a point, and with their links.
func (m *Mesh) Outline(near Vec, reach float64, line func(from, to Point, kind Line)) {
	for _, t := range m.sorted {
		if t.bounds.distSq(near) > reach*reach {
			continue
		}
		for i := range t.polygons {
			t.polygons[i].outline(line)
		}
	}
}

// Line is a kind of line in an outline.
type Line uint8

// The kinds.
const (
	Wall Line = iota
	Opening
	Jump
)

// outline follows each edge in short pieces, so as to keep to the ground.
func (p *polygon) outline(line func(from, to Point, kind Line)) {
	const pieceLength = 4
	for from, to := range p.edges() {
		pieces := math.Ceil(from.dist(to) / pieceLength)
		step := Vec{}.plus(to.sub(from), 1/pieces)
		for i := 0.0; i < pieces; i++ {
			kind := Wall
			if p.exit(from.plus(step, i+0.5), Vec{step.Z, -step.X}) != nil {
				kind = Opening
			}
			line(p.point(from.plus(step, i)), p.point(from.plus(step, i+1)), kind)
		}
	}
	for _, link := range p.portals[p.walked:] {
		line(p.point(link.left), link.to.point(link.jump.end), Jump)
	}
}
