package window

import (
	"slices"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// wheelStep is how many surface pixels one notch of a wheel scrolls.
const wheelStep = 40

// Poll appends what the player has done since the last call, in surface pixels.
func (w *Window) Poll(events []input.Event) []input.Event {
	events = w.layout.poll(events, sdl.GetKeyFromScancode)
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		events = w.translate(events, event)
		events = w.layout.poll(events, sdl.GetKeyFromScancode)
	}
	return w.pads.poll(events)
}

func (w *Window) translate(events []input.Event, event sdl.Event) []input.Event {
	switch e := event.(type) {
	case *sdl.QuitEvent:
		return append(events, input.Event{Kind: input.KindWindow, Action: input.Close})
	case *sdl.WindowEvent:
		return w.windowEvent(events, e)
	case *sdl.KeyboardEvent:
		return w.keyEvent(events, e)
	case *sdl.CommonEvent:
		w.layout.current = w.layout.current && e.Type != sdl.KEYMAPCHANGED
	case *sdl.TextInputEvent:
		return append(events, input.Event{Kind: input.KindText, Text: e.GetText()})
	case *sdl.TextEditingEvent:
		return append(events, input.Event{Kind: input.KindText, Text: e.GetText(), Composing: true})
	case *sdl.MouseMotionEvent:
		return w.mouseMoved(events, e)
	case *sdl.MouseButtonEvent:
		if e.Button > sdl.BUTTON_RIGHT {
			return events
		}
		w.mouse = w.pointer(input.Move, float32(e.X), float32(e.Y))
		press := w.mouse
		press.Action = upOrDown(e.State)
		press.Button = input.Button(e.Button) // both count left, middle, right
		return append(events, press)
	case *sdl.MouseWheelEvent:
		return append(events, input.Event{
			Kind: input.KindWheel, X: w.mouse.X, Y: w.mouse.Y,
			DeltaX: float32(e.X) * wheelStep, DeltaY: float32(-e.Y) * wheelStep,
		})
	case *sdl.TouchFingerEvent:
		return w.touchEvent(events, e)
	case *sdl.ControllerButtonEvent:
		if e.State == sdl.PRESSED {
			return w.pads.tapped(w.labelPad(events, e.Which), e.Which, sdl.GameControllerButton(e.Button))
		}
	case *sdl.ControllerDeviceEvent:
		if e.Type == sdl.CONTROLLERDEVICEREMOVED {
			return w.pads.unplug(events, e.Which)
		}
		if e.Type == sdl.CONTROLLERDEVICEADDED { // Which is an index here, and an id elsewhere
			if device := sdl.GameControllerOpen(int(e.Which)); device != nil {
				w.pads.plug(device.Joystick().InstanceID(), device)
			}
		}
	}
	return events
}

var windowActions = map[uint8]input.Action{
	sdl.WINDOWEVENT_FOCUS_GAINED: input.Focus,
	sdl.WINDOWEVENT_FOCUS_LOST:   input.Blur,
	sdl.WINDOWEVENT_MINIMIZED:    input.Hide,
	sdl.WINDOWEVENT_RESTORED:     input.Show,
}

func (w *Window) windowEvent(events []input.Event, e *sdl.WindowEvent) []input.Event {
	w.damaged = true
	if action, ok := windowActions[e.Event]; ok {
		events = append(events, input.Event{Kind: input.KindWindow, Action: action})
	}
	if e.Event == sdl.WINDOWEVENT_FOCUS_GAINED {
		w.layout.current = false // the player may have changed it in another window
	}
	w.measure()
	if w.settings.Caret != (geom.Rect{}) {
		w.setCaret(w.settings.Caret) // which is elsewhere in a window that has been moved or resized
	}
	return events
}

func (w *Window) keyEvent(events []input.Event, e *sdl.KeyboardEvent) []input.Event {
	key := input.Key(e.Keysym.Scancode)
	if sdl.Scancode(key) != e.Keysym.Scancode || !key.Valid() {
		return events
	}
	held := func(mask uint16) bool { return e.Keysym.Mod&mask != 0 }
	if key == input.Enter && held(sdl.KMOD_ALT) && e.State == sdl.PRESSED {
		if e.Repeat == 0 {
			w.setFullscreen(!w.fullscreen)
		}
		return events
	}
	events = append(events, input.Event{
		Kind: input.KindKey, Key: key, Action: upOrDown(e.State), Repeat: e.Repeat != 0,
		Modifiers: input.Modifiers{
			Alt:      held(sdl.KMOD_ALT),
			Control:  held(sdl.KMOD_CTRL),
			Platform: held(sdl.KMOD_GUI),
			Shift:    held(sdl.KMOD_SHIFT),
		},
	})
	if w.settings.Caret != (geom.Rect{}) && pastes(e) {
		return paste(events)
	}
	return events
}

// mouseMoved merges a run of moves, since a mouse can report a thousand a second.
func (w *Window) mouseMoved(events []input.Event, e *sdl.MouseMotionEvent) []input.Event {
	w.mouse = w.pointer(input.Move, float32(e.X), float32(e.Y))
	move := w.mouse
	if sdl.GetRelativeMouseMode() {
		move.DeltaX, move.DeltaY = float32(e.XRel), float32(e.YRel)
	}
	n := len(events) - 1
	if n >= 0 && events[n].Kind == input.KindPointer && events[n].Action == input.Move && events[n].ID == 0 {
		move.DeltaX += events[n].DeltaX
		move.DeltaY += events[n].DeltaY
		events = events[:n]
	}
	return append(events, move)
}

type finger struct {
	id   sdl.FingerID
	down bool
}

func (w *Window) touchEvent(events []input.Event, e *sdl.TouchFingerEvent) []input.Event {
	sought := finger{e.FingerID, true}
	action := input.Move
	if e.Type == sdl.FINGERDOWN {
		sought = finger{}
	}
	slot := slices.Index(w.fingers[:], sought)
	if slot < 0 {
		return events
	}
	switch e.Type {
	case sdl.FINGERDOWN:
		w.fingers[slot] = finger{e.FingerID, true}
		action = input.Down
	case sdl.FINGERUP:
		w.fingers[slot] = finger{}
		action = input.Up
	}
	touch := w.pointer(action, e.X*float32(w.Points.X), e.Y*float32(w.Points.Y))
	touch.ID = slot + 1
	touch.Button = input.ButtonLeft
	return append(events, touch)
}

func (w *Window) pointer(action input.Action, x, y float32) input.Event {
	x, y = w.ToSurface(x, y)
	return input.Event{Kind: input.KindPointer, Action: action, X: x, Y: y}
}

func upOrDown(state uint8) input.Action {
	if state == sdl.PRESSED {
		return input.Down
	}
	return input.Up
}
