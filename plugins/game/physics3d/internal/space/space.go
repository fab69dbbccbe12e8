// Package space is the arithmetic of 3D physics: the [dynamics.Dimension] of bodies made of [solid.Piece]s.
package space

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/lanes"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Space is the bodies and joints of a world.
type Space struct {
	dynamics.Engine[Manifold]
	solver
	// Solids is the bodies' pieces, for casts.
	Solids solid.Scene
	Bodies []Body  // by slot
	Joints []Joint // by link

	finders  [lanes.Max]solid.PatchFinder
	overlaps []Contact
	found    []int32
}

// Init readies a space, which must not be copied afterwards. Finish is as [dynamics.Dimension] has it: it makes
// the Shift and Turn of a body last, and moves its object.
func (s *Space) Init(finish func(slot int32)) {
	s.space = s
	s.Solids.Broad = &s.Scene
	s.Meter = 1
	s.Engine.Init(dimension{s, finish})
}

type dimension struct {
	*Space
	finish func(slot int32)
}

func (d dimension) Finish(slot int32) {
	if b, o := &d.Bodies[slot], &d.Objects[slot]; o.Kind == dynamics.Dynamic {
		if b.blocked > 0 {
			b.holdBack(b.blocked)
		}
		b.blocked, b.sunk = 0, false
		d.Rested(o, b.Speed(), b.Shift.Len())
	}
	d.finish(slot)
}

// Reset empties the body in a slot that [dynamics.Scene.Mirror] has given.
func (s *Space) Reset(slot int32) *Body {
	s.Bodies = dynamics.Resize(s.Bodies, len(s.Objects))
	s.Solids.Pieces = dynamics.Resize(s.Solids.Pieces, len(s.Objects))
	b := &s.Bodies[slot]
	*b = Body{Pieces: b.Pieces[:0], frames: b.frames[:0]}
	return b
}

// Predict implements [dynamics.Dimension].
func (s *Space) Predict(slot int32) {
	b, box := &s.Bodies[slot], s.Objects[slot].Bounds
	if s.Objects[slot].Kind == dynamics.Kinematic {
		b.rewind(s.Dt)
		box = b.Bounds()
	}
	s.Extend(slot, box.Grow(b.swing(s.Dt)).Swept(b.Velocity.Scale(s.Dt)))
}

// Sweep implements [dynamics.Dimension]. A fast body is left at the first thing that it would hit,
// with its velocity, for the next step's contacts.
func (s *Space) Sweep(_ int, slot int32) {
	a := &s.Bodies[slot]
	if !a.fast(a.Shift) {
		return
	}
	stops := func(other int32) bool { return a.fast(a.Shift.Sub(s.Bodies[other].Shift)) && s.Stops(slot, other) }
	shiftOf := func(other int32) solid.Vec { return solid.Widen(s.Bodies[other].Shift) }
	near := float64(dynamics.Margin/2 + min(2*vectorOf(a.Turn).Len(), 1)*a.Outer) // a cast cannot follow its turn
	for i := range a.Pieces {
		arm := a.Pieces[i].Origin.Narrow().Sub(a.Center)
		shift := a.Shift.Add(a.Turn.Rotate(arm).Sub(arm))
		move := solid.Move{Slot: slot, Shift: solid.Widen(shift), Near: near}
		free := s.Solids.Impact(&a.Pieces[i], move, stops, shiftOf)
		a.blocked = max(a.blocked, 1-float32(free))
	}
}

// Sense ends a step, by seeing what is in the triggers.
func (s *Space) Sense(store world.Store, memory *dynamics.Memory[Manifold]) {
	s.overlaps = s.overlaps[:0]
	for _, slot := range s.Triggers {
		s.found = s.Near(s.found[:0], s.Objects[slot].Reach)
		for _, other := range s.found {
			s.sense(slot, other)
		}
	}
	s.EndStep(store, memory, s.overlaps)
	for _, moved := range [...][]int32{s.Movers, s.Characters} {
		for _, slot := range moved {
			s.Bodies[slot].Shift = geom.Vec3{}
		}
	}
}

func (s *Space) sense(trigger, other int32) {
	a, b, own := &s.Objects[trigger], &s.Objects[other], &s.Bodies[trigger]
	kin := a.Entity == b.Entity || a.Entity == b.Carrier || a.Carrier != 0 &&
		(a.Carrier == b.Entity || a.Carrier == b.Carrier)
	if b.Trigger || kin || b.Layers&own.Notices == 0 {
		return
	}
	if last := len(s.overlaps) - 1; last >= 0 && s.overlaps[last].A == a.Entity && s.overlaps[last].B == b.Entity {
		return
	}
	moved := solid.Widen(own.Shift.Sub(s.Bodies[other].Shift))
	for i := range s.Bodies[other].Pieces {
		if at, met := own.Pieces[0].Meets(&s.Bodies[other].Pieces[i], moved); met {
			c := Contact{Pair: dynamics.Pair{A: a.Entity, B: b.Entity, Touching: true, Trigger: true}}
			c.Manifold.Origin, c.Manifold.Normal = at.Point.Narrow(), at.Normal.Narrow()
			s.overlaps = append(s.overlaps, c)
			return
		}
	}
}
