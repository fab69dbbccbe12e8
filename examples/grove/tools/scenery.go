package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

var ball, pebble, box = gltf.NewSphere(10), gltf.NewSphere(8), gltf.NewBox()

func trunk(width, height float32) lump {
	return lump{
		shape: gltf.NewCone(6),
		at:    v3(0, height/2-0.4, 0),
		size:  v3(width, height, width),
		below: 0x4a3222,
		over:  0x8a6240,
	}
}

func pine() *gltf.Model {
	c := new(clay).add(trunk(0.6, 6))
	for tier := range 4 {
		up := float32(tier)
		c.add(lump{
			shape: gltf.NewCone(7),
			at:    v3(0, 2.5+1.25*up, 0),
			size:  v3(3.8-0.75*up, 2.6-0.15*up, 3.8-0.75*up),
			turn:  v3(0, up, 0),
			below: 0x1c5240,
			over:  0x5aa65a,
			rough: 0.1,
		})
	}
	return c.rigid()
}

func broadleaf(shade, sun uint32) *gltf.Model {
	c := new(clay).add(
		trunk(0.8, 6),
		lump{shape: ball, at: v3(0, 4.7, 0), size: v3(3.7, 3.1, 3.7), below: shade, over: sun, rough: 0.12},
	)
	for i := range 4 {
		out, vary := geom.Direction(1.7*float32(i)).Scale(1.45), hash(i, 1, 2)
		c.add(lump{
			shape: pebble,
			at:    v3(out.X, 3.2+0.8*vary, out.Y),
			size:  v3(2.6, 2.1, 2.6),
			turn:  v3(0, vary, 0),
			below: shade,
			over:  sun,
			rough: 0.14,
		})
	}
	return c.rigid()
}

func rock() *gltf.Model {
	return new(clay).add(
		lump{shape: pebble, at: v3(0, 0.2, 0), size: v3(1.7, 1.2, 1.4), below: 0x5d6068, over: 0xb1b0aa, rough: 0.24},
		lump{
			shape: pebble,
			at:    v3(0.85, 0.05, 0.4),
			size:  v3(0.8, 0.6, 0.7),
			below: 0x5d6068,
			over:  0xa3a49c,
			rough: 0.24,
		},
	).rigid()
}

// grass is a tuft of blades that are lit as the ground is, so that they seem to grow from it.
func grass() *gltf.Model {
	c := new(clay)
	blade := &gltf.Geometry{
		Positions: []geom.Vec3{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {Y: 0.5}},
		Indices:   []uint32{0, 1, 2, 2, 1, 0},
	}
	const blades = 22
	for i := range blades {
		at, vary := around(i, blades, 0.75)
		height := 0.26 + 0.26*vary
		c.add(lump{
			shape: blade,
			at:    at.Add(v3(0, height/2-0.04, 0)),
			size:  v3(0.075, height, 1),
			turn:  v3(0.3, 9*vary, 0.5*vary-0.25),
			below: 0x569232,
			over:  0xa9d055,
		})
	}
	for range c.Positions {
		c.Normals = append(c.Normals, v3(0, 1, 0))
	}
	return c.rigid()
}

func flowers() *gltf.Model {
	c, petals := new(clay), []uint32{0xfff6e0, 0xb48cff, 0xffd447, 0xfff6e0, 0xff7fa8}
	for i := range 7 {
		at, vary := around(i, 7, 0.7)
		height := 0.25 + 0.2*vary
		c.add(
			lump{shape: gltf.NewCone(3), at: at.Add(v3(0, height/2, 0)), size: v3(0.03, height, 0.03), below: 0x4f8a30},
			lump{
				shape: gltf.NewSphere(4),
				at:    at.Add(v3(0, height, 0)),
				size:  v3(0.14, 0.08, 0.14),
				turn:  v3(0.3, 5*vary, 0),
				below: petals[i%len(petals)],
			},
		)
	}
	return c.rigid()
}

func mushrooms() *gltf.Model {
	c := new(clay)
	for i := range 3 {
		at, _ := around(i, 3, 0.4)
		size := 0.42 - 0.1*float32(i)
		c.add(
			lump{
				shape: gltf.NewCylinder(5),
				at:    at.Add(v3(0, size*0.4, 0)),
				size:  v3(0.28, 1, 0.28).Scale(size),
				below: 0xe8dcc0,
			},
			lump{
				shape: pebble,
				at:    at.Add(v3(0, size*0.9, 0)),
				size:  v3(1, 0.55, 1).Scale(size),
				below: 0x9a2a1c,
				over:  0xf0503a,
			},
		)
	}
	return c.rigid()
}

// shrine is three steps up to a ring of stones. It is its own collider.
func shrine() *gltf.Model {
	const dark, pale = 0x7b7a78, 0xd5cdbb
	c := new(clay)
	for step := range 3 {
		width := 11.5 - 1.5*float32(step)
		c.add(lump{
			shape: gltf.NewCylinder(12),
			at:    v3(0, 0.22*float32(step)-0.08, 0),
			size:  v3(width, 0.6, width),
			below: 0x55565a,
			over:  0xb9b3a4,
		})
	}
	for gate := range 3 {
		facing := geom.Pi + 2*geom.Pi/3*float32(gate)
		place := func(across, up float32) geom.Vec3 { return geom.QuatEuler(0, facing, 0).Rotate(v3(across, up, 3.2)) }
		for _, across := range []float32{-1.15, 1.15} {
			c.add(lump{
				shape: box,
				at:    place(across, 2.3),
				size:  v3(0.8, 3.5, 0.7),
				turn:  v3(0, facing, 0),
				below: dark,
				over:  pale,
				rough: 0.07,
			})
		}
		c.add(lump{
			shape: box,
			at:    place(0, 4.3),
			size:  v3(3.9, 0.65, 0.95),
			turn:  v3(0, facing, 0),
			below: 0xa8a294,
			over:  pale,
			rough: 0.07,
		})
	}
	return c.add(lump{
		shape: gltf.NewCylinder(6),
		at:    v3(0, 1, 0),
		size:  v3(1.1, 0.9, 1.1),
		below: dark,
		over:  pale,
		rough: 0.06,
	}).rigid()
}

func cloud() *gltf.Model {
	c := new(clay)
	for i := range 6 {
		at, vary := around(i, 6, 1)
		c.add(lump{
			shape: ball,
			at:    v3(at.X*1.8, 0.15*vary, at.Z*0.6),
			size:  v3(1.7, 0.55+0.45*vary, 1.2),
			below: 0xe6ecf8,
			over:  0xffffff,
			rough: 0.1,
		})
	}
	m := c.rigid()
	m.Meshes[0].Primitives[0].Material.Emissive = v3(0.5, 0.5, 0.52)
	return m
}
