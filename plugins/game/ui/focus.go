package ui

import (
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// focus moves the focus. A field starts with its caret at the end.
func (f *Frame) focus(k key) {
	if s := f.state; s.Focus != k {
		s.Focus, s.Caret, s.Anchor, s.Draft, s.Blink = k, math.MaxInt32, math.MaxInt32, 0, 0
	}
}

// steer acts on a direction: it adjusts or scrolls what has the focus, if that
// can go that way, and otherwise moves the focus.
func (f *Frame) steer(toward geom.Vec2) {
	from := f.find(f.state.Focus)
	switch {
	case from == nil || f.state.Modal == 0:
	case toward.X != 0 && from.Kind.adjusts():
		steps := int(toward.X)
		if f.mirrored {
			steps = -steps
		}
		f.intend(from, intent{verb: adjust, steps: steps})
	case from.Kind == kindList && (toward.Y < 0 && from.Scroll.Y > 0 || toward.Y > 0 && from.Scroll.Y < geom.Floor(from.Overflow)):
		from.scrollBy(toward.Y * from.Box.Height() / 4)
	default:
		if to := f.neighbour(from, toward); to != nil {
			f.focus(to.Key)
			f.reveal = true
		}
	}
}

// neighbour finds where the focus goes in a direction. It goes through a list
// before it leaves, and up and down wrap round.
func (f *Frame) neighbour(from *element, toward geom.Vec2) *element {
	list := f.enclosing(from, scrollable)
	inList := func(e *element) bool { return f.enclosing(e, scrollable) == list }
	if list != nil && list != from {
		if to := f.nearest(from, from.Box, toward, inList); to != nil {
			return to
		}
	}
	// What is scrolled out of another list is not where its box says.
	inSight := func(e *element) bool { return !e.visible().Empty() }
	if to := f.nearest(from, from.Box, toward, inSight); to != nil || toward.Y == 0 {
		return to
	}
	farSide := from.Box.Move(toward.Scale(-maxLength / 16))
	return f.nearest(from, farSide, toward, func(e *element) bool { return inSight(e) || inList(e) })
}

// nearest returns the closest focusable element that lies beyond a box,
// preferring what is in line with it, or nil.
func (f *Frame) nearest(self *element, box geom.Rect, toward geom.Vec2, allowed func(*element) bool) *element {
	const sidewaysCost = 3
	var best *element
	least, sideways := float32(math.MaxFloat32), toward.Perp()
	for i := range f.last {
		e := &f.last[i]
		if e == self || e.Flags&focusable == 0 || !allowed(e) {
			continue
		}
		offset, reach := e.Box.Center().Sub(box.Center()), e.Box.Size().Add(box.Size()).Scale(0.5)
		gap := offset.Dot(toward) - reach.Dot(toward.Abs())
		miss := max(geom.Abs(offset.Dot(sideways))-reach.Dot(sideways.Abs()), 0)
		overlap := -min(e.Box.Size().Dot(toward.Abs()), box.Size().Dot(toward.Abs())) / 4
		if cost := gap + sidewaysCost*miss + geom.Abs(offset.Dot(sideways))/64; gap >= overlap && cost < least {
			best, least = e, cost
		}
	}
	return best
}

// cycleFocus goes to the next focusable element in the order declared.
func (f *Frame) cycleFocus(backwards bool) {
	at := slices.IndexFunc(f.last, func(e element) bool { return e.Key == f.state.Focus })
	step := 1
	if backwards {
		at, step = max(at, 0), len(f.last)-1
	}
	for range f.last {
		if at = (at + step) % len(f.last); f.last[at].Flags&focusable != 0 {
			f.focus(f.last[at].Key)
			f.reveal = true
			return
		}
	}
}

// settleFocus works out, for the tree just declared, which menu is on top, what
// the player can reach, and where the focus is.
func (f *Frame) settleFocus() {
	s, top := f.state, int32(0)
	for i := range f.nodes {
		top = max(top, f.nodes[i].modal)
	}
	f.markReachable(top)

	var current, remembered, preferred, first *node
	modal, open, binding := f.nodes[top].key, false, false
	place := slices.IndexFunc(s.Returns[:], func(r struct{ Modal, Focus key }) bool { return r.Modal == modal })
	for i := range f.nodes {
		n := &f.nodes[i]
		open = open || n.flags&expanded != 0
		if n.flags&(reachable|disabled) != reachable || !n.kind.takesFocus() && n.flags&focusable == 0 {
			continue
		}
		binding = binding || n.key == s.Binding
		switch {
		case n.key == s.Focus:
			current = n
		case top == 0:
		case place >= 0 && n.key == s.Returns[place].Focus && n.kind != kindOption:
			remembered = n
		case n.prefer && preferred == nil:
			preferred = n
		case first == nil:
			first = n
		}
	}
	if !open {
		s.Open = 0
	}
	if !binding {
		s.Binding = 0
	}
	s.Modal, f.reveal = modal, f.reveal || current == nil
	chosen := key(0)
	for _, n := range [...]*node{current, remembered, preferred, first} {
		if n != nil {
			chosen = n.key
			n.flags |= flagIf(top != 0 || n.kind.edits(), focused)
			break
		}
	}
	f.focus(chosen)
	f.remember(place)
}

// remember puts the top menu first among those whose focus is kept. All are
// forgotten when the last menu closes.
func (f *Frame) remember(place int) {
	s := f.state
	if s.Modal == 0 {
		clear(s.Returns[:])
		return
	}
	if place < 0 {
		place = len(s.Returns) - 1
	}
	copy(s.Returns[1:], s.Returns[:place])
	s.Returns[0].Modal, s.Returns[0].Focus = s.Modal, s.Focus
}

func (f *Frame) markReachable(top int32) {
	for i := len(f.nodes) - 1; i > 0; i-- {
		n := &f.nodes[i]
		if n.modal != top || n.kind == kindPart {
			continue
		}
		n.flags |= reachable
		if n.flags&disabled != 0 {
			continue
		}
		n.flags |= flagIf(n.key == f.state.Hover, hovered)
		for _, t := range f.state.Touches {
			n.flags |= flagIf(n.key == t.On, pressed)
		}
		// A list with no control in it takes the focus itself, to be scrolled.
		if top != 0 && (n.kind.takesFocus() || n.kind == kindList && !n.holdsFocusable) {
			n.flags |= focusable
		}
		if n.flags&focusable != 0 || n.holdsFocusable {
			f.nodes[n.owner].holdsFocusable = true
		}
	}
}

// revealFocus scrolls the lists round a newly focused element until it shows.
func (f *Frame) revealFocus() {
	if !f.reveal || f.state.Focus == 0 {
		return
	}
	at := slices.IndexFunc(f.nodes, func(n node) bool { return n.key == f.state.Focus })
	for list := f.at(f.nodes[at].parent); list != nil; list = f.at(list.parent) {
		if list.kind.scrolls() {
			box, view := f.nodes[at].box, f.innerBox(list)
			list.scroll.Y += min(box.Min.Y-view.Min.Y, max(box.Max.Y-view.Max.Y, 0))
			f.position()
		}
	}
}
