package model3d

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Each shape is centred on the origin, has normals and texture coordinates, and
// fits a cube of side 1 unless it says otherwise.

// NewBox returns a cube.
func NewBox() *Geometry {
	g := &Geometry{}
	x := geom.V3(1, 0, 0)
	y := geom.V3(0, 1, 0)
	z := geom.V3(0, 0, 1)
	for _, face := range [][2]geom.Vec3{{x, y}, {x.Neg(), y}, {z, y}, {z.Neg(), y}, {x, z}, {x, z.Neg()}} {
		g.addFace(face[0], face[1], 0.5)
	}
	g.measure()
	return g
}

// NewQuad returns an upright square that faces +Z.
func NewQuad() *Geometry { return newFace(geom.V3(0, 1, 0)) }

// NewPlane returns a level square that faces +Y.
func NewPlane() *Geometry { return newFace(geom.V3(0, 0, -1)) }

func newFace(up geom.Vec3) *Geometry {
	g := &Geometry{}
	g.addFace(geom.V3(1, 0, 0), up, 0)
	g.measure()
	return g
}

func (g *Geometry) addFace(right, up geom.Vec3, out float32) {
	normal := right.Cross(up)
	first := uint32(len(g.Positions))
	for _, uv := range []geom.Vec2{{}, {Y: 1}, {X: 1, Y: 1}, {X: 1}} {
		g.add(normal.Scale(out).AddScaled(right, uv.X-0.5).AddScaled(up, 0.5-uv.Y), normal, uv)
	}
	g.Indices = append(g.Indices, first, first+1, first+2, first, first+2, first+3)
}

func (g *Geometry) add(position, normal geom.Vec3, uv geom.Vec2) {
	g.Positions = append(g.Positions, position)
	g.Normals = append(g.Normals, normal)
	g.UVs[0] = append(g.UVs[0], uv)
}

// NewSphere returns a ball with a number of segments round it.
func NewSphere(segments int) *Geometry { return NewCapsule(segments, 1) }

// NewCapsule returns an upright capsule of diameter 1 and a whole height of 1 or more.
func NewCapsule(segments int, height float32) *Geometry {
	var profile []ring
	rings := (segments + 3) / 4
	for half, shift := range []float32{(height - 1) / 2, (1 - height) / 2} {
		for i := range rings + 1 {
			sin, cos := geom.Sincos(math.Pi / 2 * (float32(half) + float32(i)/float32(rings)))
			if half == 1 && i == rings {
				sin = 0
			}
			if half == 0 || i > 0 || height > 1 {
				profile = append(profile, ring{geom.V2(sin/2, cos/2+shift), geom.V2(sin, cos)})
			}
		}
	}
	return lathe(segments, profile)
}

// NewCylinder returns an upright cylinder.
func NewCylinder(segments int) *Geometry {
	up, out := geom.V2(0, 1), geom.V2(1, 0)
	return lathe(segments, []ring{
		{geom.V2(0, 0.5), up}, {geom.V2(0.5, 0.5), up}, {geom.V2(0.5, 0.5), out},
		{geom.V2(0.5, -0.5), out}, {geom.V2(0.5, -0.5), up.Neg()}, {geom.V2(0, -0.5), up.Neg()},
	})
}

// NewCone returns a cone that points up.
func NewCone(segments int) *Geometry {
	side := geom.V2(2, 1).Normalize()
	down := geom.V2(0, -1)
	return lathe(segments, []ring{
		{geom.V2(0, 0.5), side}, {geom.V2(0.5, -0.5), side}, {geom.V2(0.5, -0.5), down}, {geom.V2(0, -0.5), down},
	})
}

// ring is a point of a profile and its normal, as distance from the Y axis and height.
type ring struct{ at, normal geom.Vec2 }

// lathe turns a profile, which runs from the top down, round the Y axis.
func lathe(segments int, profile []ring) *Geometry {
	g := &Geometry{}
	row := uint32(segments + 1)
	for i, r := range profile {
		for k := range segments + 1 {
			sin, cos := geom.Sincos(2 * math.Pi * float32(k%segments) / float32(segments))
			uv := geom.V2(float32(k)/float32(segments), float32(i)/float32(len(profile)-1))
			g.add(geom.V3(-r.at.X*sin, r.at.Y, -r.at.X*cos), geom.V3(-r.normal.X*sin, r.normal.Y, -r.normal.X*cos), uv)
			if i == 0 || k == 0 || profile[i-1].at == r.at {
				continue
			}
			here := uint32(len(g.Positions) - 1)
			if r.at.X > 0 {
				g.Indices = append(g.Indices, here-row-1, here-1, here)
			}
			if profile[i-1].at.X > 0 {
				g.Indices = append(g.Indices, here-row-1, here, here-row)
			}
		}
	}
	g.measure()
	return g
}
