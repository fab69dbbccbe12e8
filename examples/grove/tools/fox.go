package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The fox's joints. It faces +Z.
const (
	body = iota
	head
	tail
	brush
	legs // front left, front right, hind left, hind right
)

var joints = []struct {
	name   string
	parent int
	at     geom.Vec3 // in the model's space
}{
	body: {"Body", -1, v3(0, 0.46, 0)}, head: {"Head", body, v3(0, 0.58, 0.34)},
	tail: {"Tail", body, v3(0, 0.52, -0.36)}, brush: {"Brush", tail, v3(0, 0.6, -0.62)},
	legs: {"FrontLeft", body, v3(0.11, 0.42, 0.24)}, {"FrontRight", body, v3(-0.11, 0.42, 0.24)},
	{"HindLeft", body, v3(0.12, 0.42, -0.26)}, {"HindRight", body, v3(-0.12, 0.42, -0.26)},
}

func foxMesh() gltf.Primitive {
	const rust, amber, cream, soot = 0xd9541a, 0xff8a2e, 0xfff3e0, 0x2e2024
	const forward = geom.Pi / 2
	c := new(clay).add(
		lump{shape: ball, at: v3(0, 0.48, -0.02), size: v3(0.38, 0.36, 0.88), below: rust, over: amber, joint: body},
		lump{shape: pebble, at: v3(0, 0.5, 0.28), size: v3(0.33, 0.38, 0.34), below: cream, joint: body},
		lump{shape: ball, at: v3(0, 0.72, 0.44), size: v3(0.38, 0.32, 0.34), below: rust, over: amber, joint: head},
		lump{shape: pebble, at: v3(0, 0.655, 0.47), size: v3(0.44, 0.19, 0.28), below: cream, joint: head},
		lump{
			shape: gltf.NewCone(5),
			at:    v3(0, 0.68, 0.67),
			size:  v3(0.19, 0.26, 0.16),
			turn:  v3(forward, 0, 0),
			below: amber,
			over:  cream,
			joint: head,
		},
		lump{shape: pebble, at: v3(0, 0.68, 0.78), size: v3(0.06, 0.05, 0.06), below: soot, joint: head},
		lump{
			shape: ball,
			at:    v3(0, 0.59, -0.58),
			size:  v3(0.24, 0.56, 0.24),
			turn:  v3(0.3-forward, 0, 0),
			below: rust,
			over:  amber,
			joint: tail,
		},
		lump{
			shape: ball,
			at:    v3(0, 0.66, -0.76),
			size:  v3(0.28, 0.36, 0.28),
			turn:  v3(0.45-forward, 0, 0),
			below: amber,
			joint: brush,
		},
		lump{
			shape: gltf.NewCone(8),
			at:    v3(0, 0.765, -0.97),
			size:  v3(0.25, 0.3, 0.25),
			turn:  v3(0.45-forward, 0, 0),
			below: cream,
			joint: brush,
		},
	)
	for _, side := range []float32{-1, 1} {
		c.add(
			lump{
				shape: gltf.NewCone(4),
				at:    v3(0.12*side, 0.94, 0.4),
				size:  v3(0.17, 0.24, 0.1),
				turn:  v3(0, 0, -0.25*side),
				below: amber,
				over:  soot,
				joint: head,
			},
			lump{shape: pebble, at: v3(0.095*side, 0.765, 0.575), size: v3(0.05, 0.06, 0.04), below: soot, joint: head},
		)
	}
	for leg := legs; leg < len(joints); leg++ {
		hip := joints[leg].at
		c.add(
			lump{
				shape: gltf.NewCylinder(5),
				at:    v3(hip.X, 0.24, hip.Z),
				size:  v3(0.095, 0.44, 0.11),
				below: soot,
				over:  amber,
				joint: leg,
			},
			lump{shape: pebble, at: v3(hip.X, 0.035, hip.Z+0.02), size: v3(0.11, 0.08, 0.15), below: soot, joint: leg},
		)
	}
	return c.primitive()
}

// stance is a pose: how far the body is lifted, and each joint's pitch and yaw.
type stance struct {
	lift  float32
	turns [legs + 4]geom.Vec2
}

// cycle samples a stance at every phase, from 0 to 2 pi, of a loop.
func cycle(name string, seconds float32, at func(phase float32) stance) gltf.Clip {
	const keys = 16
	clip := gltf.Clip{Name: name, Duration: seconds}
	for joint := range joints {
		turn := gltf.Channel{Node: joint, Property: gltf.Rotation, Interpolation: gltf.Linear}
		lift := gltf.Channel{Node: joint, Property: gltf.Translation, Interpolation: gltf.Linear}
		for key := range keys + 1 {
			s := at(2 * geom.Pi * float32(key) / keys)
			q := geom.QuatEuler(s.turns[joint].X, s.turns[joint].Y, 0)
			turn.Times = append(turn.Times, seconds*float32(key)/keys)
			turn.Values = append(turn.Values, q.X, q.Y, q.Z, q.W)
			lift.Times, lift.Values = turn.Times, append(lift.Values, 0, joints[body].at.Y+s.lift, 0)
		}
		clip.Channels = append(clip.Channels, turn)
		if joint == body {
			clip.Channels = append(clip.Channels, lift)
		}
	}
	return clip
}

func fox() *gltf.Model {
	m := &gltf.Model{Meshes: []gltf.Mesh{{Primitives: []gltf.Primitive{foxMesh()}}}, Skins: make([]gltf.Skin, 1)}
	for i, joint := range joints {
		from := geom.Vec3{}
		if joint.parent >= 0 {
			from = joints[joint.parent].at
		}
		m.Nodes = append(m.Nodes, gltf.NewNode(joint.name, joint.parent, joint.at.Sub(from)))
		m.Skins[0].Joints = append(m.Skins[0].Joints, i)
		m.Skins[0].InverseBind = append(m.Skins[0].InverseBind, geom.Mat4Translate(joint.at.Neg()))
	}
	skin := gltf.NewNode("Fox", -1, geom.Vec3{})
	skin.Mesh, skin.Skin = 0, 0
	m.Nodes = append(m.Nodes, skin)

	sin := geom.Sin
	m.Clips = []gltf.Clip{
		cycle("Idle", 3, func(p float32) (s stance) {
			s.lift = 0.008 * sin(2*p)
			s.turns[head] = geom.V2(0.06*sin(2*p), 0.4*sin(p))
			s.turns[tail] = geom.V2(0.1, 0.3*sin(2*p))
			s.turns[brush] = geom.V2(0.1, 0.3*sin(2*p-1))
			return s
		}),
		cycle("Walk", 0.6, func(p float32) (s stance) { // a trot: diagonal legs swing together
			s.lift = 0.015 * geom.Cos(2*p)
			s.turns[head] = geom.V2(0.05*sin(2*p), 0)
			s.turns[tail] = geom.V2(0, 0.2*sin(p))
			s.turns[brush] = geom.V2(0, 0.25*sin(p-1))
			for leg, way := range []float32{1, -1, -1, 1} {
				s.turns[legs+leg].X = 0.6 * way * sin(p)
			}
			return s
		}),
		cycle("Run", 0.42, func(p float32) (s stance) { // a gallop: front and hind take turns
			s.lift = 0.05 + 0.07*sin(p)
			s.turns[body], s.turns[head] = geom.V2(-0.14*geom.Cos(p), 0), geom.V2(0.15+0.12*geom.Cos(p), 0)
			s.turns[tail], s.turns[brush] = geom.V2(-0.15+0.2*sin(p-1), 0), geom.V2(-0.1+0.25*sin(p-2), 0)
			for leg, lag := range []float32{geom.Pi, geom.Pi + 0.5, 0, 0.5} {
				s.turns[legs+leg].X = 0.95 * sin(p-lag)
			}
			return s
		}),
		cycle("Leap", 1, func(p float32) (s stance) {
			s.turns[body].X, s.turns[tail].X, s.turns[brush].X = -0.15, 0.1*sin(p), 0.15*sin(p-1)
			for leg, reach := range []float32{-1.1, -0.9, 1, 1.1} {
				s.turns[legs+leg].X = reach
			}
			return s
		}),
	}
	return m
}
