package ui

import "slices"

// settleFocus works out, for the tree just declared, which menu is on top, what
// the player can reach, and where the focus is.
func (tr *tree) settleFocus() {
	s := tr.state
	if s.Returns[0].Modal == s.Modal && s.Modal != 0 {
		s.Returns[0].Focus = s.Focus // which may have moved in the very tick that opens another menu
	}
	top := tr.topModal()
	tr.markReachable(top)

	var sought, current, remembered, preferred, first *node
	modal := tr.nodes[top].key
	open := false
	binding := false
	place := slices.IndexFunc(s.Returns[:], func(r struct{ Modal, Focus key }) bool { return r.Modal == modal })
	for i := range tr.nodes {
		n := &tr.nodes[i]
		open = open || n.flags&expanded != 0
		if n.flags&(reachable|disabled) != reachable || !n.kind.takesFocus() && n.flags&focusable == 0 {
			continue
		}
		binding = binding || n.key == s.Binding
		switch {
		case sought == nil && tr.sought != 0 && tr.holds(tr.sought, n):
			sought = n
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
	s.Modal = modal
	tr.reveal = tr.reveal || current == nil && sought == nil
	chosen := key(0)
	for _, n := range [...]*node{sought, current, remembered, preferred, first} {
		if n != nil {
			chosen = n.key
			n.flags |= flagIf(top != 0 || n.kind.edits(), focused)
			break
		}
	}
	tr.state.focus(chosen)
	tr.state.remember(place)
}

// topModal returns the index of the menu, dialog or popup that has the input, or 0.
func (tr *tree) topModal() (top int32) {
	for i := range tr.nodes {
		if n := &tr.nodes[i]; n.modal == int32(i) && !n.inert && (top == 0 || n.stack >= tr.nodes[top].stack) {
			top = n.modal
		}
	}
	return top
}

func (tr *tree) markReachable(top int32) {
	for i := len(tr.nodes) - 1; i > 0; i-- {
		n := &tr.nodes[i]
		if n.modal != top || n.kind == kindPart || n.inert {
			continue
		}
		n.flags |= reachable
		if n.flags&disabled != 0 {
			continue
		}
		n.flags |= flagIf(n.key == tr.state.Hover, hovered)
		for _, t := range tr.state.Touches {
			n.flags |= flagIf(n.key == t.On, pressed)
		}
		// With no control in it, a list takes the focus itself to be scrolled, and anything does to be carried.
		wantsFocus := n.kind.lists() || n.flags&(draggable|droppable) != 0
		if top != 0 && (n.kind.takesFocus() || wantsFocus && !n.holdsFocusable) {
			n.flags |= focusable
		}
		if n.flags&focusable != 0 || n.holdsFocusable {
			tr.nodes[n.owner].holdsFocusable = true
		}
	}
}
