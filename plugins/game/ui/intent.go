package ui

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// intent is something that the player did to an element of the last tick's tree,
// whichever device they used. The widget acts on it when it is next declared.
type intent struct {
	target  key
	verb    verb
	steps   int         // of adjust; the pages of jump
	payload payload     // of drop
	at      geom.Vec2   // of point and dragTo
	event   input.Event // of edit and bind
}

type verb uint8

const (
	activate verb = iota
	adjust
	point // a pointer went down on it
	dragTo
	edit
	bind
	goBack
	drop
	jump
)

func (in *intent) is(n *node, v verb) bool {
	return in.target == n.key && in.verb == v && n.flags&disabled == 0
}

// intents are those of one tick.
type intents []intent

// did reports whether the player did something to n.
func (all intents) did(n *node, v verb) bool {
	for i := range all {
		if all[i].is(n, v) {
			return true
		}
	}
	return false
}

// steps sums the adjustments made to n.
func (all intents) steps(n *node) (sum int) {
	for i := range all {
		if all[i].is(n, adjust) {
			sum += all[i].steps
		}
	}
	return sum
}
