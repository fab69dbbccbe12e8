package physics

import "github.com/ogkernel/ogkernel/plugins/geom"

// The scenes of the plane are those of Box2D's own benchmark, by Erin Catto, and those in space are after Jolt's,
// by Jorrit Rouwe. Both are under the MIT licence.

var v3 = geom.V3

func boxOf(x, y, z float32) shape { return shape{form: box, size: v3(x, y, z)} }

func plane(name string, steps int) *scene {
	return &scene{name: name, steps: steps, iterations: 8, gravity: 10, friction: 0.6}
}

func space(name string) *scene {
	return &scene{name: name, inSpace: true, steps: 500, iterations: 10, gravity: 9.81, damping: 0.05, friction: 0.2}
}

// pyramids is large_pyramid, for one of 100 rows.
func pyramids(count, rows int) *scene {
	s := plane("large_pyramid", 500)
	for p := range count {
		x := float32(2 * rows * p)
		s.add(v3(x, -1, 0), 0, boxOf(float32(2*rows), 2, 0))
		for i := range rows {
			for n := range rows - i {
				s.add(v3(x+0.5*float32(i+1)+float32(n-rows/2), float32(i)+0.5, 0), 1, boxOf(1, 1, 0))
			}
		}
	}
	s.quality = sag(float32(rows) - 0.5)
	return s
}

func jointGrid() *scene {
	const side = 100
	s := plane("joint_grid", 500)
	for k := range side {
		for i := range side {
			at, density := v3(float32(k), float32(-i), 0), float32(1)
			if i == 0 && k >= 47 && k <= 53 {
				density = 0
			}
			b := s.add(at, density, shape{form: ball, size: v3(0.4, 0, 0)})
			s.bodies[b].ghost = true
			if i > 0 {
				s.joints = append(s.joints, joint{a: b, b: b - 1, at: at.Add(v3(0, 0.5, 0))})
			}
			if k > 0 {
				s.joints = append(s.joints, joint{a: b, b: b - side, at: at.Add(v3(-0.5, 0, 0))})
			}
		}
	}
	s.quality = s.stretch
	return s
}

func tumbler() *scene {
	s := plane("tumbler", 750)
	s.sleeps = true
	centre := v3(0, 10, 0)
	wall := func(x, y, w, h float32) shape { return shape{box, v3(w, h, 0), v3(x, y, 0)} }
	ground := s.add(centre, 0)
	drum := s.add(centre, 50, wall(10, 0, 1, 20), wall(-10, 0, 1, 20), wall(0, 10, 20, 1), wall(0, -10, 20, 1))
	s.joints = []joint{{a: drum, b: ground, at: centre, speed: geom.Radians(25), torque: 1e8}}
	for i := range 45 * 45 {
		s.add(v3(-9+0.4*float32(i%45), 1+0.4*float32(i/45), 0), 1, boxOf(0.25, 0.25, 0))
	}
	s.quality = lost(func(p geom.Vec3) bool { return !(p.Dist(centre) < 15) })
	return s
}

// cubePyramids is Pyramid, for one of 15 layers.
func cubePyramids(count, layers int) *scene {
	s := space("Pyramid")
	for p := range count {
		x, corner := 100*float32(p), float32(-layers)
		s.add(v3(x, -1, 0), 0, boxOf(100, 2, 100))
		for i := range layers {
			side := layers - i
			for n := range side * side {
				s.add(v3(x+corner+float32(i+2*(n/side)), 1+2.5*float32(i), corner+float32(i+2*(n%side))),
					1000, boxOf(2, 2, 2))
			}
		}
	}
	s.quality = sag(float32(2*layers - 1))
	return s
}

func convexVsMesh() *scene {
	s := space("ConvexVsMesh")
	s.sleeps, s.iterations, s.friction, s.bounce = true, 4, 0.5, 0.6
	height := func(a, b float32) float32 { return 5 + 5*geom.Sin(a/2)*geom.Cos(b/2) }
	vertex := func(a, b int) geom.Vec3 {
		return v3(float32(3*a-150), height(float32(a), float32(b)), float32(3*b-150))
	}
	for i := range 100 * 100 {
		a, b := i/100, i%100
		s.triangles = append(s.triangles,
			[3]geom.Vec3{vertex(a, b), vertex(a, b+1), vertex(a+1, b)},
			[3]geom.Vec3{vertex(a+1, b), vertex(a, b+1), vertex(a+1, b+1)})
	}
	shapes := []shape{
		boxOf(1, 1.5, 2), {form: ball, size: v3(0.5, 0, 0)}, {form: capsule, size: v3(0.5, 1.5, 0)}, {form: pyramid},
	}
	for i := range 21 * 21 {
		for n, sh := range shapes {
			s.add(v3(7.5*float32(i/21)-75, float32(15+2*n), 7.5*float32(i%21)-75), 1000, sh)
		}
	}
	s.quality = lost(func(p geom.Vec3) bool { return !(p.Y > height((p.X+150)/3, (p.Z+150)/3)-0.5) })
	return s
}

// limb is a capsule of a figure that lies on its back, from its joint to its far end.
type limb struct {
	parent   int
	from, to geom.Vec3
	radius   float32
}

// figure has the 23 bodies and 22 joints of Jolt's ragdoll, whose shapes are in a file of its own.
func figure() []limb {
	limbs := []limb{{-1, v3(0, 0, -0.05), v3(0, 0, 0.1), 0.09}}
	chain := func(parent int, from geom.Vec3, radius float32, steps ...geom.Vec3) {
		for _, step := range steps {
			limbs = append(limbs, limb{parent, from, from.Add(step), radius})
			parent, from = len(limbs)-1, from.Add(step)
		}
	}
	chain(0, v3(0, 0, 0.15), 0.07, v3(0, 0, 0.15), v3(0, 0, 0.15), v3(0, 0, 0.15),
		v3(0, 0, 0.15), v3(0, 0, 0.15), v3(0, 0, 0.2))
	for _, side := range []float32{-1, 1} {
		chain(3, v3(0.1*side, 0, 0.52), 0.045, v3(0.12*side, 0, 0), v3(0.28*side, 0, 0),
			v3(0.26*side, 0, 0), v3(0.15*side, 0, 0))
		chain(0, v3(0.12*side, 0, -0.08), 0.06, v3(0, 0, -0.42), v3(0, 0, -0.4), v3(0, 0.16, 0), v3(0, 0.13, 0))
	}
	return limbs
}

func ragdolls() *scene {
	s := space("Ragdoll")
	s.sleeps = true
	s.add(v3(0, -1, 0), 0, boxOf(100, 2, 100))
	for n := range 160 {
		pile, level := n/10, float32(n%10)
		root, turn := v3(float32(4*(pile/4)-6), 0.6*(level+1),
			float32(4*(pile%4)-6)), geom.QuatEuler(0, geom.Radians(36*level), 0)
		first := len(s.bodies)
		for _, l := range figure() {
			from, to := root.Add(turn.Rotate(l.from)), root.Add(turn.Rotate(l.to))
			axis, tube := to.Sub(from).Normalize(), max(to.Dist(from)-2*l.radius, 0.01)
			b := s.add(from.Lerp(to, 0.5), 1000, shape{form: capsule, size: v3(l.radius, tube, 0)})
			s.bodies[b].rotation, s.bodies[b].group = geom.QuatBetween(v3(0, 1, 0), axis), n+1
			if l.parent >= 0 {
				s.joints = append(s.joints, joint{a: b, b: first + l.parent, at: from, axis: axis})
			}
		}
	}
	s.quality = s.stretch
	return s
}
