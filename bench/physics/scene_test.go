package physics

import (
	"fmt"
	"io"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// scene is one description for every engine. A scene of the plane has no Z, and turns about it.
type scene struct {
	name             string
	inSpace, sleeps  bool
	steps            int
	iterations       int // of velocity, for the peers that have no substeps
	gravity, damping float32
	friction, bounce float32
	bodies           []body
	joints           []joint
	triangles        [][3]geom.Vec3 // static

	// quality says how well an engine has done, from where it left the bodies.
	quality func(end []pose) string
}

type pose struct {
	position geom.Vec3
	rotation geom.Quat
}

type body struct {
	pose
	density float32 // 0 is static
	ghost   bool    // it collides with nothing
	group   int     // the ragdoll that it is part of, from 1
	shapes  []shape
}

type form int

const (
	box     form = iota // size is its whole size
	ball                // size.X is its radius
	capsule             // upright; size.X is its radius, and size.Y the length of its tube
	pyramid             // the hull of pyramidCorners
)

var pyramidCorners = []geom.Vec3{{Y: 1}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}}

type shape struct {
	form         form
	size, offset geom.Vec3
}

// joint is a hinge in the plane. In space it is a ball joint with limits, and a spring that holds its pose.
type joint struct {
	a, b          int
	at, axis      geom.Vec3 // in the world
	speed, torque float32   // of a hinge's motor
}

// A ball joint's limits, in radians, and its spring.
const (
	cone, twist               = 0.7, 0.4
	springHertz, springDamped = 20, 2
)

func (s *scene) add(at geom.Vec3, density float32, shapes ...shape) int {
	s.bodies = append(s.bodies, body{pose: pose{at, geom.QuatIdentity()}, density: density, shapes: shapes})
	return len(s.bodies) - 1
}

// local is a point of the world in a body's own space, at the start.
func (b *body) local(p geom.Vec3) geom.Vec3 { return b.rotation.Inverse().Rotate(p.Sub(b.position)) }

// write spells the scene as numbers, which peers/scene.h and peers/scene.mjs read.
func (s *scene) write(w io.Writer) {
	line := func(values ...any) {
		for _, value := range values {
			switch v := value.(type) {
			case geom.Vec3:
				fmt.Fprint(w, v.X, v.Y, v.Z, " ")
			case geom.Quat:
				fmt.Fprint(w, v.X, v.Y, v.Z, v.W, " ")
			case bool:
				fmt.Fprint(w, map[bool]int{true: 1}[v], " ")
			default:
				fmt.Fprint(w, v, " ")
			}
		}
		fmt.Fprintln(w)
	}
	line(s.steps, substeps, s.iterations, s.sleeps, s.gravity, s.damping, s.friction, s.bounce)
	line(cone, twist, springHertz, springDamped, len(s.bodies), len(s.joints), len(s.triangles))
	for _, b := range s.bodies {
		line(b.position, b.rotation, b.density, b.ghost, b.group, len(b.shapes))
		for _, sh := range b.shapes {
			line(int(sh.form), sh.size, sh.offset)
		}
	}
	for _, j := range s.joints {
		line(j.a, j.b, j.at, j.axis, j.speed, j.torque)
	}
	for _, t := range s.triangles {
		line(t[0], t[1], t[2])
	}
}

// stretch is the widest gap at any joint.
func (s *scene) stretch(end []pose) string {
	var widest float32
	for _, j := range s.joints {
		side := func(i int) geom.Vec3 { return end[i].rotation.Rotate(s.bodies[i].local(j.at)).Add(end[i].position) }
		widest = max(widest, side(j.a).Dist(side(j.b)))
	}
	return fmt.Sprintf("stretch %.3f m", widest)
}

// sag is how far the last body has ended below a height.
func sag(height float32) func(end []pose) string {
	return func(end []pose) string { return fmt.Sprintf("sag %.3f m", height-end[len(end)-1].position.Y) }
}

// lost counts the bodies that have ended where they should not be.
func lost(outside func(p geom.Vec3) bool) func(end []pose) string {
	return func(end []pose) string {
		n := 0
		for _, p := range end {
			if outside(p.position) {
				n++
			}
		}
		return fmt.Sprintf("%d escaped", n)
	}
}

// substeps is how many every engine that has them takes.
const substeps = 4
