// Package decorate places the gradients and masks of entities, for whatever then paints them.
package decorate

import (
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/render/sprites"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// All gives the stage the decoration of every entity that has a Gradient or is Masked.
func All(src *source.Source, s *canvas.Stage) {
	gradients := world.Reader[scene.Gradient](src.View)
	masked := world.Reader[scene.Masked](src.View)
	for e, gradient := range gradients.All() {
		s.Decorate(e, decoration(src, s, e, gradient, masked.Get(e)))
	}
	for e, m := range masked.All() {
		if gradients.Get(e) == nil {
			s.Decorate(e, decoration(src, s, e, nil, m))
		}
	}
}

func decoration(
	src *source.Source, s *canvas.Stage, e world.Entity, g *scene.Gradient, m *scene.Masked,
) frame.Decoration {
	d := frame.Decoration{Start: geom.White(), End: geom.White()}
	if g != nil {
		d = Gradient(g, toDevice(src, s, e))
	}
	if m != nil {
		addMask(src, s, m, &d)
	}
	return d
}

func poseOnStage(src *source.Source, s *canvas.Stage, e world.Entity) source.Pose {
	pose := source.PoseOf(src.Place(e), s.Billboard)
	s.Enter(&pose, 0, false)
	return pose
}

// toDevice takes an entity's space to normalised device coordinates.
func toDevice(src *source.Source, s *canvas.Stage, e world.Entity) geom.Affine {
	if caption := world.Reader[scene.Caption](src.View).Get(e); caption != nil && caption.Screen {
		return canvas.SurfaceSpace(s.Shot.Eye.Surface).Affine().Mul(src.Place(e).Affine())
	}
	pose := poseOnStage(src, s, e)
	return s.ToDevice(pose.At.Z).Mul(pose.Affine())
}

// Gradient is the decoration of a gradient whose points toDevice takes to normalised device coordinates.
func Gradient(g *scene.Gradient, toDevice geom.Affine) frame.Decoration {
	d := frame.Decoration{Start: frame.Premultiplied(g.Start), End: frame.Premultiplied(g.End)}
	along := g.To.Sub(g.From)
	if along == (geom.Vec2{}) {
		d.Start = d.End
		return d
	}
	d.ToGradient = toDevice.Mul(geom.Affine{X: along, Y: along.Perp(), Origin: g.From}).Inverse()
	if g.Radial {
		d.Radial = 1
	}
	return d
}

// addMask leaves a mask that is gone, or out of view, as a box that no point is in.
func addMask(src *source.Source, s *canvas.Stage, m *scene.Masked, d *frame.Decoration) {
	if m.Outside {
		d.Outside = 1
	}
	d.Mask = frame.BoxMask
	d.MaskArea = geom.V4(1, 1, 0, 0)
	d.ToMask = geom.Affine{Origin: geom.V2(-10, -10)}

	pose := poseOnStage(src, s, m.By)
	var q frame.Quad
	var style frame.Style
	var inView bool
	var outline scene.Region
	if sprite := world.Reader[scene.Sprite](src.View).Get(m.By); sprite != nil {
		q, style, inView = sprites.Place(src, s, sprite, &pose)
	} else if shape := world.Reader[scene.Shape](src.View).Get(m.By); shape != nil {
		inView = s.Fit(&q, &pose, shape.Size, geom.Vec2{})
		outline = frame.OutlineOf(shape)
	}
	if !inView || q.Across.Cross(q.Down) == 0 {
		return
	}
	d.ToMask = s.ToDevice(q.Origin.Z).Mul(geom.Affine{X: q.Across, Y: q.Down, Origin: q.Origin.XY()}).Inverse()
	if style.Picture != nil && !style.Picture.Packed {
		src.Assets.WarnUnpacked(style.Picture, "a mask")
		style.Picture = nil
	}
	if style.Picture == nil {
		pixels := geom.V2(q.Across.Len(), q.Down.Len()).Scale(s.Density / s.Pixel(q.Origin))
		d.MaskArea = frame.OutlineArea(outline, pixels)
		if outline.W != 0 {
			d.Mask = frame.EllipseMask
		}
		return
	}
	d.Mask = frame.SharpMask
	if style.Smooth {
		d.Mask = frame.SmoothMask
	}
	d.MaskArea = geom.V4(float32(q.Source.X), float32(q.Source.Y), float32(q.Source.W), float32(q.Source.H))
	d.MaskPicture = float32(style.Picture.Index)
}
