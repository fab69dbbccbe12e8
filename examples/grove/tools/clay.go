package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

var v3 = geom.V3

// clay is a mesh being put together from simple shapes. It has no normals, so its faces are lit flat.
type clay struct{ gltf.Geometry }

// lump is one shape of it.
type lump struct {
	shape       *gltf.Geometry // of unit size
	at, size    geom.Vec3
	turn        geom.Vec3 // pitch, yaw and roll
	below, over uint32    // its colour at the shape's bottom and top; over may be left out
	rough       float32   // how far its corners stray, as a share of its size
	joint       int
}

func (c *clay) add(lumps ...lump) *clay {
	for _, l := range lumps {
		place := geom.Mat4TRS(l.at, geom.QuatEuler(l.turn.X, l.turn.Y, l.turn.Z), l.size)
		if l.over == 0 {
			l.over = l.below
		}
		first := len(c.Positions)
		for _, p := range l.shape.Positions {
			// Corners that coincide stray alike, so that the shape stays closed.
			x, y, z := geom.RoundInt(97*p.X)+first, geom.RoundInt(97*p.Y), geom.RoundInt(97*p.Z)
			stray := v3(hash(x, y, z)-0.5, hash(y, z, x)-0.5, hash(z, x, y)-0.5)
			tint := geom.Hex(l.below).Lerp(geom.Hex(l.over), geom.Clamp(p.Y+0.5+stray.Y*l.rough, 0, 1)).Linear()
			c.Positions = append(c.Positions, place.Point(p.AddScaled(stray, l.rough)))
			c.Colors = append(c.Colors, geom.V4(tint.R, tint.G, tint.B, 1))
			c.Joints, c.Weights = append(c.Joints, [4]uint16{uint16(l.joint)}), append(c.Weights, [4]float32{1})
		}
		for _, index := range l.shape.Indices {
			c.Indices = append(c.Indices, uint32(first)+index)
		}
	}
	return c
}

func (c *clay) primitive() gltf.Primitive {
	return gltf.Primitive{Geometry: &c.Geometry, Material: gltf.NewMaterial(geom.V4(1, 1, 1, 1), 0, 0.9)}
}

// rigid returns a model with no skeleton.
func (c *clay) rigid() *gltf.Model {
	c.Joints, c.Weights = nil, nil
	return gltf.Single(c.primitive())
}

// around returns the ith of some points that spiral evenly out to a radius, and a number from 0 to 1 to vary it by.
func around(i, count int, radius float32) (geom.Vec3, float32) {
	p := geom.Direction(2.4 * float32(i)).Scale(radius * geom.Sqrt((float32(i)+0.5)/float32(count)))
	return v3(p.X, 0, p.Y), hash(i, count, 7)
}
