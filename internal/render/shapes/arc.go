package shapes

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func (p *Painter) arc(e world.Entity, arc *scene.Arc) {
	f := &p.figure
	box := geom.RectAround(geom.Vec2{}, geom.V2(2*arc.Radius, 2*arc.Radius))
	if !f.begin(e, look{arc.Color, arc.Layer, arc.Blend, arc.YSort}, box) {
		return
	}
	sweep := geom.Radians(min(geom.Abs(arc.Sweep), 360))
	from := geom.Radians(arc.From)
	if arc.Sweep < 0 {
		from -= sweep
	}
	whole := geom.Abs(arc.Sweep) >= 360
	if arc.Width > 0 && arc.Width < arc.Radius-f.pixel {
		f.ring(arc, from, sweep, whole)
	} else {
		p.wedge(arc.Radius, from, sweep, whole)
	}
}

// wedge draws part of a disc as an outline, with a fan of triangles from its first point.
func (p *Painter) wedge(radius, from, sweep float32, whole bool) {
	steps := max(p.figure.steps(radius, sweep), 3)
	p.points = append(p.points[:0], geom.Vec2{})
	for i := range steps + 1 {
		p.points = append(p.points, geom.Direction(from+sweep*float32(i)/float32(steps)).Scale(radius))
	}
	points := p.points
	if whole {
		points = points[1 : steps+1]
	}
	p.indices = p.indices[:0]
	for i := range int32(len(points) - 2) {
		p.indices = append(p.indices, 0, i+1, i+2)
	}
	p.figure.outline(&mesh{points: points, color: p.figure.color}, p.indices)
}

func (f *figure) ring(arc *scene.Arc, from, sweep float32, whole bool) {
	inner := arc.Radius - max(arc.Width, f.pixel)
	opacity := min(arc.Width/f.pixel, 1)
	// spoke adds the rib at an angle, moved round by some pixels.
	spoke := func(angle, shift, opacity float32) {
		out := geom.Direction(angle)
		by := out.Perp().Scale(shift * f.pixel)
		f.extend(side{by.AddScaled(out, inner), out.Neg()}, side{by.AddScaled(out, arc.Radius), out}, opacity)
	}
	var fringe float32
	if !whole {
		fringe = 0.5
	}
	steps := f.steps(arc.Radius, sweep)
	spoke(from, -fringe, 0)
	spoke(from, fringe, opacity)
	for i := 1; i < steps; i++ {
		spoke(from+sweep*float32(i)/float32(steps), 0, opacity)
	}
	spoke(from+sweep, -fringe, opacity)
	spoke(from+sweep, fringe, 0)
}
