package ui

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// payload is what a widget gives when it is dragged.
type payload struct {
	Sort world.Text
	Item int64
}

// carry is a drag that is under way.
type carry struct {
	From    key // zero when there is none
	Modal   key // in which it began
	Payload payload
	Pointer int8      // that holds it, or byFocus
	Grip    geom.Vec2 // from the widget's corner to the pointer
}

// byFocus says that keys or a pad are carrying.
const byFocus = -1

// Drag lets the player carry the widget just declared to one that has a [Frame.Drop] of the same sort, such as "item".
// The mouse and fingers drag it. In a menu, Space or a pad's X picks it up, and then the focus carries it.
func (f *Frame) Drag(sort string, item int) {
	if n := f.lastDeclared("Drag"); n != nil && n.flags&disabled == 0 {
		n.flags |= draggable | flagIf(f.state.Carry.From == n.key, dragged)
		n.payload = payload{f.world.Text(sort), int64(item)}
	}
}

// Drop returns the item that the player has just dropped on the widget just declared, if it is of a sort.
func (f *Frame) Drop(sort string) (item int, dropped bool) {
	n := f.lastDeclared("Drop")
	if n == nil || n.flags&disabled != 0 {
		return 0, false
	}
	_, welcome := f.Carried(sort)
	n.flags |= takesDrops | flagIf(welcome && f.state.Carry.From != n.key, droppable)
	for i := range f.intents {
		if in := &f.intents[i]; in.is(n, drop) && in.payload.Sort.In(f.world) == sort {
			return int(in.payload.Item), true
		}
	}
	return 0, false
}

// Carried returns the item that the player is carrying, if it is of a sort.
func (f *Frame) Carried(sort string) (item int, carrying bool) {
	c := &f.state.Carry
	if c.From == 0 || c.Payload.Sort.In(f.world) != sort {
		return 0, false
	}
	return int(c.Payload.Item), true
}

func isDraggable(e *element) bool { return e.Flags&draggable != 0 }

func (r *router) pickUp(e *element, pointer int, at geom.Vec2) {
	r.state.Carry = carry{
		From: e.Key, Modal: r.state.Modal, Payload: e.Payload, Pointer: int8(pointer), Grip: at.Sub(e.Box.Min),
	}
}

// putDown ends a carry, on a widget or on nil.
func (r *router) putDown(on *element) {
	if keyOf(on) != r.state.Carry.From {
		r.intend(on, intent{verb: drop, payload: r.state.Carry.Payload})
	}
	if focus := r.last.find(r.state.Focus); focus != nil && !focus.Kind.takesFocus() && !isDraggable(focus) {
		r.state.focus(r.state.Carry.From) // it had the focus only as a place to drop on
	}
	r.state.Carry = carry{}
}

// carryByFocus picks up what has the focus, or puts down on it what is being carried. It reports whether the press
// was for that.
func (r *router) carryByFocus() bool {
	c := &r.state.Carry
	focus := r.last.find(r.state.Focus)
	if c.From == 0 {
		source := r.last.enclosing(focus, isDraggable)
		if source == nil || r.state.Modal == 0 {
			return false
		}
		r.pickUp(source, byFocus, source.Box.Min)
		return true
	}
	target := r.last.enclosing(focus, func(e *element) bool { return e.Flags&droppable != 0 || e.Key == c.From })
	if target != nil && c.Pointer == byFocus {
		r.putDown(target)
	}
	return true
}

// dropTarget returns the topmost widget at a point that takes drops, or nil.
func (r *router) dropTarget(at geom.Vec2) *element {
	for i := len(r.last.elements) - 1; i >= 0; i-- {
		e := &r.last.elements[i]
		if (e.Flags&takesDrops != 0 || e.Key == r.state.Carry.From) && r.last.touches(e, at) {
			return e
		}
	}
	return nil
}

// settleCarry gives up a carry whose widget has gone or gives something else, or that another menu has covered.
func (tr *tree) settleCarry() {
	c := &tr.state.Carry
	if c.From == 0 {
		return
	}
	if n := tr.find(c.From); n == nil || n.payload != c.Payload || c.Modal != tr.state.Modal {
		*c = carry{}
	}
}

// paintCarried draws the widget that is being carried once more, at the pointer or beside the focus.
func (p *painter) paintCarried() {
	c := &p.state.Carry
	if c.From == 0 {
		return
	}
	n := p.find(c.From)
	style := p.styles.styleOf("drag-copy", "", 0)
	corner := n.box.Min
	if c.Pointer != byFocus {
		corner = p.state.Touches[c.Pointer].Last.Sub(c.Grip)
	} else if focus := p.find(p.state.Focus); focus != nil {
		corner = focus.box.Min.Add(style.Offset)
	}
	corner = corner.Min(p.surface.Sub(n.box.Size())).Max(geom.Vec2{})
	p.lift(n, corner.Sub(n.box.Min).Round(), p.nodes[0].clip)
	p.opacity = style.Opacity
	p.paintBox(n, n.box, style)
	p.again = true
	p.paintNode(n)
	p.again = false
}

// lift moves a node and all that is in it, out of whatever clipped it.
func (p *painter) lift(n *node, by geom.Vec2, clip geom.Rect) {
	n.box = n.box.Move(by)
	n.clip = clip
	if n.kind.scrolls() {
		clip = clip.Intersect(n.box)
	}
	for c := p.first(n); c != nil; c = p.next(c) {
		p.lift(c, by, clip)
	}
}
