// Package contact sifts the contact events of 2D and 3D physics.
package contact

import (
	"iter"

	"github.com/ogkernel/ogkernel/plugins/game"
)

// Event is a contact that can be turned to face either of its entities.
type Event[C any] interface {
	For(e game.Entity) (C, bool)
}

// Of yields the unseen events that involve e and that keep accepts, each as e sees it.
func Of[C Event[C]](events game.Events[C], e game.Entity, keep func(C) bool) iter.Seq[C] {
	return func(yield func(C) bool) {
		for event := range events.All() {
			if c, ok := event.For(e); ok && keep(c) && !yield(c) {
				return
			}
		}
	}
}
