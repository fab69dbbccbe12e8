package controls

import (
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// maxDeviceEvents is the most events that are listed for one tick. Later ones still move the devices.
const maxDeviceEvents = 1024

// Tracker keeps the resource [Devices] up to date.
type Tracker struct {
	Devices world.Resource[Devices]
	world   *world.World
}

// NewTracker registers the devices.
func NewTracker(w *world.World) Tracker {
	return Tracker{world.RegisterResource[Devices](w, world.Local), w}
}

// Apply takes in a valid event.
func (t Tracker) Apply(e input.Event) {
	d := t.Devices.Get()
	switch e.Kind {
	case input.KindKey:
		d.keys[e.Key/64].apply(uint8(e.Key), e.Action)
	case input.KindPointer:
		d.Pointers[e.ID].apply(&e)
	case input.KindLabel:
		d.labels.apply(&e)
	case input.KindWheel:
		d.Pointers[0].Position = geom.V2(e.X, e.Y)
		d.Wheel = d.Wheel.Add(geom.V2(e.DeltaX, e.DeltaY))
	case input.KindGamepad:
		if e.Disconnected {
			e.Buttons = 0
			e.Axes = [4]float32{}
			e.Triggers = [2]float32{}
		}
		pad := &d.Pads[e.Pad]
		pad.Connected = !e.Disconnected
		pad.buttons.become(uint64(e.Buttons))
		pad.Axes, pad.Triggers = e.Axes, e.Triggers
	case input.KindWindow:
		if e.Action == input.Blur {
			d.releaseDesk()
		}
	}
	d.noteDeviceInUse(&e)
	if d.events.Len() < maxDeviceEvents {
		d.events.Append(t.world, storeEvent(t.world, &e))
	}
}

// noteDeviceInUse follows the player from one sort of device to another. Letting go or moving the mouse is no change.
func (d *Devices) noteDeviceInUse(e *input.Event) {
	presses := e.Action != input.Up && e.Action != input.Move
	tilts := e.X != 0 || e.Y != 0
	switch {
	case e.Kind == input.KindPointer && presses && e.ID > 0, e.Kind == input.KindControl && tilts:
		d.UsingPad, d.UsingTouch = false, true
	case e.Kind == input.KindPointer && presses, e.Kind == input.KindKey && presses:
		d.UsingPad, d.UsingTouch = false, false
	case e.Kind == input.KindGamepad && e.Disconnected:
		d.UsingPad = false
	case e.Kind == input.KindGamepad && d.Pads[e.Pad].inUse():
		d.UsingPad, d.UsingTouch = true, false
	}
}

// inUse reports whether a button has just been pressed, or a stick leans further than one drifts.
func (p *Pad) inUse() bool {
	const drift = 0.5
	return p.buttons.Pressed != 0 || slices.ContainsFunc(p.Axes[:], func(a float32) bool { return geom.Abs(a) > drift })
}

// releaseDesk lets go of the keys and the pointers' buttons, whose release an unfocused window would not hear of.
func (d *Devices) releaseDesk() {
	for i := range d.keys {
		d.keys[i].become(0)
	}
	for i := range d.Pointers {
		d.Pointers[i].buttons.become(0)
	}
}

// Events yields what the devices did since the last tick, in order.
func (t Tracker) Events() iter.Seq[input.Event] {
	return func(yield func(input.Event) bool) {
		events := t.Devices.Read().events.Items(t.world)
		for i := range events {
			if !yield(events[i].event(t.world)) {
				return
			}
		}
	}
}

// EndTick forgets the edges and events that this tick has seen, and lets go of what was only tapped.
func (t Tracker) EndTick() {
	d := t.Devices.Get()
	for i := range d.keys {
		d.keys[i].endTick()
	}
	for i := range d.Pointers {
		d.Pointers[i].buttons.endTick()
		d.Pointers[i].Delta = geom.Vec2{}
	}
	for i := range d.Pads {
		d.Pads[i].buttons.endTick()
	}
	d.Wheel = geom.Vec2{}
	events := d.events.Items(t.world)
	kept := 0
	for _, e := range events {
		if e.thenLetsGo {
			e.action = t.world.Text(string(input.Up))
			e.thenLetsGo = false
			events[kept] = e
			kept++
		}
	}
	d.events.Resize(t.world, kept)
}
