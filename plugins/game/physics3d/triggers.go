package physics3d

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
)

// touches is what was in which trigger at the end of the last step, sorted.
type touches struct {
	_     struct{} `og:"name=og.Touches3D"`
	Pairs game.List[touch]
}

type touch struct{ Trigger, Other game.Entity }

func (a touch) compare(b touch) int {
	return cmp.Or(cmp.Compare(a.Trigger, b.Trigger), cmp.Compare(a.Other, b.Other))
}

func (a touch) contact(began bool) Contact {
	return Contact{Entity: a.Trigger, Other: a.Other, Began: began, Trigger: true}
}

// sense sends an event for each change in what the triggers hold.
func (m *Module) sense(t *game.Tick) {
	m.now = m.now[:0]
	for slot := range m.mirror.sources {
		if from := &m.mirror.sources[slot]; from.entity != 0 && from.collider.Trigger && m.scene.Body(slot).Trigger {
			filter := solid.Filter{Layers: uint32(from.collider.Notices), Ignore: uint64(cmp.Or(from.carrier, from.entity))}
			m.found = m.scene.Overlaps(m.found[:0], m.scene.Body(slot).Convex, filter)
			for _, id := range slices.Compact(m.found) {
				m.now = append(m.now, touch{from.entity, game.Entity(id)})
			}
		}
	}
	slices.SortFunc(m.now, touch.compare)
	before := m.touches.Read().Pairs.Items(t)
	if slices.Equal(before, m.now) {
		return
	}
	for _, pair := range before {
		if _, still := slices.BinarySearchFunc(m.now, pair, touch.compare); !still {
			m.Contacts.Send(t, pair.contact(false))
		}
	}
	for _, pair := range m.now {
		if _, already := slices.BinarySearchFunc(before, pair, touch.compare); !already {
			m.Contacts.Send(t, pair.contact(true))
		}
	}
	m.touches.Get().Pairs.Set(t, m.now...)
}

// Began yields what has started to touch e since the running system last ran, each as e sees it.
func (m *Module) Began(e game.Entity) iter.Seq[Contact] {
	return m.events.Of(nil, e, func(c Contact) bool { return c.Began })
}

// Ended yields what has ceased to touch e since the running system last ran, each as e sees it.
func (m *Module) Ended(e game.Entity) iter.Seq[Contact] {
	return m.events.Of(nil, e, func(c Contact) bool { return !c.Began })
}

// Touching yields what was in the trigger e at the last step, and the triggers that e was in, each as e sees it.
func (m *Module) Touching(t *game.Tick, e game.Entity) iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		for _, pair := range m.touches.Read().Pairs.Items(t) {
			if c, ok := pair.contact(false).For(e); ok && !yield(c) {
				return
			}
		}
	}
}
