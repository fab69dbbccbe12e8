package shapes

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/triangulate"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// mesh is a polygon's lists.
type mesh struct {
	points, uvs []geom.Vec2
	colors      []geom.Color
	color       geom.Color
	toUV        geom.Vec2 // from a point that has none
}

func (m *mesh) vertex(i int) canvas.Vertex {
	v := canvas.Vertex{At: m.points[i], UV: m.points[i].Mul(m.toUV), Color: m.color}
	if i < len(m.uvs) {
		v.UV = m.uvs[i]
	}
	if i < len(m.colors) {
		v.Color = v.Color.Mul(m.colors[i])
	}
	return v
}

func (p *Painter) polygon(e world.Entity, polygon *scene.Polygon) {
	f := &p.figure
	view := p.figure.src.View
	m := mesh{points: polygon.Points.Items(view), uvs: polygon.UV.Items(view), colors: polygon.Colors.Items(view)}
	m.color = polygon.Color
	l := look{polygon.Color, polygon.Layer, polygon.Blend, polygon.YSort}
	if len(m.points) < 3 || !f.begin(e, l, triangulate.Bounds(m.points)) {
		return
	}
	if polygon.Image != 0 {
		f.style.Kind = frame.PictureQuads
		f.style.Picture = f.src.Pictures.Get(polygon.Image)
		f.style.Smooth = f.src.Smooth(polygon.Filter)
		f.region = f.style.Picture.Part(scene.Region{})
		m.toUV = geom.V2(1/float32(f.region.W), -1/float32(f.region.H))
	}
	if polygon.Indices.Len() > 0 {
		f.indexed(&m, polygon.Indices.Items(view))
	} else {
		f.outline(&m, p.outlines.triangles(e, m.points))
	}
}

func (f *figure) indexed(m *mesh, indices []uint16) {
	for ; len(indices) >= 3; indices = indices[3:] {
		a, b, c := int(indices[0]), int(indices[1]), int(indices[2])
		if max(a, b, c) < len(m.points) {
			f.triangle(m.vertex(a), m.vertex(b), m.vertex(c))
		} else if f.src.Assets.FirstTime("polygon index", 0) {
			f.src.Assets.Warn(fault.New("scene-bad-index", "the polygon of %s has the index %d, but only %d points",
				f.src.View.ID(f.owner), max(a, b, c), len(m.points)).Fix("count indices from 0"))
		}
	}
}

// outline fills the triangles of an outline to half a pixel within it, and adds the fringe.
func (f *figure) outline(m *mesh, indices []int32) {
	n := len(m.points)
	outwards := -geom.Sign(triangulate.Area(m.points)) * f.pixel / 2
	moved := func(i int, by float32) canvas.Vertex {
		in := m.points[i].Sub(m.points[(i+n-1)%n]).Normalize()
		out := m.points[(i+1)%n].Sub(m.points[i]).Normalize()
		v := m.vertex(i)
		shift := miter(in.Perp(), out.Perp()).ClampLen(2 * maxMiter).Scale(by)
		v.At = v.At.Add(shift)
		if i >= len(m.uvs) {
			v.UV = v.At.Mul(m.toUV)
		}
		return v
	}
	for ; len(indices) > 0; indices = indices[3:] {
		f.triangle(moved(int(indices[0]), -outwards), moved(int(indices[1]), -outwards),
			moved(int(indices[2]), -outwards))
	}
	var lastInner, lastOuter canvas.Vertex
	for i := range n + 1 {
		inner, outer := moved(i%n, -outwards), moved(i%n, outwards)
		outer.Color.A = 0
		if i > 0 {
			f.band(lastInner, lastOuter, inner, outer)
		}
		lastInner = inner
		lastOuter = outer
	}
}

// outlines keeps the triangles of each entity's outline for as long as that stays the same.
type outlines struct {
	clipper triangulate.Clipper
	known   map[world.Entity]*outline
	turn    int
}

type outline struct {
	points  []geom.Vec2
	indices []int32
	used    bool
}

func (o *outlines) triangles(e world.Entity, points []geom.Vec2) []int32 {
	if o.known == nil {
		o.known = map[world.Entity]*outline{}
	}
	known := o.known[e]
	if known == nil {
		known = new(outline)
		o.known[e] = known
	}
	if !slices.Equal(known.points, points) {
		known.points = append(known.points[:0], points...)
		known.indices = o.clipper.Append(known.indices[:0], points)
	}
	known.used = true
	return known.indices
}

// sweep now and then forgets those that have not been drawn since the last time.
func (o *outlines) sweep() {
	o.turn++
	if o.turn%64 != 0 {
		return
	}
	for e, known := range o.known {
		if !known.used {
			delete(o.known, e)
		}
		known.used = false
	}
}
