package controls

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// deviceEvent is an input.Event as the world can hold it.
type deviceEvent struct {
	kind, action, text       world.Text
	position, delta          geom.Vec2
	axes                     [4]float32
	triggers                 [2]float32
	buttons                  uint32
	modifiers                input.Modifiers
	key, button, index       uint8
	repeat, flag, thenLetsGo bool
}

func storeEvent(w *world.World, e *input.Event) deviceEvent {
	action := e.Action
	isTap := e.Action == input.Press || e.Action == input.Click
	if isTap {
		action = input.Down
	}
	return deviceEvent{
		kind: w.Text(string(e.Kind)), action: w.Text(string(action)), text: w.Text(e.Text + e.Path),
		position: geom.V2(e.X, e.Y), delta: geom.V2(e.DeltaX, e.DeltaY),
		axes: e.Axes, triggers: e.Triggers, buttons: uint32(e.Buttons), modifiers: e.Modifiers,
		key: uint8(e.Key), button: uint8(e.Button), index: uint8(e.ID + e.Pad),
		repeat: e.Repeat, flag: e.Composing || e.Disconnected, thenLetsGo: isTap,
	}
}

func (s *deviceEvent) event(w *world.World) input.Event {
	e := input.Event{
		Kind: input.Kind(s.kind.In(w)), Action: input.Action(s.action.In(w)),
		Key: input.Key(s.key), Modifiers: s.modifiers, Repeat: s.repeat,
		X: s.position.X, Y: s.position.Y, DeltaX: s.delta.X, DeltaY: s.delta.Y, Button: input.Button(s.button),
		Buttons: input.PadButtons(s.buttons), Axes: s.axes, Triggers: s.triggers,
	}
	switch e.Kind {
	case input.KindPointer:
		e.ID = int(s.index)
	case input.KindGamepad:
		e.Pad = int(s.index)
		e.Disconnected = s.flag
	case input.KindText, input.KindLabel:
		e.Text = s.text.In(w)
		e.Composing = s.flag
	case input.KindA11y, input.KindControl:
		e.Path = s.text.In(w)
	}
	return e
}
