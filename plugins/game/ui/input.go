package ui

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// router turns a tick's device events into intents, and into moves of the focus.
type router struct{ *context }

func (r *router) route(events []input.Event) {
	r.intents = r.intents[:0]
	for i := range events {
		r.handle(&events[i])
	}
	r.repeatPads()
}

func (r *router) intend(e *element, in intent) {
	if e != nil && e.Flags&disabled == 0 {
		in.target = e.Key
		r.intents = append(r.intents, in)
	}
}

func (r *router) handle(event *input.Event) {
	switch event.Kind {
	case input.KindKey:
		if event.Action != input.Up {
			r.key(event)
		}
	case input.KindText:
		if e := r.last.find(r.state.Focus); e != nil && e.Kind.edits() {
			r.intend(e, intent{verb: edit, event: *event})
		}
	case input.KindGamepad:
		r.pad(event)
	case input.KindPointer:
		r.pointer(event)
	case input.KindWheel:
		r.wheel(event)
	case input.KindA11y:
		r.assist(event)
	case input.KindWindow:
		if event.Action == input.Blur {
			r.state.Touches = [input.MaxPointers]touch{}
			r.state.Hover = 0
			r.state.Pointing = false
			r.state.Carry = carry{}
		}
	}
}

func (r *router) key(event *input.Event) {
	r.leavePointer()
	focus := r.last.find(r.state.Focus)
	if r.state.Binding != 0 {
		if !event.Repeat {
			r.finishBinding(event, event.Key == input.Escape)
		}
		return
	}
	if focus != nil && focus.Kind.edits() && r.fieldTakes(focus, event.Key) {
		r.intend(focus, intent{verb: edit, event: *event})
		return
	}
	switch event.Key {
	case input.ArrowLeft:
		r.steer(geom.V2(-1, 0))
	case input.ArrowRight:
		r.steer(geom.V2(1, 0))
	case input.ArrowUp:
		r.steer(geom.V2(0, -1))
	case input.ArrowDown:
		r.steer(geom.V2(0, 1))
	case input.Tab:
		r.tab(event.Modifiers)
	case input.Home, input.End, input.PageUp, input.PageDown:
		r.jump(pagesOfKeys[event.Key])
	case input.Enter, input.NumpadEnter:
		if !event.Repeat {
			r.confirm()
		}
	case input.Space:
		if !event.Repeat && !r.carryByFocus() {
			r.confirm()
		}
	case input.Escape:
		if !event.Repeat {
			r.back()
		}
	}
}

// leavePointer notes that the player has turned to the keys or a pad. In a menu, tooltips then follow the focus.
func (r *router) leavePointer() {
	if r.state.Modal != 0 {
		r.state.Pointing = false
		r.state.UsingPointer = false
	}
}

func (r *router) tab(held input.Modifiers) {
	switch {
	case !held.Control:
		r.cycleFocus(held.Shift)
	case held.Shift:
		r.turnPage(-1)
	default:
		r.turnPage(1)
	}
}

// fieldTakes reports whether a key is the focused field's, or moves on from it.
func (r *router) fieldTakes(field *element, k input.Key) bool {
	switch {
	case r.state.Draft != 0:
		return true // it is the input method's, and the field will ignore it
	case k == input.ArrowUp, k == input.ArrowDown:
		return field.Kind == kindTextArea
	}
	return k != input.Tab && k != input.Escape
}

func (r *router) finishBinding(event *input.Event, cancel bool) {
	if !cancel {
		r.intend(r.last.find(r.state.Binding), intent{verb: bind, event: *event})
	}
	r.state.Binding = 0
}

func (r *router) confirm() {
	if r.state.Carry.From != 0 {
		r.carryByFocus()
	} else if r.state.Modal != 0 {
		r.intend(r.last.find(r.state.Focus), intent{verb: activate})
	}
}

func (r *router) back() {
	if r.state.Carry.From != 0 {
		r.putDown(nil)
		return
	}
	if r.state.Modal == 0 {
		r.state.focus(0)
	}
	r.intend(r.last.find(r.state.Modal), intent{verb: goBack})
}

// assist does what a screen reader, or a test, asks of an element by its path.
func (r *router) assist(event *input.Event) {
	for i := len(r.last.elements) - 1; i >= 0; i-- {
		e := &r.last.elements[i]
		if e.Flags&reachable == 0 || !r.last.hasPath(r.world, e, event.Path) {
			continue
		}
		if e.Flags&disabled == 0 && (e.Kind.takesFocus() || e.Flags&focusable != 0) {
			r.state.focus(e.Key)
			r.reveal = true
		}
		switch event.Action {
		case input.Activate:
			r.intend(e, intent{verb: activate})
		case input.Increment:
			r.intend(e, intent{verb: adjust, steps: 1})
		case input.Decrement:
			r.intend(e, intent{verb: adjust, steps: -1})
		}
		return
	}
}

// steer acts on a direction: it adjusts or scrolls what has the focus, if that
// can go that way, and otherwise moves the focus.
func (r *router) steer(toward geom.Vec2) {
	from := r.last.find(r.state.Focus)
	switch {
	case from == nil || r.state.Modal == 0:
	case toward.X != 0 && from.Kind.adjusts():
		steps := int(toward.X)
		if r.mirrored {
			steps = -steps
		}
		r.intend(from, intent{verb: adjust, steps: steps})
	case from.Kind.lists() && (toward.Y < 0 && from.Scroll.Y > -from.Above ||
		toward.Y > 0 && from.Scroll.Y < geom.Floor(from.Overflow)):
		from.scrollBy(toward.Y * from.Box.Height() / 4)
	default:
		if to := r.last.neighbour(from, toward); to != nil {
			r.state.focus(to.Key)
			r.reveal = true
		}
	}
}

// cycleFocus goes to the next focusable element in the order declared.
func (r *router) cycleFocus(backwards bool) {
	at := slices.IndexFunc(r.last.elements, func(e element) bool { return e.Key == r.state.Focus })
	step := 1
	if backwards {
		at = max(at, 0)
		step = len(r.last.elements) - 1
	}
	for range r.last.elements {
		at = (at + step) % len(r.last.elements)
		if r.last.elements[at].Flags&focusable != 0 {
			r.state.focus(r.last.elements[at].Key)
			r.reveal = true
			return
		}
	}
}
