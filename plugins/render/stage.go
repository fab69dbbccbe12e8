package render

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// stage is the plane in which one eye's sprites, shapes and text are laid out,
// and the first of its canvas's spaces. For a flat eye that is the world; for any
// other it is the eye's own space, so that things face it.
type stage struct {
	shot      *Shot
	billboard bool
	bounds    geom.Rect // in view; in perspective, at a depth of 1
	grid      float32   // the side of a surface pixel when snapping to them, else 0
	density   float32   // pixels of the target to one of the surface
}

func newStage(shot *Shot, pixels image.Point) stage {
	eye := &shot.Eye
	s := stage{shot: shot, billboard: !eye.Flat(), density: float32(pixels.Y) / float32(eye.Surface.Y)}
	toClip := eye.ViewProjection
	if s.bounds = eye.Bounds(); s.billboard {
		toClip = eye.Projection
		middle := geom.V2(toClip[8]/toClip[0], toClip[9]/toClip[5]) // off the axis in a mirror
		s.bounds = geom.RectAround(middle, geom.V2(2/toClip[0], 2/toClip[5]).Abs())
	} else if eye.PixelSnap {
		s.grid = eye.Height / float32(eye.Surface.Y)
	}
	shot.Canvas.Spaces = append(shot.Canvas.Spaces[:0], toClip)
	return s
}

// snap moves p to the nearest point of a square grid.
func snap(p geom.Vec2, grid float32) geom.Vec2 {
	return geom.V2(geom.Floor(p.X/grid+0.5), geom.Floor(p.Y/grid+0.5)).Scale(grid)
}

// addSpace returns the index of a further space.
func (s *stage) addSpace(toClip geom.Mat4) int32 {
	c := &s.shot.Canvas
	if c.Spaces[len(c.Spaces)-1] != toClip {
		c.Spaces = append(c.Spaces, toClip)
	}
	return int32(len(c.Spaces) - 1)
}

// surfaceSpace takes surface pixels to the front of clip space.
func surfaceSpace(surface image.Point) geom.Mat4 {
	return geom.Mat4{0: 2 / float32(surface.X), 5: -2 / float32(surface.Y), 12: -1, 1, -0.999999, 1}
}

// enter moves a pose from the world to the stage, and returns its order.
func (s *stage) enter(p *pose, layer int16, ySort bool) order {
	switch {
	case s.billboard:
		p.at = s.shot.Eye.View.Point(p.at)
	case ySort:
		return orderAt(layer, -p.at.Y)
	}
	return orderAt(layer, p.at.Z)
}

// fit sets the corners of q to a rectangle of a size round a pose, shifted so that
// pivot is at its origin. It reports whether that may be in view.
func (s *stage) fit(q *Quad, p *pose, size, pivot geom.Vec2) bool {
	across, down := p.x.Scale(size.X), p.y.Scale(-size.Y)
	center := p.at.XY().AddScaled(across, -pivot.X).AddScaled(down, pivot.Y)
	corner := center.AddScaled(across.Add(down), -0.5)
	if s.grid != 0 {
		corner = snap(corner, s.grid)
	}
	q.Origin, q.Across, q.Down = corner.Vec3(p.at.Z), across, down
	if !s.billboard && s.bounds.Contains(center) {
		return true
	}

	bounds := s.bounds
	if s.shot.Eye.Fov > 0 {
		if p.at.Z >= 0 {
			return false
		}
		bounds = geom.Rect{Min: bounds.Min.Scale(-p.at.Z), Max: bounds.Max.Scale(-p.at.Z)}
	}
	return bounds.Overlaps(geom.RectAround(center, across.Abs().Add(down.Abs())))
}

// pixel is the side of a surface pixel at a point of the stage.
func (s *stage) pixel(at geom.Vec3) float32 {
	eye := &s.shot.Eye
	side := 2 / eye.Projection[5] / float32(eye.Surface.Y)
	if eye.Fov > 0 {
		side *= -at.Z
	}
	return side
}
