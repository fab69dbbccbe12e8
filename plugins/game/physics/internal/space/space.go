// Package space is the geometry and the arithmetic of 2D physics: the plane's [dynamics.Dimension], its
// characters and its casts.
package space

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/lanes"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Tolerances, in metres.
const (
	slop   = dynamics.Slop
	margin = dynamics.Margin
	skin   = dynamics.Skin
)

// Space is the bodies and joints of a world.
type Space struct {
	dynamics.Engine[Manifold]
	solver
	Bodies  []Body  // by slot
	Joints  []Joint // by link
	Walkers []Walker
	// Terrains lists the slots of the bodies that are terrains.
	Terrains []int32
	// Shoves has what the walkers did to dynamic bodies, for the caller to apply.
	Shoves []Shove

	overlaps  []Contact
	searchers [lanes.Max]searcher
}

// Init readies a space, which must not be copied afterwards. Finish is as [dynamics.Dimension] has it: it makes
// the Shift and Turn of a body last, and calls [Space.Moved].
func (s *Space) Init(finish func(slot int32)) {
	s.space = s
	for i := range s.searchers {
		s.searchers[i].Space = s
	}
	s.Engine.Init(dimension{s, finish})
}

type dimension struct {
	*Space
	finish func(slot int32)
}

func (d dimension) Finish(slot int32) {
	d.conclude(slot)
	d.finish(slot)
}

// Body returns the body in a slot that [dynamics.Scene.Mirror] has given.
func (s *Space) Body(slot int32) *Body {
	if int(slot) == len(s.Bodies) {
		s.Bodies = append(s.Bodies, Body{})
	}
	return &s.Bodies[slot]
}

// Predict implements [dynamics.Dimension].
func (s *Space) Predict(slot int32) {
	b := &s.Bodies[slot]
	box := RectOf(s.Objects[slot].Bounds)
	if s.Objects[slot].Kind == dynamics.Kinematic {
		b.rewind(s.Dt)
		box = b.Bounds().Grow(b.swing(b.Spin * s.Dt))
	}
	s.Extend(slot, BoxOf(box).Swept(b.Velocity.Scale(s.Dt).Vec3(0)))
}

// conclude takes a body's move from the solver.
func (s *Space) conclude(slot int32) {
	b, o := &s.Bodies[slot], &s.Objects[slot]
	if o.Kind == dynamics.Dynamic {
		b.Shift, b.Turn = b.Shift.Scale(1-b.blocked), b.Turn*(1-b.blocked)
		b.blocked, b.sunk = 0, false
		s.Rested(o, b.Speed(), b.Shift.Len())
	}
}

// Moved tells the broad phase where a step has placed a body.
func (s *Space) Moved(slot int32) { s.Move(slot, BoxOf(s.Bodies[slot].Bounds())) }

// Walk moves the walkers, one after another, once the bodies have moved.
func (s *Space) Walk() {
	s.Shoves = s.Shoves[:0]
	for i := range s.Walkers {
		s.Walkers[i].walk(&s.searchers[0], s.Dt)
	}
}

// Sense ends a step, by seeing what the triggers and the characters touch.
func (s *Space) Sense(store world.Store, memory *dynamics.Memory[Manifold]) {
	s.searchers[0].findOverlaps()
	s.EndStep(store, memory, s.overlaps)
	for _, moved := range [...][]int32{s.Movers, s.Characters} {
		for _, slot := range moved {
			s.Bodies[slot].Shift, s.Bodies[slot].Turn = geom.Vec2{}, 0
		}
	}
}

// BoxOf converts to the broad phase's boxes.
func BoxOf(r geom.Rect) bvh.Box { return bvh.Box{Min: r.Min.Vec3(0), Max: r.Max.Vec3(0)} }

// RectOf converts from the broad phase's boxes.
func RectOf(b bvh.Box) geom.Rect { return geom.Rect{Min: b.Min.XY(), Max: b.Max.XY()} }

// swept is the box round r all along a motion.
func swept(r geom.Rect, motion geom.Vec2) geom.Rect {
	return geom.Rect{Min: r.Min.Add(motion.Min(geom.Vec2{})), Max: r.Max.Add(motion.Max(geom.Vec2{}))}
}

// Pose is a place, and the way that X points there.
type Pose struct{ Position, Facing geom.Vec2 }

// Point takes a point of the pose's own space into the world.
func (p Pose) Point(local geom.Vec2) geom.Vec2 { return convex.Turn(local, p.Facing).Add(p.Position) }

// Relative is another pose as this one sees it.
func (p Pose) Relative(other Pose) Pose {
	back := geom.V2(p.Facing.X, -p.Facing.Y)
	return Pose{convex.Turn(other.Position.Sub(p.Position), back), convex.Turn(other.Facing, back)}
}
