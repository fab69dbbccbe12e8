package game

import (
	"cmp"
	"encoding/json"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// maxDeviceEvents is the most events that [Tick.DeviceEvents] keeps for one tick. Later ones still move
// the devices.
const maxDeviceEvents = 1024

// Devices is the local resource og.Devices: this machine's keys, pointers and pads as of this tick. What
// happened between two ticks is seen in exactly one. Most games read actions instead.
type Devices struct {
	keys     [4]switches // by input.Key, 64 in each
	Pointers [input.MaxPointers]Pointer
	Wheel    Vec2 // surface pixels scrolled, positive down
	Pads     [input.MaxPads]Pad

	events List[deviceEvent]
}

// switches is a set of up to 64 keys or buttons, as bits.
type switches struct {
	Down, Pressed, Released uint64
	tapped                  uint64 // to be released when the tick ends
}

// Pointer is the mouse or a touch.
type Pointer struct {
	Position Vec2     // surface pixels from the top left
	Delta    Vec2     // moved since the last tick
	buttons  switches // by input.Button
}

// Pad is a gamepad.
type Pad struct {
	Connected bool
	buttons   switches   // by input.PadButton
	Axes      [4]float32 // by input.Axis, as the device reports them
	Triggers  [2]float32
}

// Switch is the state of one key or button. A tap between two ticks is Pressed and Released, but not Down.
type Switch struct{ Down, Pressed, Released bool }

func (s *switches) at(bit uint8) Switch {
	mask := uint64(1) << (bit % 64)
	return Switch{s.Down&mask != 0, s.Pressed&mask != 0, s.Released&mask != 0}
}

// become changes which switches are down, latching the edges.
func (s *switches) become(down uint64) {
	s.Pressed |= down &^ s.Down
	s.Released |= s.Down &^ down
	s.Down = down
}

func (s *switches) apply(bit uint8, action input.Action) {
	mask := uint64(1) << (bit % 64)
	s.tapped &^= mask
	switch action {
	case input.Press, input.Click:
		s.tapped |= mask
		s.become(s.Down | mask)
	case input.Down:
		s.become(s.Down | mask)
	case input.Up:
		s.become(s.Down &^ mask)
	}
}

func (s *switches) endTick() { *s = switches{Down: s.Down &^ s.tapped, Released: s.tapped & s.Down} }

// Key returns the state of a key.
func (d *Devices) Key(key input.Key) Switch { return d.keys[key/64].at(uint8(key)) }

// Button returns the state of one of the pointer's buttons.
func (p *Pointer) Button(b input.Button) Switch { return p.buttons.at(uint8(b)) }

// Button returns the state of one of the pad's buttons.
func (p *Pad) Button(b input.PadButton) Switch { return p.buttons.at(uint8(b)) }

// Devices returns this machine's devices, for reading. They are local state.
func (t *Tick) Devices() *Devices { return t.game.input.devices.Read() }

// applyInput is the edit through which every device event comes.
func (g *Game) applyInput(t *Tick, data []byte) ([]byte, error) {
	var e input.Event
	if err := json.Unmarshal(data, &e); err != nil {
		return nil, fault.New("input-invalid", "%w", err)
	}
	d := g.input.devices.Get()
	switch e.Kind {
	case input.KindKey:
		d.keys[e.Key/64].apply(uint8(e.Key), e.Action)
	case input.KindPointer:
		d.Pointers[e.ID].apply(&e)
	case input.KindWheel:
		d.Pointers[0].Position, d.Wheel = V2(e.X, e.Y), d.Wheel.Add(V2(e.DeltaX, e.DeltaY))
	case input.KindGamepad:
		pad := &d.Pads[e.Pad]
		if pad.Connected = !e.Disconnected; e.Disconnected {
			e.Buttons, e.Axes, e.Triggers = 0, [4]float32{}, [2]float32{}
		}
		pad.buttons.become(uint64(e.Buttons))
		pad.Axes, pad.Triggers = e.Axes, e.Triggers
	case input.KindResize:
		g.resize(e.Width, e.Height, cmp.Or(e.Scale, 1))
		return nil, nil
	case input.KindWindow:
		g.applyWindow(t, e.Action)
	}
	if d.events.Len() < maxDeviceEvents {
		d.events.Append(t, storeEvent(t, &e))
	}
	return nil, nil
}

func (p *Pointer) apply(e *input.Event) {
	to, moved := V2(e.X, e.Y), V2(e.DeltaX, e.DeltaY)
	if moved == (Vec2{}) && e.Action == input.Move {
		moved = to.Sub(p.Position)
	}
	p.Position, p.Delta = to, p.Delta.Add(moved)
	if e.Action != input.Move {
		p.buttons.apply(uint8(cmp.Or(e.Button, input.ButtonLeft)), e.Action)
	}
}

func (g *Game) applyWindow(t *Tick, action input.Action) {
	switch surface := g.surface.Get(); action {
	case input.Focus:
		surface.Focused = true
	case input.Blur:
		surface.Focused = false
		d := g.input.devices.Get()
		for i := range d.keys {
			d.keys[i].become(0)
		}
		for i := range d.Pointers {
			d.Pointers[i].buttons.become(0)
		}
	case input.Hide, input.Show:
		surface.Hidden = action == input.Hide
	case input.Close:
		if g.input.onClose == nil {
			t.Quit()
		} else {
			g.input.onClose(t)
		}
	}
}

// OnClose replaces what closing the window does, which is to quit. The function may write local state only.
func (g *Game) OnClose(handle func(t *Tick)) { g.input.onClose = handle }

// endInput forgets the edges and events that this tick has seen, and lets go of what was only tapped.
func (g *Game) endInput() {
	t, d := &g.tick, g.input.devices.Get()
	for i := range d.keys {
		d.keys[i].endTick()
	}
	for i := range d.Pointers {
		d.Pointers[i].buttons.endTick()
		d.Pointers[i].Delta = Vec2{}
	}
	for i := range d.Pads {
		d.Pads[i].buttons.endTick()
	}
	d.Wheel = Vec2{}
	events, kept := d.events.Items(t), 0
	for _, e := range events {
		if e.thenLetsGo {
			e.action, e.thenLetsGo = t.Text(string(input.Up)), false
			events[kept] = e
			kept++
		}
	}
	d.events.Resize(t, kept)
}
