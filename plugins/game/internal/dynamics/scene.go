package dynamics

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Scene is the objects of a world, in numbered slots, and the broad phase over them.
// Between calls that change it, many goroutines may search it.
type Scene struct {
	Objects []Object
	// Order lists the slots that are in use, by entity.
	Order []int32
	// Meter is the world units in a metre, which scales every tolerance.
	Meter float32

	slots        []int32 // by key: the slot plus one
	free, added  []int32
	stale, found []int32
	pass         uint32
	layers       uint64 // all that any object has had; a bit above them stands for having none
	seen         int
	// The scenery has its own tree, so that what moves does not wear that out.
	fixed, moving bvh.Tree
}

// BeginMirror starts a pass in which [Scene.Mirror] is called for all that the world has.
func (s *Scene) BeginMirror() {
	s.pass++
	s.seen = 0
}

// Mirror returns the slot of one of an entity's objects, and whether that is new and blank.
func (s *Scene) Mirror(e world.Entity, role uint8) (slot int32, blank bool) {
	k := keyOf(e, role)
	for int(k) >= len(s.slots) {
		s.slots = append(s.slots, 0)
	}
	if s.slots[k] == 0 {
		s.slots[k] = s.add() + 1
	}
	slot = s.slots[k] - 1
	o := &s.Objects[slot]
	blank = o.Entity != e
	if blank {
		*o = Object{Entity: e, Role: role, near: o.near[:0]}
	}
	o.seen = s.pass
	s.seen++
	return slot, blank
}

func (s *Scene) add() int32 {
	slot := int32(len(s.Objects))
	if last := len(s.free) - 1; last >= 0 {
		slot, s.free = s.free[last], s.free[:last]
	} else {
		s.Objects = append(s.Objects, Object{})
	}
	s.added = append(s.added, slot)
	return slot
}

// Reject undoes [Scene.Mirror], for an object that cannot take part.
func (s *Scene) Reject(slot int32) {
	s.Objects[slot].seen--
	s.seen--
}

// Define says what an object is and where, after the game has made or changed it.
func (s *Scene) Define(slot int32, traits Traits, bounds bvh.Box) {
	o := &s.Objects[slot]
	if o.Kind != traits.Kind || o.fat == (bvh.Box{}) {
		s.fixed.Remove(slot)
		s.moving.Remove(slot)
		o.stale = true
	}
	o.stale = o.stale || o.Filter != traits.Filter
	s.layers |= cmp.Or(uint64(traits.Layers), 1<<32)
	o.Traits, o.Bounds = traits, bounds
	s.settle(o)
	if o.stale {
		s.stale = append(s.stale, slot)
	}
}

// EndMirror removes the objects that the pass has not seen, and readies the scene for searches.
func (s *Scene) EndMirror() {
	if len(s.added) > 0 {
		s.Sort(s.added)
		s.Order = append(s.Order, s.added...)
		mergeInto(s.Order, s.added, func(a, b *int32) int { return s.compare(*a, *b) })
		s.added = s.added[:0]
	}
	if s.seen < len(s.Order) {
		s.Order = slices.DeleteFunc(s.Order, s.removeIfUnseen)
	}
	s.Refit(s.stale)
	s.stale = s.stale[:0]
}

func (s *Scene) removeIfUnseen(slot int32) bool {
	o := &s.Objects[slot]
	if o.seen == s.pass {
		return false
	}
	s.slots[o.key()] = 0
	s.fixed.Remove(slot)
	s.moving.Remove(slot)
	s.free = append(s.free, slot)
	*o = Object{near: o.near[:0]}
	return true
}

// Slot finds one of an entity's objects, or gives [None].
func (s *Scene) Slot(e world.Entity, role uint8) int32 {
	k := keyOf(e, role)
	if int(k) >= len(s.slots) || s.slots[k] == 0 || s.Objects[s.slots[k]-1].Entity != e {
		return None
	}
	return s.slots[k] - 1
}

// DynamicSlot finds an entity's object if that is dynamic, or gives [None].
func (s *Scene) DynamicSlot(e world.Entity) int32 {
	if slot := s.Slot(e, 0); slot != None && s.Objects[slot].Kind == Dynamic {
		return slot
	}
	return None
}

func (s *Scene) compare(a, b int32) int { return cmp.Compare(s.Objects[a].key(), s.Objects[b].key()) }

// Sort puts slots in the order of their entities.
func (s *Scene) Sort(slots []int32) { slices.SortFunc(slots, s.compare) }

// settle shrinks an object's reach to where it is.
func (s *Scene) settle(o *Object) {
	o.Reach = o.Bounds.Grow(Margin * s.Meter / 2)
	o.stale = o.stale || !o.fat.Contains(&o.Reach)
}

// Extend makes an object's reach take in a box. Lanes may extend different objects at once, before a [Scene.Refit].
func (s *Scene) Extend(slot int32, box bvh.Box) {
	o := &s.Objects[slot]
	box = box.Grow(Margin * s.Meter / 2)
	o.Reach.Include(&box)
	o.stale = o.stale || !o.fat.Contains(&o.Reach)
}

// Move is [Scene.Extend] for the box that a step has taken an object to.
func (s *Scene) Move(slot int32, bounds bvh.Box) {
	s.Objects[slot].Bounds = bounds
	s.Extend(slot, bounds)
}

// Refit brings the broad phase up to date with those of some objects that have left their fat boxes.
func (s *Scene) Refit(slots []int32) {
	for _, slot := range slots {
		if o := &s.Objects[slot]; o.stale {
			s.fatten(slot, o)
		}
	}
	s.fixed.Tidy()
	s.moving.Tidy()
	for _, slot := range slots {
		if o := &s.Objects[slot]; o.stale {
			s.introduce(o)
			o.stale = false
		}
	}
}

// fatten leaves a moving object room for a few more steps like this one.
func (s *Scene) fatten(slot int32, o *Object) {
	if o.Kind == Static {
		o.fat = o.Reach
		s.fixed.Set(slot, o.fat)
		return
	}
	const room, steps = 0.1, 2
	motion := o.Reach.Min.Add(o.Reach.Max).Sub(o.Bounds.Min).Sub(o.Bounds.Max)
	o.fat = o.Reach.Grow(min(room*s.Meter, (o.Bounds.Max.X-o.Bounds.Min.X)/4)).Swept(motion.Scale(steps))
	s.moving.Set(slot, o.fat)
}

// introduce makes an object and those near it known to one another.
func (s *Scene) introduce(o *Object) {
	o.near = o.near[:0]
	if s.layers&^uint64(o.Ignores) == 0 { // it meets nothing
		return
	}
	s.found = s.moving.Query(s.found[:0], &o.fat)
	if o.Kind == Dynamic {
		s.found = s.fixed.Query(s.found, &o.fat)
	}
	for _, slot := range s.found {
		other := &s.Objects[slot]
		if other == o {
			continue
		}
		if o.Kind == Dynamic {
			o.near = append(o.near, other.key())
		}
		if other.Kind == Dynamic && !other.stale {
			s.addNear(other, o.key())
		}
	}
	slices.Sort(o.near)
}

func (s *Scene) addNear(o *Object, k key) {
	if slices.Contains(o.near, k) {
		return
	}
	if len(o.near) == cap(o.near) {
		o.near = slices.DeleteFunc(o.near, func(k key) bool {
			return s.slots[k] == 0 || !s.Objects[s.slots[k]-1].fat.Overlaps(&o.fat)
		})
		o.near = slices.Grow(o.near, 4)
	}
	at, _ := slices.BinarySearch(o.near, k)
	o.near = slices.Insert(o.near, at, k)
}

// Near appends the objects that can reach into an area, in order.
func (s *Scene) Near(slots []int32, area bvh.Box) []int32 {
	start := len(slots)
	slots = s.moving.Query(s.fixed.Query(slots, &area), &area)
	kept := slices.DeleteFunc(slots[start:], func(slot int32) bool { return !s.Objects[slot].Reach.Overlaps(&area) })
	s.Sort(kept)
	return slots[:start+len(kept)]
}

// Scenery appends the static objects that may reach into an area, in any order.
func (s *Scene) Scenery(slots []int32, area bvh.Box) []int32 { return s.fixed.Query(slots, &area) }

// Sweep calls visit, in any order, with each object whose reach a moving box touches. It returns how much of the
// motion still matters. Mover is the dynamic object whose box it is, which saves a search, or [None].
func (s *Scene) Sweep(mover int32, box bvh.Box, motion geom.Vec3, visit func(slot int32) float32) {
	limit, path := float32(1), box.Swept(motion)
	exact := func(slot int32) float32 {
		reach := &s.Objects[slot].Reach
		if !reach.Overlaps(&path) {
			return limit
		}
		if _, ok := box.Enters(reach, motion, limit); ok {
			limit = visit(slot)
		}
		return limit
	}
	if mover != None && s.Objects[mover].fat.Contains(&path) {
		for _, k := range s.Objects[mover].near {
			if slot := s.slots[k] - 1; slot != None {
				exact(slot)
			}
		}
		return
	}
	s.fixed.Sweep(&box, motion, limit, exact)
	s.moving.Sweep(&box, motion, limit, exact)
}
