package ui

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// dragSlop is how far a pointer moves in a list, in the theme's pixels, before
// its press becomes a scroll.
const dragSlop = 8

// hit returns the topmost element that stops the pointer at a point, or nil.
func hit(elements []element, at geom.Vec2) *element {
	for i := len(elements) - 1; i >= 0; i-- {
		e := &elements[i]
		if e.Flags&reachable != 0 && e.visible().Contains(at) && (e.Kind.presses() || e.Kind.scrolls() || e.Flags&filled != 0) {
			return e
		}
	}
	return nil
}

// enclosing returns e or its nearest reachable ancestor for which ok holds, or nil.
func (f *Frame) enclosing(e *element, ok func(*element) bool) *element {
	for e != nil && e.Flags&reachable != 0 {
		if ok(e) {
			return e
		}
		if e.Parent < 0 {
			break
		}
		e = &f.last[e.Parent]
	}
	return nil
}

func pressable(e *element) bool  { return e.Kind.presses() }
func scrollable(e *element) bool { return e.Kind.scrolls() && e.Overflow > 0 }
func takesFocus(e *element) bool { return e.Kind.takesFocus() && e.Flags&disabled == 0 }

func keyOf(e *element) key {
	if e == nil {
		return 0
	}
	return e.Key
}

func (f *Frame) pointer(event *input.Event) {
	at, t := geom.V2(event.X, event.Y), &f.state.Touches[event.ID]
	under := hit(f.last, at)
	control := f.enclosing(under, pressable)
	if event.ID == 0 {
		f.state.Hover = keyOf(control)
	}
	if event.Action == input.Move {
		f.move(t, at, control)
		return
	}
	if event.Button == input.ButtonMiddle || event.Button == input.ButtonRight {
		return
	}
	if event.Action != input.Up {
		f.press(t, at, under, control)
	}
	if event.Action != input.Down {
		if t.Drag == notDragging && t.On == keyOf(control) && control != nil && !control.Kind.edits() {
			f.intend(control, intent{verb: activate})
		}
		*t = touch{}
	}
}

func (f *Frame) press(t *touch, at geom.Vec2, under, control *element) {
	f.state.Binding = 0
	if popup := f.find(f.state.Modal); under == nil && popup != nil && popup.Kind == kindPopup {
		f.back()
	}
	if target := f.enclosing(control, takesFocus); target != nil {
		f.focus(target.Key)
	} else if f.state.Modal == 0 {
		f.focus(0)
	}
	list := f.enclosing(under, scrollable)
	*t = touch{On: keyOf(control), List: keyOf(list), From: at, Last: at, Taken: under != nil}
	switch {
	case list != nil && under == list && f.inGutter(list, at):
		t.On, t.Drag = 0, dragThumb
	case control != nil && control.Kind == kindSlider && !f.onTrack(control, at):
		t.On = 0 // its caption only takes the focus
	case control != nil && (control.Kind == kindSlider || control.Kind.edits()):
		t.List = 0
		f.intend(control, intent{verb: point, at: at})
	}
}

// inGutter reports whether a point is where a list's scroll bar runs.
func (f *Frame) inGutter(list *element, at geom.Vec2) bool {
	if f.mirrored {
		return at.X < list.Inner.Min.X
	}
	return at.X >= list.Inner.Max.X
}

func (f *Frame) onTrack(slider *element, at geom.Vec2) bool {
	reach := 2 * dragSlop * f.scale
	return at.X >= slider.Inner.Min.X-reach && at.X <= slider.Inner.Max.X+reach
}

func (f *Frame) move(t *touch, at geom.Vec2, control *element) {
	list := f.find(t.List)
	if list != nil && t.Drag == notDragging && geom.Abs(at.Y-t.From.Y) > dragSlop*f.scale {
		t.On, t.Drag = 0, dragContent
	}
	switch {
	case list != nil && t.Drag == dragContent:
		list.scrollBy(t.Last.Y - at.Y)
		t.Last = at
	case list != nil && t.Drag == dragThumb:
		list.scrollBy((at.Y - t.Last.Y) * (list.Box.Height() + list.Overflow) / max(list.Box.Height(), 1))
		t.Last = at
	case t.On != 0:
		f.intend(f.find(t.On), intent{verb: dragTo, at: at})
	case f.state.Modal != 0 && f.state.Binding == 0:
		// In a menu the focus follows the mouse, but is not stolen from a typist.
		target, focus := f.enclosing(control, takesFocus), f.find(f.state.Focus)
		if target != nil && !target.Kind.edits() && (focus == nil || !focus.Kind.edits()) {
			f.focus(target.Key)
		}
	}
}

func (f *Frame) wheel(event *input.Event) {
	if list := f.enclosing(hit(f.last, geom.V2(event.X, event.Y)), scrollable); list != nil {
		list.scrollBy(event.DeltaY)
	}
}

func (e *element) scrollBy(pixels float32) { e.Scroll.Y = geom.Clamp(e.Scroll.Y+pixels, 0, e.Overflow) }
