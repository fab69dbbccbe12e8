package ui

import "github.com/ogkernel/ogkernel/plugins/geom"

// tooltipDelay is how long the player rests on a widget before its tooltip shows, in seconds.
const tooltipDelay = 0.4

// Tooltip shows what body declares beside the widget just declared, once the mouse, a finger or the focus has rested
// on that. It stays on the surface, over everything, and takes no input.
func (f *Frame) Tooltip(body func()) {
	said := f.takeModifiers()
	if !f.restsOnLast() {
		return
	}
	f.pending = said
	f.hang(kindTooltip, "tooltip", func(n *node) {
		n.flags &^= disabled
		n.inert = true
		f.inside(body)
	})
}

// restsOnLast times the player's attention to the widget just declared. Of nested ones, the innermost has it.
func (f *Frame) restsOnLast() bool {
	s := f.state
	w := f.Last()
	attends := w.Hovered || w.Focused && !s.UsingPointer
	if !attends || f.tipped || s.Carry.From != 0 {
		return false
	}
	k := f.nodes[f.latest].key
	if f.last.find(k).Flags&reachable == 0 {
		return false
	}
	f.tipped = true
	if s.Tip != k {
		s.Tip = k
		s.TipAge = 0
	}
	s.TipAge = min(s.TipAge+f.dt, tooltipDelay)
	return s.TipAge == tooltipDelay
}

// Popup is a small [Frame.Menu] on a panel. It hangs from the widget just declared, or from the point given to
// [Frame.At], and stays on the surface. [Frame.Back] also reports a press outside it.
func (f *Frame) Popup(id string, body func()) {
	if !f.pending.pinned && f.lastDeclared("Popup") == nil {
		f.At(f.surface.Scale(0.5))
	}
	f.hang(kindPopup, id, func(n *node) {
		n.modal = f.latest
		f.keepScroll(n)
		f.inside(body)
	})
}

// hang adds a node that is laid out on the surface, and belongs to the widget just declared unless it is pinned.
func (f *Frame) hang(k kind, id string, fill func(*node)) {
	outer, widget := f.parent, f.latest
	under := int32(0)
	if !f.pending.pinned {
		under = widget
		f.parent = widget
	}
	n := f.addTo(0, k, "", id)
	n.overlay = true
	n.under = under
	fill(n)
	f.parent, f.latest = outer, widget
}

// placeOverlay puts a menu over the whole surface, a pinned node on its point, and what hangs by what it hangs from.
func (lay *layouter) placeOverlay(n *node) {
	var at geom.Vec2
	size := geom.V2(n.size[across], n.size[down])
	switch {
	case n.kind.hangs():
		at = lay.hangingCorner(n, size)
	case n.pinned:
		at = n.pin.Sub(size.Scale(0.5))
	}
	n.moveTo(at)
	n.clip = lay.nodes[0].clip
}

// hangingCorner puts a tooltip over its widget and a popup under it, or else on the other side. Neither leaves the
// surface, nor comes nearer to its edge than its own margin.
func (lay *layouter) hangingCorner(n *node, size geom.Vec2) geom.Vec2 {
	from := geom.Rect{Min: n.pin, Max: n.pin}
	if n.under != 0 {
		from = lay.nodes[n.under].box
	}
	margin := n.style.Margin
	least := geom.V2(margin[across][0], margin[down][0])
	most := lay.surface.Sub(size).Sub(geom.V2(margin[across][1], margin[down][1]))
	above := from.Min.Y - n.style.Gap - size.Y
	below := from.Max.Y + n.style.Gap

	at := geom.V2(from.Min.X, below)
	if lay.mirrored {
		at.X = from.Max.X - size.X
	}
	if n.kind == kindTooltip {
		at.X = from.Center().X - size.X/2
	}
	if below > most.Y || n.kind == kindTooltip && above >= least.Y {
		at.Y = above
	}
	return at.Min(most).Max(least)
}
