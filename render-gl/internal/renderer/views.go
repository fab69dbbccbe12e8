package renderer

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// views keeps the pictures of secondary views from frame to frame.
type views struct {
	byKey   map[viewKey]*viewState
	targets map[asset.Image]device.View
	frame   int
}

// viewKey tells an entity's camera from its mirror.
type viewKey struct {
	entity world.Entity
	mirror bool
}

type viewState struct {
	shotTargets
	target         cache.Target // a copy of finished, which other views can read while that is drawn
	id             asset.Image
	size           image.Point
	viewProjection geom.Mat4 // that it was drawn with

	seen, drawn int    // frames
	tick        uint64 // that was drawn
}

func newViews() *views {
	return &views{byKey: map[viewKey]*viewState{}, targets: map[asset.Image]device.View{}}
}

// Target implements draw3d.Pictures.
func (vs *views) Target(id asset.Image) device.View { return vs.targets[id] }

// Reflection implements draw3d.Pictures.
func (vs *views) Reflection(v *frame.View) (device.View, geom.Mat4) {
	s := vs.byKey[viewKey{v.Entity, true}]
	return s.Color.View, s.viewProjection
}

// due reports whether a view must be drawn again. Ticks count as well as frames,
// because a headless run draws only the frames that it is asked for.
func (s *viewState) due(v *frame.View, size image.Point, number int, tick uint64) bool {
	return s.size != size || s.id != v.Target || number-s.drawn >= v.Every || tick-s.tick >= uint64(v.Every)
}

func (r *Renderer) setTarget(id asset.Image, view device.View) {
	if id == 0 {
		return
	}
	r.painter.SetTarget(id, view)
	r.views.targets[id] = view
	if view == 0 {
		delete(r.views.targets, id)
	}
}

// drawViews draws the secondary views that are due, and frees those that have gone.
func (r *Renderer) drawViews(f *frame.Frame) error {
	vs := r.views
	vs.frame++
	for _, v := range f.Views {
		key := viewKey{v.Entity, v.Mirror}
		if vs.byKey[key] == nil {
			vs.byKey[key] = &viewState{}
		}
		vs.byKey[key].seen = vs.frame
	}
	for key, s := range vs.byKey {
		if s.seen != vs.frame {
			r.setTarget(s.id, 0)
			s.free(r.device)
			r.device.Destroy(s.target.Texture)
			delete(vs.byKey, key)
		}
	}
	for _, viewports := range []bool{false, true} { // which come last, to show this frame's targets
		for _, v := range f.Views {
			if v.Viewport.Empty() == viewports {
				continue
			}
			if err := r.drawView(f, v, vs.byKey[viewKey{v.Entity, v.Mirror}]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Renderer) drawView(f *frame.Frame, v *frame.View, s *viewState) error {
	size := v.Pixels
	if v.Target == 0 {
		size = coarse(size, r.grid(f))
	}
	if !s.due(v, size, r.views.frame, f.Tick) {
		return nil
	}
	if s.id != v.Target {
		r.setTarget(s.id, 0)
	}
	s.id = v.Target
	s.size = size
	s.drawn = r.views.frame
	s.tick = f.Tick
	s.viewProjection = v.Eye.ViewProjection
	if v.Mirror {
		c := v.Eye.Background.Linear()
		return r.drawLinear("Mirror", f, &v.Shot, &s.shotTargets, size, [4]float32{c.R, c.G, c.B, 1})
	}
	desc := device.TextureDesc{Label: "View", Width: size.X, Height: size.Y}
	s.finished.Fit(r.device, desc)
	err := r.drawShot("View", f, &v.Shot, &s.shotTargets, size, s.finished.View)
	if v.Target != 0 {
		s.target.Fit(r.device, desc)
		r.post.Copy("View", s.finished.View, s.target.View, image.Rectangle{})
		r.setTarget(v.Target, s.target.View)
	}
	return err
}

// placeViewports puts the views of a split screen over the main picture.
func (r *Renderer) placeViewports(f *frame.Frame, picture device.View, grid int) {
	for _, v := range f.Views {
		if !v.Viewport.Empty() {
			s := r.views.byKey[viewKey{entity: v.Entity}]
			corner := v.Viewport.Min.Div(grid)
			r.post.Copy("Viewport", s.finished.View, picture, image.Rectangle{Min: corner, Max: corner.Add(s.size)})
		}
	}
}
