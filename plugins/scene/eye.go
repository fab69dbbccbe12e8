package scene

import (
	"cmp"
	"image"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Eye is a camera in its place, with its defaults filled in: what relates the
// world to the pixels of a surface.
type Eye struct {
	Camera
	Surface        image.Point
	Place          geom.Mat4 // from the camera's space to the world, with shake and without scale
	View           geom.Mat4 // the inverse of Place
	Projection     geom.Mat4 // from the camera's space to clip space
	ViewProjection geom.Mat4
}

// NewEye puts a camera at place, a matrix such as [Transform.Matrix] gives.
func NewEye(c Camera, place geom.Mat4, surface image.Point) Eye {
	width, height := float32(surface.X), float32(surface.Y)
	c.Layers = cmp.Or(c.Layers, 1)
	c.Far = cmp.Or(c.Far, 1000)
	e := Eye{Surface: surface}
	position, rotation, _ := place.Decompose()
	position = position.Add(rotation.Rotate(c.Shake))
	if c.Fov > 0 {
		c.Near = cmp.Or(c.Near, 0.1)
		e.Projection = geom.Perspective(geom.Radians(c.Fov), width/height, c.Near, c.Far)
	} else {
		c.Height = cmp.Or(c.Height, height)
		c.Near = cmp.Or(c.Near, -c.Far)
		half := geom.V2(c.Height*width/height/2, c.Height/2)
		e.Projection = geom.Ortho(-half.X, half.X, -half.Y, half.Y, c.Near, c.Far)
		if c.PixelSnap {
			pixel := c.Height / height
			corner := position.XY().Sub(half)
			position = geom.V2(geom.Floor(corner.X/pixel+0.5),
				geom.Floor(corner.Y/pixel+0.5)).Scale(pixel).Add(half).Vec3(position.Z)
		}
	}
	e.Camera = c
	e.Place = geom.Mat4TRS(position, rotation, geom.V3(1, 1, 1))
	e.View = e.Place.Inverse()
	e.ViewProjection = e.Projection.Mul(e.View)
	return e
}

// Position is where the camera is.
func (e Eye) Position() geom.Vec3 { return e.Place.Translation() }

// Forward is the direction in which it looks.
func (e Eye) Forward() geom.Vec3 { return e.Place.Column(2).XYZ().Neg() }

// Flat reports whether it is a 2D camera: orthographic, and looking along -Z.
func (e Eye) Flat() bool { return e.Fov == 0 && e.Place[10] > 0.99999 }

// ToSurface is the pixel at which a point of the world shows. It reports false
// for a point behind a perspective camera.
func (e Eye) ToSurface(p geom.Vec3) (geom.Vec2, bool) {
	clip := e.ViewProjection.MulVec4(p.Vec4(1))
	return geom.V2((1+clip.X/clip.W)*float32(e.Surface.X)/2, (1-clip.Y/clip.W)*float32(e.Surface.Y)/2), clip.W > 0
}

// Ray is the line through a pixel of the surface: its points are origin plus
// direction times their depth along the view.
func (e Eye) Ray(pixel geom.Vec2) (origin, direction geom.Vec3) {
	x := (2*pixel.X/float32(e.Surface.X) - 1 + e.Projection[8]) / e.Projection[0]
	y := (1 - 2*pixel.Y/float32(e.Surface.Y) + e.Projection[9]) / e.Projection[5]
	if e.Fov > 0 {
		return e.Position(), e.Place.Vector(geom.V3(x, y, -1))
	}
	return e.Place.Point(geom.V3(x, y, 0)), e.Forward()
}

// ToWorld is the point of the plane Z = 0 that shows at a pixel of the surface.
func (e Eye) ToWorld(pixel geom.Vec2) geom.Vec2 {
	origin, direction := e.Ray(pixel)
	if direction.Z == 0 {
		return origin.XY()
	}
	return origin.AddScaled(direction, -origin.Z/direction.Z).XY()
}

// Bounds is the box round what a [Eye.Flat] camera shows of the world.
func (e Eye) Bounds() geom.Rect {
	return e.Place.Affine().Rect(geom.RectAround(geom.Vec2{}, geom.V2(2/e.Projection[0], 2/e.Projection[5])))
}
