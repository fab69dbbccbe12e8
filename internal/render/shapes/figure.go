package shapes

import (
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// figure paints the triangles of one entity, which are given in its own space. Edges are smoothed
// by a fringe a pixel wide, which fades out.
type figure struct {
	src   *source.Source
	stage *canvas.Stage

	owner  world.Entity
	order  canvas.Order
	style  frame.Style
	region scene.Region
	place  geom.Affine // to the stage
	z      float32
	pixel  float32 // the side of one of the target's, in the entity's space
	color  geom.Color

	last    rib
	started bool // a ribbon has its first rib
}

// look is what all kinds of figure have.
type look struct {
	color geom.Color
	layer int16
	blend scene.Blend
	ySort bool
}

// begin starts on an entity that lies within a box, and reports whether it may be in view.
func (f *figure) begin(e world.Entity, l look, box geom.Rect) bool {
	s := f.stage
	if !f.src.Shows(&s.Shot.Eye, e) {
		return false
	}
	pose := source.PoseOf(f.src.Place(e), s.Billboard)
	f.order = s.Enter(&pose, l.layer, l.ySort).Styled(frame.Style{Kind: frame.ShapeQuads})
	f.owner = e
	f.color = l.color
	f.started = false
	f.style = frame.Style{Kind: frame.PlainQuads, Blend: l.blend, Effect: f.src.Effects.Of(e)}
	f.place = pose.Affine()
	f.z = pose.At.Z
	f.pixel = s.Pixel(pose.At) / s.Density / geom.Sqrt(geom.Abs(f.place.Det()))
	return f.place.Det() != 0 && s.Sees(f.place.Rect(box.Grow(f.pixel)), f.z)
}

func (f *figure) triangle(a, b, c canvas.Vertex) {
	a.At = f.place.Point(a.At)
	b.At = f.place.Point(b.At)
	c.At = f.place.Point(c.At)
	box := geom.Rect{Min: a.At.Min(b.At).Min(c.At), Max: a.At.Max(b.At).Max(c.At)}
	if b.At.Sub(a.At).Cross(c.At.Sub(a.At)) != 0 && f.stage.Sees(box, f.z) {
		f.stage.AddTriangle(f.order, f.style, f.owner, f.region, f.z, [3]canvas.Vertex{a, b, c})
	}
}

// band fills the space between the lines from a to b and from c to d.
func (f *figure) band(a, b, c, d canvas.Vertex) {
	f.triangle(a, b, c)
	f.triangle(c, b, d)
}

// rib is a cross-section of a ribbon: clear, solid, solid and clear again.
type rib [4]canvas.Vertex

// side is one end of a rib, and the way out of the ribbon from there.
type side struct{ at, out geom.Vec2 }

// extend adds a rib to the ribbon that is being drawn, with a share of the figure's opacity.
func (f *figure) extend(left, right side, opacity float32) {
	solid := f.color.WithAlpha(f.color.A * opacity)
	faded := f.color.WithAlpha(0)
	half := f.pixel / 2
	next := rib{
		{At: left.at.AddScaled(left.out, half), Color: faded},
		{At: left.at.AddScaled(left.out, -half), Color: solid},
		{At: right.at.AddScaled(right.out, -half), Color: solid},
		{At: right.at.AddScaled(right.out, half), Color: faded},
	}
	for i := 0; f.started && i < 3; i++ {
		f.band(f.last[i], f.last[i+1], next[i], next[i+1])
	}
	f.last = next
	f.started = true
}

// steps is how many straight pieces keep an arc within a twentieth of a pixel of its circle.
func (f *figure) steps(radius, radians float32) int {
	const most = 512
	return geom.Clamp(geom.CeilInt(geom.Abs(radians)*geom.Sqrt(2.5*radius/f.pixel)), 1, most)
}

// miter is the offset that moves a corner a unit from both its edges, whose unit normals are given.
func miter(a, b geom.Vec2) geom.Vec2 { return a.Add(b).Scale(1 / max(1+a.Dot(b), 1e-3)) }
