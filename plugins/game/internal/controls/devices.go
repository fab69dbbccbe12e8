package controls

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Devices is the local resource og.Devices: this machine's keys, pointers and pads as of this tick. What
// happened between two ticks is seen in exactly one. Most games read actions instead.
type Devices struct {
	keys     [4]switches // by input.Key, 64 in each
	Pointers [input.MaxPointers]Pointer
	Wheel    geom.Vec2 // surface pixels scrolled, positive down
	Pads     [input.MaxPads]Pad

	// These say what the player last used. With neither, it was the keyboard or the mouse.
	UsingPad   bool
	UsingTouch bool

	labels labels
	events world.List[deviceEvent]
}

// switches is a set of up to 64 keys or buttons, as bits.
type switches struct {
	Down, Pressed, Released uint64
	tapped                  uint64 // to be released when the tick ends
}

// Pointer is the mouse or a touch.
type Pointer struct {
	Position geom.Vec2 // surface pixels from the top left
	Delta    geom.Vec2 // moved since the last tick
	buttons  switches  // by input.Button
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

func (p *Pointer) apply(e *input.Event) {
	to, moved := geom.V2(e.X, e.Y), geom.V2(e.DeltaX, e.DeltaY)
	if moved == (geom.Vec2{}) && e.Action == input.Move {
		moved = to.Sub(p.Position)
	}
	p.Position = to
	p.Delta = p.Delta.Add(moved)
	if e.Action != input.Move {
		p.buttons.apply(uint8(cmp.Or(e.Button, input.ButtonLeft)), e.Action)
	}
}
