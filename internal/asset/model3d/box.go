package model3d

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Box is a box along the axes.
type Box struct{ Min, Max geom.Vec3 }

// EmptyBox holds nothing, and adds nothing to a union.
func EmptyBox() Box {
	far := geom.V3(math.MaxFloat32, math.MaxFloat32, math.MaxFloat32)
	return Box{far, far.Neg()}
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return b.Min.X > b.Max.X }

// Center is the middle of the box.
func (b Box) Center() geom.Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size is the box's width, height and depth.
func (b Box) Size() geom.Vec3 { return b.Max.Sub(b.Min) }

// Union is the box round two.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Transform is the box round b once m has moved it.
func (b Box) Transform(m *geom.Mat4) Box {
	if b.Empty() {
		return b
	}
	center := m.Point(b.Center())
	half := b.Size().Scale(0.5)
	half = geom.V3(geom.V3(m[0], m[4], m[8]).Abs().Dot(half), geom.V3(m[1], m[5], m[9]).Abs().Dot(half),
		geom.V3(m[2], m[6], m[10]).Abs().Dot(half))
	return Box{center.Sub(half), center.Add(half)}
}
