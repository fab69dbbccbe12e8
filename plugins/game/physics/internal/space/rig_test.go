package space

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const dt = 1.0 / 60

// rig steps a Space again and again, keeping the bodies in place of a world.
type rig struct {
	Space
	contacts, overlaps []Contact
	log                []Event
}

// newRig has room for all the bodies of any test, so that pointers to them last.
func newRig() *rig { return &rig{Space: Space{Meter: 1, Substeps: 6, Bodies: make([]Body, 0, 256)}} }

func box(x, y, w, h float32) convex.Hull {
	return convex.Box(geom.RectAround(geom.V2(x, y), geom.V2(w, h)), 0)
}

func ball(x, y, r float32) convex.Hull { return convex.Circle(geom.V2(x, y), r) }

func (r *rig) add(kind Kind, hull convex.Hull) *Body {
	b, m := r.Add(uint64(len(r.Bodies)+1), kind), hull.Mass()
	b.Hull, b.Center, b.Inner, b.Friction, b.Layers = hull, m.Center, m.Inner, 0.6, 1
	if kind == Dynamic {
		b.InvMass, b.InvInertia, b.Acceleration = 1/m.Area, 1/m.Area/m.Gyration, geom.V2(0, -10)
	}
	return b
}

// walker adds a character a metre tall with its feet at (x, y).
func (r *rig) walker(x, y, corner float32) (*Walker, *Body) {
	b := r.add(Character, convex.Box(geom.RectXYWH(x-0.3, y, 0.6, 1), corner))
	r.Walkers = append(r.Walkers, Walker{Body: b.Body, Gravity: geom.V2(0, -30), FloorY: geom.Cos(geom.Radians(50))})
	return &r.Walkers[len(r.Walkers)-1], b
}

// floor lays static tiles of side 1 from x0 to x1, with their tops at y.
func (r *rig) floor(x0, x1 int, y float32) {
	for x := x0; x < x1; x++ {
		r.add(Static, box(float32(x)+0.5, y-0.5, 1, 1))
	}
}

func (r *rig) run(ticks int) {
	for range ticks {
		r.Step(dt, r.contacts, r.overlaps)
		r.contacts, r.overlaps = append(r.contacts[:0], r.Contacts...), append(r.overlaps[:0], r.Overlaps...)
		r.log = append(slices.Grow(r.log, 1), r.Events...)
		for i := range r.Bodies {
			b := &r.Bodies[i]
			b.Center, b.Shift, b.Turn, b.sunk = b.Center.Add(b.Shift), geom.Vec2{}, 0, false
		}
	}
}
