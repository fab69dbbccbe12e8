package ui

import (
	"cmp"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// intent is something that the player did to an element of the last tick's tree,
// whichever device they used. The widget acts on it when it is next declared.
type intent struct {
	target key
	verb   verb
	steps  int         // of adjust
	at     geom.Vec2   // of point and dragTo
	event  input.Event // of edit and bind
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
)

func (in *intent) is(n *node, v verb) bool {
	return in.target == n.key && in.verb == v && n.flags&disabled == 0
}

func (f *Frame) did(n *node, v verb) bool {
	for i := range f.intents {
		if f.intents[i].is(n, v) {
			return true
		}
	}
	return false
}

// steps sums the adjustments made to n.
func (f *Frame) steps(n *node) (sum int) {
	for i := range f.intents {
		if f.intents[i].is(n, adjust) {
			sum += f.intents[i].steps
		}
	}
	return sum
}

func (f *Frame) intend(e *element, in intent) {
	if e != nil && e.Flags&disabled == 0 {
		in.target = e.Key
		f.intents = append(f.intents, in)
	}
}

func (f *Frame) handle(event *input.Event) {
	switch event.Kind {
	case input.KindKey:
		if event.Action != input.Up {
			f.key(event)
		}
	case input.KindText:
		if e := f.find(f.state.Focus); e != nil && e.Kind.edits() {
			f.intend(e, intent{verb: edit, event: *event})
		}
	case input.KindGamepad:
		f.pad(event)
	case input.KindPointer:
		f.pointer(event)
	case input.KindWheel:
		f.wheel(event)
	case input.KindA11y:
		f.assist(event)
	case input.KindWindow:
		if event.Action == input.Blur {
			f.state.Touches, f.state.Hover = [input.MaxPointers]touch{}, 0
		}
	}
}

func (f *Frame) key(event *input.Event) {
	focus := f.find(f.state.Focus)
	if f.state.Binding != 0 {
		if !event.Repeat {
			f.finishBinding(event, event.Key == input.Escape)
		}
		return
	}
	if focus != nil && focus.Kind.edits() && f.fieldTakes(focus, event.Key) {
		f.intend(focus, intent{verb: edit, event: *event})
		return
	}
	switch event.Key {
	case input.ArrowLeft:
		f.steer(geom.V2(-1, 0))
	case input.ArrowRight:
		f.steer(geom.V2(1, 0))
	case input.ArrowUp:
		f.steer(geom.V2(0, -1))
	case input.ArrowDown:
		f.steer(geom.V2(0, 1))
	case input.Tab:
		f.cycleFocus(event.Modifiers.Shift)
	case input.Enter, input.NumpadEnter, input.Space:
		if !event.Repeat {
			f.confirm()
		}
	case input.Escape:
		if !event.Repeat {
			f.back()
		}
	}
}

// fieldTakes reports whether a key is the focused field's, or moves on from it.
func (f *Frame) fieldTakes(field *element, k input.Key) bool {
	switch {
	case f.state.Draft != 0:
		return true // it is the input method's, and the field will ignore it
	case k == input.ArrowUp, k == input.ArrowDown:
		return field.Kind == kindTextArea
	}
	return k != input.Tab && k != input.Escape
}

func (f *Frame) finishBinding(event *input.Event, cancel bool) {
	if !cancel {
		f.intend(f.find(f.state.Binding), intent{verb: bind, event: *event})
	}
	f.state.Binding = 0
}

func (f *Frame) confirm() {
	if f.state.Modal != 0 {
		f.intend(f.find(f.state.Focus), intent{verb: activate})
	}
}

func (f *Frame) back() {
	if f.state.Modal == 0 {
		f.focus(0)
	}
	f.intend(f.find(f.state.Modal), intent{verb: goBack})
}

const (
	// A stick presses a direction past the first, and lets go within the second.
	stickPress, stickRelease = 0.6, 0.4
	// A held direction repeats, in seconds.
	repeatDelay, repeatEvery = 0.4, 0.1
)

var padDirections = [...]struct {
	button input.PadButton
	toward geom.Vec2
}{
	{input.PadUp, geom.Vec2{Y: -1}}, {input.PadDown, geom.Vec2{Y: 1}},
	{input.PadLeft, geom.Vec2{X: -1}}, {input.PadRight, geom.Vec2{X: 1}},
}

func (f *Frame) pad(event *input.Event) {
	before, now := f.state.Pads[event.Pad], event.Buttons
	stick := geom.V2(event.Axes[input.AxisLeftX], event.Axes[input.AxisLeftY])
	for _, d := range padDirections {
		if lean := stick.Dot(d.toward); lean > stickPress || lean > stickRelease && before.Has(d.button) {
			now = now.With(d.button)
		}
	}
	if event.Disconnected {
		now = 0
	}
	f.state.Pads[event.Pad] = now
	fresh := now &^ before

	if f.state.Binding != 0 {
		if button := fresh & event.Buttons; button != 0 {
			f.finishBinding(&input.Event{Kind: input.KindGamepad, Buttons: button}, button.Has(input.PadStart))
		}
		return
	}
	for _, d := range padDirections {
		if fresh.Has(d.button) && f.state.Modal != 0 {
			f.state.Held = repeatDelay
			f.steer(d.toward)
		}
	}
	if fresh.Has(input.PadA) {
		f.confirm()
	}
	if fresh.Has(input.PadB) || fresh.Has(input.PadStart) {
		f.back()
	}
}

// repeatPads steers again while a direction stays held. Keys repeat by themselves.
func (f *Frame) repeatPads() {
	s := f.state
	var toward geom.Vec2
	for _, buttons := range s.Pads {
		for _, d := range padDirections {
			if buttons.Has(d.button) {
				toward = d.toward
			}
		}
	}
	if toward == (geom.Vec2{}) || s.Modal == 0 || s.Held == 0 {
		s.Held = 0
	} else if s.Held -= f.dt; s.Held <= 0 {
		s.Held = repeatEvery
		f.steer(toward)
	}
}

// assist does what a screen reader, or a test, asks of an element by its path.
func (f *Frame) assist(event *input.Event) {
	for i := len(f.last) - 1; i >= 0; i-- {
		e := &f.last[i]
		if e.Flags&reachable == 0 || !f.hasPath(e, event.Path) {
			continue
		}
		if e.Flags&disabled == 0 && (e.Kind.takesFocus() || e.Flags&focusable != 0) {
			f.focus(e.Key)
			f.reveal = true
		}
		switch event.Action {
		case input.Activate:
			f.intend(e, intent{verb: activate})
		case input.Increment:
			f.intend(e, intent{verb: adjust, steps: 1})
		case input.Decrement:
			f.intend(e, intent{verb: adjust, steps: -1})
		}
		return
	}
}

// hasPath reports whether path is the end of e's.
func (f *Frame) hasPath(e *element, path string) bool {
	rest, ok := strings.CutSuffix(path, e.ID.In(f.world))
	if !ok || rest == "" {
		return ok
	}
	rest, ok = strings.CutSuffix(rest, "/")
	return ok && e.Parent >= 0 && f.hasPath(&f.last[e.Parent], rest)
}

// holder returns the element that keeps keys and pads from the game, or nil.
func (s *state) holder(elements []element) *element {
	k := cmp.Or(s.Modal, s.Focus)
	for i := range elements {
		if e := &elements[i]; e.Key == k && (k == s.Modal || e.Kind.edits()) {
			return e
		}
	}
	return nil
}
