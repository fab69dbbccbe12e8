package game

import (
	"iter"

	"github.com/ogkernel/ogkernel/plugins/input"
)

// DeviceEvents yields what the devices did since the last tick, in order, for text fields and menus. A
// press or click is a Down here, and an Up in the next tick.
func (t *Tick) DeviceEvents() iter.Seq[input.Event] {
	return func(yield func(input.Event) bool) {
		events := t.Devices().events.Items(t)
		for i := range events {
			if !yield(events[i].event(t)) {
				return
			}
		}
	}
}

// deviceEvent is an input.Event as the world can hold it.
type deviceEvent struct {
	kind, action, text       Text
	position, delta          Vec2
	axes                     [4]float32
	triggers                 [2]float32
	buttons                  uint32
	modifiers                input.Modifiers
	key, button, index       uint8
	repeat, flag, thenLetsGo bool
}

func storeEvent(t *Tick, e *input.Event) deviceEvent {
	stored := deviceEvent{
		kind: t.Text(string(e.Kind)), text: t.Text(e.Text + e.Path), position: V2(e.X, e.Y), delta: V2(e.DeltaX, e.DeltaY),
		axes: e.Axes, triggers: e.Triggers, buttons: uint32(e.Buttons), modifiers: e.Modifiers,
		key: uint8(e.Key), button: uint8(e.Button), index: uint8(e.ID + e.Pad), repeat: e.Repeat, flag: e.Composing || e.Disconnected,
		thenLetsGo: e.Action == input.Press || e.Action == input.Click,
	}
	if stored.action = t.Text(string(e.Action)); stored.thenLetsGo {
		stored.action = t.Text(string(input.Down))
	}
	return stored
}

func (s *deviceEvent) event(t *Tick) input.Event {
	e := input.Event{
		Kind: input.Kind(s.kind.In(t)), Action: input.Action(s.action.In(t)), Key: input.Key(s.key), Modifiers: s.modifiers,
		Repeat: s.repeat, X: s.position.X, Y: s.position.Y, DeltaX: s.delta.X, DeltaY: s.delta.Y, Button: input.Button(s.button),
		Buttons: input.PadButtons(s.buttons), Axes: s.axes, Triggers: s.triggers,
	}
	switch e.Kind {
	case input.KindPointer:
		e.ID = int(s.index)
	case input.KindGamepad:
		e.Pad, e.Disconnected = int(s.index), s.flag
	case input.KindText:
		e.Text, e.Composing = s.text.In(t), s.flag
	case input.KindA11y:
		e.Path = s.text.In(t)
	}
	return e
}
