package dynamics

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
)

// stamp is how a step left a dynamic object, or found any other, so that the next can tell whether it has been moved
// or changed.
type stamp struct {
	Key    key
	Digest uint32 // with the resting bit
}

// resting is set in a stamp if the object may be in a sleeping contact: not if it was left awake, or is a trigger.
const resting = 1

// digest returns that of the object's stamp, with the resting bit set.
func (o *Object) digest() uint32 { return o.Stamp + o.linkStamp | resting }

// survey lists the objects by kind, and wakes the islands that the game has disturbed.
func (e *Engine[M]) survey(s world.Store, memory *Memory[M]) {
	if memory.Stamps.Len() == 0 { // a saved world of format 1 has no stamps, and another order
		SortContacts(memory.Contacts.Items(s))
		SortContacts(memory.Overlaps.Items(s))
	}
	e.attachLinks()
	is := &e.islands
	is.begin()
	e.Movers, e.Characters, e.Triggers = e.Movers[:0], e.Characters[:0], e.Triggers[:0]
	old, upset := memory.Stamps.Items(s), false
	for _, slot := range e.Order {
		o := &e.Objects[slot]
		now, was := stamp{o.key(), o.digest()}, uint32(0)
		for ; len(old) > 0 && old[0].Key <= now.Key; old = old[1:] {
			if old[0].Key == now.Key {
				was = old[0].Digest
			} else {
				upset = upset || old[0].Digest&resting != 0
			}
		}
		roused := o.Kind == Dynamic && !o.Asleep && was&resting != 0
		o.changed = was|resting != now.Digest || roused
		upset = upset || o.changed && (was&resting != 0 || o.Asleep)
		if o.Trigger && o.Kind != Dynamic {
			now.Digest &^= resting
		}
		is.stamps = append(is.stamps, now)
		e.classify(slot, o)
	}
	if upset || len(old) > 0 {
		e.wakePartners(memory.Sleeping.Items(s))
	}
	e.wakeIslands()
}

func (e *Engine[M]) classify(slot int32, o *Object) {
	is := &e.islands
	if o.Trigger {
		e.Triggers = append(e.Triggers, slot)
	}
	switch o.Kind {
	case Dynamic:
		if o.Restless || o.changed && (o.drowsy() || o.Island != 0) {
			is.disturb(o)
		}
		if o.Asleep {
			is.sleepers++
		} else {
			e.Movers = append(e.Movers, slot)
		}
		return
	case Kinematic:
		is.kinematic = append(is.kinematic, slot)
	case Character:
		e.Characters = append(e.Characters, slot)
	}
	if (o.changed || o.Restless) && !o.Trigger {
		is.intruders = append(is.intruders, slot)
	}
}

// unchanged reports whether a slot holds an object that is as the last step knew it.
func (s *Scene) unchanged(slot int32) bool { return slot != None && !s.Objects[slot].changed }

// wakePartners wakes both sides of each sleeping contact that has changed, since one may have held the other up.
func (e *Engine[M]) wakePartners(sleeping []Contact[M]) {
	for i := range sleeping {
		c := &sleeping[i]
		a, b := e.Slot(c.A, 0), e.Slot(c.B, c.Role)
		if e.unchanged(a) && e.unchanged(b) {
			continue
		}
		e.islands.woke = true
		for _, slot := range [...]int32{a, b} {
			if slot != None && e.Objects[slot].Asleep {
				e.islands.disturb(&e.Objects[slot])
				e.islands.relist = true
			}
		}
	}
}

// wakeIslands wakes all the members of the islands that are waking, and completes the list of movers.
func (e *Engine[M]) wakeIslands() {
	is := &e.islands
	if len(is.waking) > 0 || is.relist {
		slices.Sort(is.waking)
		e.Movers, is.sleepers = e.Movers[:0], 0
		for _, slot := range e.Order {
			o := &e.Objects[slot]
			if o.Kind != Dynamic {
				continue
			}
			if _, waking := slices.BinarySearch(is.waking, o.Island); o.Asleep && !waking {
				is.sleepers++
				continue
			}
			o.Asleep, o.Island = false, 0
			e.Movers = append(e.Movers, slot)
		}
		is.waking, is.relist = is.waking[:0], false
	}
	awake := len(e.Movers)
	e.Movers = append(e.Movers, is.kinematic...)
	e.awake = e.Movers[:awake]
}

// wakeTouched wakes the islands that something awake, moving or new is about to touch.
func (e *Engine[M]) wakeTouched() {
	is := &e.islands
	if is.sleepers == 0 {
		return
	}
	for _, slot := range e.awake {
		for _, k := range e.Objects[slot].near {
			if other := e.slots[k] - 1; other != None {
				e.wakeIfTouching(other, slot)
			}
		}
	}
	for _, slot := range is.intruders {
		e.found = e.moving.Query(e.found[:0], &e.Objects[slot].Reach)
		for _, other := range e.found {
			e.wakeIfTouching(other, slot)
		}
	}
	if len(is.waking) > 0 {
		e.wakeIslands()
	}
}

func (e *Engine[M]) wakeIfTouching(sleeper, other int32) {
	o := &e.Objects[sleeper]
	if !o.Asleep || !e.mayTouch(sleeper, other) {
		return
	}
	if e.Objects[other].Kind == Dynamic && e.compare(other, sleeper) < 0 {
		sleeper, other = other, sleeper
	}
	e.partners[0].slots = append(e.partners[0].slots[:0], other)
	e.spare = e.dimension.Collide(0, sleeper, e.partners[0].slots, nil, e.spare[:0])
	if len(e.spare) > 0 {
		e.islands.waking, e.islands.woke = append(e.islands.waking, o.Island), true
	}
}

// recall finds the last step's contacts of the objects that are now awake.
func (e *Engine[M]) recall(s world.Store, memory *Memory[M]) {
	if e.islands.woke {
		e.spare = e.spare[:0]
		sleeping, kept := memory.Sleeping.Items(s), 0
		for i := range sleeping {
			if a := e.Slot(sleeping[i].A, 0); a != None && e.Objects[a].Asleep {
				sleeping[kept] = sleeping[i]
				kept++
			} else {
				e.spare = append(e.spare, sleeping[i])
			}
		}
		memory.Sleeping.Resize(s, kept)
		mergeInto(memory.Contacts.Resize(s, memory.Contacts.Len()+len(e.spare)), e.spare, compareContacts)
	}
	e.before = memory.Contacts.Items(s)
}

// remember stores the step's contacts and stamps.
func (e *Engine[M]) remember(s world.Store, memory *Memory[M]) {
	awake := e.Contacts
	if e.islands.slept {
		awake, e.spare = awake[:0], e.spare[:0]
		for i := range e.Contacts {
			if e.Objects[e.ends[i][0]].Asleep {
				e.spare = append(e.spare, e.Contacts[i])
			} else {
				awake = append(awake, e.Contacts[i])
			}
		}
		mergeInto(memory.Sleeping.Resize(s, memory.Sleeping.Len()+len(e.spare)), e.spare, compareContacts)
	}
	memory.Contacts.Set(s, awake...)

	stamps, at := e.islands.stamps, 0
	for _, slot := range e.awake {
		o := &e.Objects[slot]
		for stamps[at].Key != o.key() {
			at++
		}
		stamps[at].Digest = o.digest()
		if !o.Asleep {
			stamps[at].Digest &^= resting
		}
	}
	memory.Stamps.Set(s, stamps...)
	e.detachLinks()
}
