package ui

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// dragSlop is how far a pointer moves, in the theme's pixels, before its press
// becomes a scroll or a drag.
const dragSlop = 8

// hit returns the topmost element that stops the pointer at a point, or nil.
func hit(elements []element, at geom.Vec2) *element {
	for i := len(elements) - 1; i >= 0; i-- {
		if e := &elements[i]; e.stops(at) {
			return e
		}
	}
	return nil
}

func (e *element) stops(at geom.Vec2) bool {
	solid := e.Kind.presses() || e.Kind.scrolls() || e.Flags&(filled|draggable) != 0
	return solid && e.Flags&reachable != 0 && e.visible().Contains(at)
}

func pressable(e *element) bool  { return e.Kind.presses() }
func scrollable(e *element) bool { return e.Kind.scrolls() && e.Above+e.Overflow > 0 }
func takesFocus(e *element) bool {
	return e.Kind.takesFocus() && e.Flags&disabled == 0 || e.Flags&focusable != 0 && !e.Kind.lists()
}

func keyOf(e *element) key {
	if e == nil {
		return 0
	}
	return e.Key
}

func (r *router) pointer(event *input.Event) {
	at := geom.V2(event.X, event.Y)
	t := &r.state.Touches[event.ID]
	under := hit(r.last.elements, at)
	control := r.last.enclosing(under, pressable)
	if event.ID == 0 {
		r.state.Hover = keyOf(control)
	}
	r.state.Pointer = at
	r.state.Pointing = event.ID == 0 || event.Action == input.Down || event.Action == input.Move
	r.state.UsingPointer = true
	if event.Action == input.Move {
		r.startDrag(event.ID, at)
		r.move(t, at, under)
		return
	}
	if event.Button == input.ButtonMiddle || event.Button == input.ButtonRight {
		return
	}
	if event.Action != input.Up {
		r.press(t, at, under, control)
	}
	if event.Action != input.Down {
		r.release(event.ID, at, control)
	}
}

func (r *router) release(pointer int, at geom.Vec2, control *element) {
	r.startDrag(pointer, at) // a quick one may have reported no move
	t := &r.state.Touches[pointer]
	switch {
	case t.Drag == dragPayload && r.state.Carry.From != 0 && int(r.state.Carry.Pointer) == pointer:
		r.putDown(r.dropTarget(at))
	case t.Drag == notDragging && t.On == keyOf(control) && control != nil && !control.Kind.edits():
		r.intend(control, intent{verb: activate})
	}
	*t = touch{}
}

// startDrag turns a press into a carry or a scroll, once it has moved far enough. In a list, a finger that goes up or
// down scrolls.
func (r *router) startDrag(pointer int, at geom.Vec2) {
	t := &r.state.Touches[pointer]
	moved := at.Sub(t.From).Abs()
	if t.Drag != notDragging || t.Payload == 0 && t.List == 0 {
		return
	}
	source := r.last.find(t.Payload)
	scrolls := t.List != 0 && (source == nil || pointer > 0 && moved.Y > moved.X)
	switch slop := dragSlop * r.scale; {
	case scrolls && moved.Y > slop:
		t.On = 0
		t.Drag = dragContent
	case !scrolls && source != nil && moved.Len() > slop && r.state.Carry.From == 0:
		t.On = 0
		t.Drag = dragPayload
		r.pickUp(source, pointer, t.From)
	}
}

func (r *router) press(t *touch, at geom.Vec2, under, control *element) {
	r.state.Binding = 0
	if c := &r.state.Carry; c.Pointer == byFocus || t.Drag == dragPayload {
		*c = carry{}
	}
	if popup := r.last.find(r.state.Modal); under == nil && popup != nil && popup.Kind.popsUp() {
		r.back()
	}
	if target := r.last.enclosing(under, takesFocus); target != nil {
		r.state.focus(target.Key)
	} else if r.state.Modal == 0 {
		r.state.focus(0)
	}
	list := r.last.enclosing(under, scrollable)
	*t = touch{On: keyOf(control), List: keyOf(list), From: at, Last: at, Taken: under != nil}
	t.Payload = keyOf(r.last.enclosing(under, isDraggable))
	switch {
	case list != nil && under == list && r.inGutter(list, at):
		t.On = 0
		t.Drag = dragThumb
	case control != nil && control.Kind == kindSlider && !r.onTrack(control, at):
		t.On = 0 // its caption only takes the focus
	case control != nil && (control.Kind == kindSlider || control.Kind.edits()):
		t.List = 0
		t.Payload = 0
		r.intend(control, intent{verb: point, at: at})
	}
}

// inGutter reports whether a point is where a list's scroll bar runs.
func (r *router) inGutter(list *element, at geom.Vec2) bool {
	if r.mirrored {
		return at.X < list.Inner.Min.X
	}
	return at.X >= list.Inner.Max.X
}

func (r *router) onTrack(slider *element, at geom.Vec2) bool {
	reach := 2 * dragSlop * r.scale
	return at.X >= slider.Inner.Min.X-reach && at.X <= slider.Inner.Max.X+reach
}

func (r *router) move(t *touch, at geom.Vec2, under *element) {
	list := r.last.find(t.List)
	if t.Drag == dragPayload {
		t.Last = at
	}
	switch {
	case list != nil && t.Drag == dragContent:
		list.scrollBy(t.Last.Y - at.Y)
		t.Last = at
	case list != nil && t.Drag == dragThumb:
		list.scrollBy((at.Y - t.Last.Y) * (list.Box.Height() + list.Above + list.Overflow) / max(list.Box.Height(), 1))
		t.Last = at
	case t.On != 0:
		r.intend(r.last.find(t.On), intent{verb: dragTo, at: at})
	case r.state.Modal != 0 && r.state.Binding == 0:
		// In a menu the focus follows the mouse, but is not stolen from a typist.
		target := r.last.enclosing(under, takesFocus)
		focus := r.last.find(r.state.Focus)
		if target != nil && !target.Kind.edits() && (focus == nil || !focus.Kind.edits()) {
			r.state.focus(target.Key)
		}
	}
}

func (r *router) wheel(event *input.Event) {
	if list := r.last.enclosing(hit(r.last.elements, geom.V2(event.X, event.Y)), scrollable); list != nil {
		list.scrollBy(event.DeltaY)
	}
}

func (e *element) scrollBy(pixels float32) {
	e.Scroll.Y = geom.Clamp(e.Scroll.Y+pixels, -e.Above, e.Overflow)
}
