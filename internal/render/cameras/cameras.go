// Package cameras chooses the main camera, and lays out the secondary views.
package cameras

import (
	"cmp"
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxViewSide is the most pixels that a target has across or down.
const maxViewSide = 4096

// Views holds a frame's secondary views.
type Views struct {
	views   [frame.MaxViews]frame.View
	targets map[asset.Image]*frame.Picture
	idle    map[asset.Image]*frame.Picture // the targets of cameras that draw nothing now
}

// MainEye is the eye of the main camera.
func MainEye(src *source.Source) scene.Eye {
	var camera scene.Camera
	var entity world.Entity
	secondary := world.Reader[scene.CameraView](src.View)
	for e, c := range world.Reader[scene.Camera](src.View).All() {
		if !c.Disabled && (entity == 0 || c.Priority > camera.Priority) && secondary.Get(e) == nil {
			camera = *c
			entity = e
		}
	}
	camera.Background = cmp.Or(camera.Background, src.Frame.Window.Background)
	return scene.NewEye(camera, src.Place(entity), src.Frame.Surface)
}

// Add returns a view for the caller to aim, or nil if there are too many.
func (vs *Views) Add(src *source.Source, e world.Entity, every uint16) *frame.View {
	f := src.Frame
	if len(f.Views) == frame.MaxViews {
		src.Assets.PastLimit("secondary views", frame.MaxViews)
		return nil
	}
	v := &vs.views[len(f.Views)]
	*v = frame.View{Shot: v.Shot, Entity: e, Every: max(int(every), 1)}
	f.Views = append(f.Views, v)
	return v
}

// Aim lists the secondary cameras, and makes their targets known as pictures.
func (vs *Views) Aim(src *source.Source) {
	f := src.Frame
	f.Views = f.Views[:0]
	for e, c := range world.Reader[scene.CameraView](src.View).All() {
		camera := world.Reader[scene.Camera](src.View).Get(e)
		if camera == nil || camera.Disabled {
			continue
		}
		size := image.Pt(min(int(cmp.Or(c.Width, 256)), maxViewSide), min(int(cmp.Or(c.Height, 256)), maxViewSide))
		var viewport, onSurface image.Rectangle
		pixels := size
		if c.Target == 0 {
			viewport = portion(c.Viewport, f.Pixels)
			onSurface = portion(c.Viewport, f.Surface)
			size = onSurface.Size()
			pixels = viewport.Size()
		}
		if min(size.X, size.Y, pixels.X, pixels.Y) < 1 {
			continue
		}
		if v := vs.Add(src, e, c.Every); v != nil {
			lens := *camera
			lens.Background = cmp.Or(lens.Background, f.Window.Background)
			v.Eye = scene.NewEye(lens, src.Place(e), size)
			v.Pixels = pixels
			v.Target = c.Target
			v.Viewport = viewport
			v.OnSurface = onSurface
		}
	}
	vs.publishTargets(src)
	vs.publishIdle(src)
}

// publishIdle makes the target of a disabled camera a clear picture, rather than a missing file.
func (vs *Views) publishIdle(src *source.Source) {
	for id := range vs.idle {
		src.Pictures.SetLive(id, vs.targets[id])
	}
	for _, c := range world.Reader[scene.CameraView](src.View).All() {
		if c.Target == 0 || vs.targets[c.Target] != nil {
			continue
		}
		if vs.idle[c.Target] == nil {
			vs.idle[c.Target] = source.NewPicture(c.Target, image.NewNRGBA(image.Rect(0, 0, 1, 1)))
		}
		src.Pictures.SetLive(c.Target, vs.idle[c.Target])
	}
}

func (vs *Views) publishTargets(src *source.Source) {
	f := src.Frame
	if vs.targets == nil {
		vs.targets = map[asset.Image]*frame.Picture{}
		vs.idle = map[asset.Image]*frame.Picture{}
	}
	for id, picture := range vs.targets {
		if !slices.ContainsFunc(f.Views, func(v *frame.View) bool {
			return v.Target == id && v.Pixels == picture.Size
		}) {
			delete(vs.targets, id)
			src.Pictures.SetLive(id, nil)
		}
	}
	for _, v := range f.Views {
		if v.Target != 0 && vs.targets[v.Target] == nil {
			vs.targets[v.Target] = &frame.Picture{ID: v.Target, Size: v.Pixels}
			src.Pictures.SetLive(v.Target, vs.targets[v.Target])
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

// Reflected is an eye as it is seen in a plane. It is turned left to right, so that
// triangles keep their winding, and its near plane is the mirror's, so that nothing
// behind the glass shows (Lengyel's oblique projection).
func Reflected(main *scene.Eye, plane geom.Vec4) scene.Eye {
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
