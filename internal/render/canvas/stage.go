package canvas

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Stage is the plane in which one eye's sprites, shapes and text are laid out,
// and the first of its canvas's spaces. For a flat eye that is the world; for any
// other it is the eye's own space, so that things face it.
type Stage struct {
	*Pen
	Shot      *frame.Shot
	Billboard bool
	Bounds    geom.Rect // in view; in perspective, at a depth of 1
	Grid      float32   // the side of a surface pixel when snapping to them, else 0
	Density   float32   // pixels of the target to one of the surface
}

// NewStage begins a shot's canvas, for a target of the given size.
func NewStage(pen *Pen, shot *frame.Shot, pixels image.Point) Stage {
	eye := &shot.Eye
	s := Stage{Pen: pen, Shot: shot, Billboard: !eye.Flat(), Density: float32(pixels.Y) / float32(eye.Surface.Y)}
	toClip := eye.ViewProjection
	s.Bounds = eye.Bounds()
	if s.Billboard {
		toClip = eye.Projection
		middle := geom.V2(toClip[8]/toClip[0], toClip[9]/toClip[5]) // off the axis in a mirror
		s.Bounds = geom.RectAround(middle, geom.V2(2/toClip[0], 2/toClip[5]).Abs())
	} else if eye.PixelSnap {
		s.Grid = eye.Height / float32(eye.Surface.Y)
	}
	shot.Canvas.Spaces = append(shot.Canvas.Spaces[:0], toClip)
	return s
}

// Snap moves p to the nearest point of a square grid.
func Snap(p geom.Vec2, grid float32) geom.Vec2 {
	return geom.V2(geom.Floor(p.X/grid+0.5), geom.Floor(p.Y/grid+0.5)).Scale(grid)
}

// AddSpace returns the index of a further space.
func (s *Stage) AddSpace(toClip geom.Mat4) int32 {
	c := &s.Shot.Canvas
	if c.Spaces[len(c.Spaces)-1] != toClip {
		c.Spaces = append(c.Spaces, toClip)
	}
	return int32(len(c.Spaces) - 1)
}

// SurfaceSpace takes surface pixels to the front of clip space.
func SurfaceSpace(surface image.Point) geom.Mat4 {
	return geom.Mat4{0: 2 / float32(surface.X), 5: -2 / float32(surface.Y), 12: -1, 1, -0.999999, 1}
}

// Enter moves a pose from the world to the stage, and returns its order.
func (s *Stage) Enter(p *source.Pose, layer int16, ySort bool) Order {
	switch {
	case s.Billboard:
		p.At = s.Shot.Eye.View.Point(p.At)
	case ySort:
		return OrderAt(layer, -p.At.Y)
	}
	return OrderAt(layer, p.At.Z)
}

// Fit sets the corners of q to a rectangle of a size round a pose, shifted so that
// pivot is at its origin. It reports whether that may be in view.
func (s *Stage) Fit(q *frame.Quad, p *source.Pose, size, pivot geom.Vec2) bool {
	across, down := p.X.Scale(size.X), p.Y.Scale(-size.Y)
	center := p.At.XY().AddScaled(across, -pivot.X).AddScaled(down, pivot.Y)
	corner := center.AddScaled(across.Add(down), -0.5)
	if s.Grid != 0 {
		corner = Snap(corner, s.Grid)
	}
	q.Origin = corner.Vec3(p.At.Z)
	q.Across = across
	q.Down = down
	return !s.Billboard && s.Bounds.Contains(center) ||
		s.Sees(geom.RectAround(center, across.Abs().Add(down.Abs())), p.At.Z)
}

// Sees reports whether some of a box at a height z may be in view.
func (s *Stage) Sees(box geom.Rect, z float32) bool {
	bounds := s.Bounds
	if s.Shot.Eye.Fov > 0 {
		if z >= 0 {
			return false
		}
		bounds = geom.Rect{Min: bounds.Min.Scale(-z), Max: bounds.Max.Scale(-z)}
	}
	return bounds.Overlaps(box)
}

// Pixel is the side of a surface pixel at a point of the stage.
func (s *Stage) Pixel(at geom.Vec3) float32 {
	eye := &s.Shot.Eye
	side := 2 / eye.Projection[5] / float32(eye.Surface.Y)
	if eye.Fov > 0 {
		side *= -at.Z
	}
	return side
}

// ToDevice takes points of the stage, at a height z, to normalised device coordinates.
func (s *Stage) ToDevice(z float32) geom.Affine {
	toClip := &s.Shot.Canvas.Spaces[0]
	origin := toClip.MulVec4(geom.V4(0, 0, z, 1))
	return geom.Affine{
		X:      geom.V2(toClip[0], toClip[1]).Scale(1 / origin.W),
		Y:      geom.V2(toClip[4], toClip[5]).Scale(1 / origin.W),
		Origin: geom.V2(origin.X, origin.Y).Scale(1 / origin.W),
	}
}
