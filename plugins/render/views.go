package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Limits on secondary views. Those past the first are not drawn; a larger picture is made this large.
const (
	MaxViews    = 8
	maxViewSide = 4096
)

// View is a secondary view in a frame.
type View struct {
	Shot
	Entity   world.Entity
	Pixels   image.Point // the size at which it is drawn
	Every    int
	Mirror   bool
	Target   asset.Image     // of a camera
	Viewport image.Rectangle // in the frame's pixels, for a camera without a Target

	onSurface image.Rectangle // the same, in the surface's
}

// secondary reports whether a camera belongs to a secondary view.
func (b *Builder) secondary(e world.Entity) bool {
	return world.Reader[scene.CameraView](b.view).Get(e) != nil
}

// addView returns a view for the caller to aim, or nil if there are too many.
func (b *Builder) addView(e world.Entity, every uint16) *View {
	f := &b.frame
	if len(f.Views) == MaxViews {
		b.pastLimit("secondary views", MaxViews)
		return nil
	}
	v := &b.views[len(f.Views)]
	*v = View{Shot: v.Shot, Entity: e, Every: max(int(every), 1)}
	f.Views = append(f.Views, v)
	return v
}

// aimCameras lists the secondary cameras, and makes their targets known as pictures.
func (b *Builder) aimCameras() {
	f := &b.frame
	for e, c := range world.Reader[scene.CameraView](b.view).All() {
		camera := world.Reader[scene.Camera](b.view).Get(e)
		if camera == nil || camera.Disabled {
			continue
		}
		size := image.Pt(min(int(cmp.Or(c.Width, 256)), maxViewSide), min(int(cmp.Or(c.Height, 256)), maxViewSide))
		var viewport, onSurface image.Rectangle
		pixels := size
		if c.Target == 0 {
			viewport, onSurface = portion(c.Viewport, f.Pixels), portion(c.Viewport, f.Surface)
			size, pixels = onSurface.Size(), viewport.Size()
		}
		if min(size.X, size.Y, pixels.X, pixels.Y) < 1 {
			continue
		}
		if v := b.addView(e, c.Every); v != nil {
			lens := *camera
			lens.Background = cmp.Or(lens.Background, f.Window.Background)
			v.Eye, v.Pixels, v.Target, v.Viewport, v.onSurface = scene.NewEye(lens, b.place(e), size), pixels, c.Target, viewport, onSurface
		}
	}
	drawn := b.pictures.drawn
	for id, picture := range drawn {
		if !slices.ContainsFunc(f.Views, func(v *View) bool { return v.Target == id && v.Pixels == picture.Size }) {
			delete(drawn, id)
		}
	}
	for _, v := range f.Views {
		if v.Target != 0 && drawn[v.Target] == nil {
			drawn[v.Target] = &Picture{ID: v.Target, Size: v.Pixels}
		}
	}
}

// portion is the pixels that some fractions of a size cover.
func portion(r geom.Rect, size image.Point) image.Rectangle {
	if r == (geom.Rect{}) {
		return image.Rectangle{Max: size}
	}
	at := func(p geom.Vec2) image.Point {
		return image.Pt(geom.RoundInt(p.X*float32(size.X)), geom.RoundInt(p.Y*float32(size.Y)))
	}
	return image.Rectangle{Min: at(r.Min), Max: at(r.Max)}.Intersect(image.Rectangle{Max: size})
}

// gatherMirrors adds each mirror's glass, with a view if the main camera can see into it.
func (g *gatherer) gatherMirrors() {
	b := g.b
	f, main := &b.frame, &b.frame.Main.Eye
	for e, m := range world.Reader[scene.Mirror](b.view).All() {
		place := b.place(e).Mul(geom.Mat4Scale(geom.V3(cmp.Or(m.Size.X, 1), cmp.Or(m.Size.Y, 1), 1)))
		normal := place.Inverse().Row(2).XYZ().Normalize()
		plane := normal.Vec4(-normal.Dot(place.Translation()))
		key := kitKey{model: b.solids.form(formKey{form: scene.FormQuad}), finish: finish{replaces: true, unlit: true}, glass: true, faded: m.Color.A < 1}
		sides := frustumOf(&main.ViewProjection)
		if plane.Dot(main.Position().Vec4(1)) > 0 && sides.touches(ballOf(&place, &key.model.Bounds)) && b.shows(main, e) {
			if v := b.addView(e, m.Every); v != nil {
				scaled := func(p image.Point) image.Point {
					scale := geom.Clamp(cmp.Or(m.Resolution, 1), 0.05, 1)
					return image.Pt(max(geom.RoundInt(float32(p.X)*scale), 2), max(geom.RoundInt(float32(p.Y)*scale), 2))
				}
				v.Eye, v.Pixels, v.Mirror, key.mirror = reflected(main, plane), scaled(f.Pixels), true, v
				v.Eye.Surface, v.Eye.Layers = scaled(f.Surface), cmp.Or(m.Layers, main.Layers)
			}
		}
		g.addModel(&key, &placing{entity: e, place: place, layers: b.layersOf(e), color: linearColor(m.Color)}, nil)
	}
}

// reflected is an eye as it is seen in a plane. It is turned left to right, so that
// triangles keep their winding, and its near plane is the mirror's, so that nothing
// behind the glass shows (Lengyel's oblique projection).
func reflected(main *scene.Eye, plane geom.Vec4) scene.Eye {
	reflect := func(v geom.Vec4) geom.Vec4 { return v.Sub(plane.XYZ().Vec4(0).Scale(2 * plane.Dot(v))) }
	e := *main
	for i, sign := range [4]float32{-1, 1, 1, 1} {
		c := reflect(main.Place.Column(i)).Scale(sign)
		copy(e.Place[4*i:], []float32{c.X, c.Y, c.Z, c.W})
	}
	e.View = e.Place.Inverse()
	near := e.Place.Transpose().MulVec4(plane)
	corner := e.Projection.Inverse().MulVec4(geom.V4(geom.Sign(near.X), geom.Sign(near.Y), 1, 1))
	row := near.Scale(2 / near.Dot(corner)).Sub(e.Projection.Row(3))
	e.Projection[2], e.Projection[6], e.Projection[10], e.Projection[14] = row.X, row.Y, row.Z, row.W
	e.ViewProjection = e.Projection.Mul(e.View)
	return e
}
