package world

import (
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

func (w *World) mustNotLoop(what string) {
	if w.loops > 0 {
		panic(fault.New("world-in-loop", "%s was called inside a loop over a query", what).
			Fix("call it after the loop"))
	}
}

type operation uint8

const (
	opPlace operation = iota
	opDespawn
	opAdd
	opRemove
)

// A command is a change of structure that waits for a loop to end.
type command struct {
	op        operation
	entity    Entity
	archetype *archetype
	store     *store
	value     int // offset in commands.values
}

type commands struct {
	queue  []command
	values []byte
}

// push queues a command, and returns the space for its value if it has one.
func (c *commands) push(cmd command) unsafe.Pointer {
	cmd.value = len(c.values)
	c.queue = append(c.queue, cmd)
	if cmd.op != opAdd {
		return nil
	}
	c.values = append(c.values, make([]byte, cmd.store.size&^7+8)...) // aligned, and never empty
	return unsafe.Pointer(&c.values[cmd.value])
}

func (c *commands) clear() { c.queue, c.values = c.queue[:0], c.values[:0] }

// flush carries out the waiting commands, in the order in which they were given.
func (w *World) flush() {
	w.loans.batching = true
	for _, c := range w.waiting.queue {
		s := w.slotOf(c.entity)
		if s == nil {
			continue
		}
		switch c.op {
		case opPlace:
			w.placeIn(c.entity, s, c.archetype)
		case opDespawn:
			w.despawn(c.entity, s)
		case opAdd:
			c.store.deliver(c.entity, s, unsafe.Pointer(&w.waiting.values[c.value]))
		case opRemove:
			c.store.remove(c.entity)
		}
	}
	w.loans.batching = false
	w.loans.afterChange()
	w.waiting.clear()
	if w.scope == nil {
		w.settle()
	}
}

// deliver gives an entity a value that has waited, and is complete already.
func (s *store) deliver(e Entity, slot *slot, value unsafe.Pointer) {
	cell := s.attach(e, slot)
	copyValue(cell, value, s.size)
	s.world.claimLists(s.typ.layout, sliceAt[byte](cell, int(s.size)))
	s.index.note(e)
	s.world.loans.afterChange()
}
