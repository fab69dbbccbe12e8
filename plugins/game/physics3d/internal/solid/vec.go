// Package solid is the geometry of 3D collision: convex shapes, triangle meshes and height fields,
// where they touch, a scene of them to query, and a capsule that walks in it.
//
// It computes in float64, so that a millimetre still counts on a floor a
// kilometre wide. No answer depends on the shape of a tree or on an earlier query.
package solid

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

var (
	up   = Vec{Y: 1}
	axes = [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}
)

// Widen converts from the engine's vectors.
func Widen(v geom.Vec3) Vec { return Vec{float64(v.X), float64(v.Y), float64(v.Z)} }

// Narrow converts to the engine's vectors.
func (v Vec) Narrow() geom.Vec3 { return geom.V3(float32(v.X), float32(v.Y), float32(v.Z)) }

func (v Vec) add(w Vec) Vec             { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }
func (v Vec) sub(w Vec) Vec             { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }
func (v Vec) scale(s float64) Vec       { return Vec{v.X * s, v.Y * s, v.Z * s} }
func (v Vec) plus(w Vec, s float64) Vec { return Vec{v.X + w.X*s, v.Y + w.Y*s, v.Z + w.Z*s} }
func (v Vec) dot(w Vec) float64         { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }
func (v Vec) len() float64              { return math.Sqrt(v.dot(v)) }
func (v Vec) abs() Vec                  { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }
func (v Vec) min(w Vec) Vec             { return Vec{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }
func (v Vec) max(w Vec) Vec             { return Vec{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }
func (v Vec) level() Vec                { return Vec{v.X, 0, v.Z} }

func (v Vec) cross(w Vec) Vec {
	return Vec{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// unit is zero for the zero vector.
func (v Vec) unit() Vec {
	if length := v.len(); length > 0 {
		return v.scale(1 / length)
	}
	return Vec{}
}

// across returns a unit vector at right angles to a unit vector.
func (v Vec) across() Vec {
	if math.Abs(v.X) < 0.6 {
		return v.cross(axes[0]).unit()
	}
	return v.cross(axes[1]).unit()
}
