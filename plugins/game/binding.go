package game

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/internal/controls"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Binding ties an action to one key, button or axis. Its String names that, for a controls menu.
type Binding = controls.Binding

// Bindings is what an action is declared with.
type Bindings []Binding

// Keys binds keys to a button.
func Keys(keys ...input.Key) Bindings {
	var b Bindings
	for _, key := range keys {
		b = append(b, Binding{Source: controls.FromKey, Code: uint8(key), Weight: V2(1, 0)})
	}
	return b
}

// Mouse binds a mouse button to a button. A touch counts as the left one.
func Mouse(button input.Button) Bindings {
	return Bindings{{Source: controls.FromMouse, Code: uint8(button), Weight: V2(1, 0)}}
}

// PadButtons binds gamepad buttons to a button.
func PadButtons(buttons ...input.PadButton) Bindings {
	var b Bindings
	for _, button := range buttons {
		b = append(b, Binding{Source: controls.FromPadButton, Code: uint8(button), Weight: V2(1, 0)})
	}
	return b
}

// KeyAxis binds two keys to an axis.
func KeyAxis(negative, positive input.Key) Bindings {
	return slices.Concat(Keys(negative).Toward(-1, 0), Keys(positive))
}

// KeyVector binds four keys to a vector.
func KeyVector(left, right, down, up input.Key) Bindings {
	return slices.Concat(KeyAxis(left, right), Keys(down).Toward(0, -1), Keys(up).Toward(0, 1))
}

// Arrows binds the arrow keys to a vector, or left and right to an axis.
func Arrows() Bindings {
	return KeyVector(input.ArrowLeft, input.ArrowRight, input.ArrowDown, input.ArrowUp)
}

// WASD is [Arrows] for the keys in those places.
func WASD() Bindings { return KeyVector(input.KeyA, input.KeyD, input.KeyS, input.KeyW) }

// DPad is [Arrows] for a gamepad's cross.
func DPad() Bindings {
	return slices.Concat(PadButtons(input.PadLeft).Toward(-1, 0), PadButtons(input.PadRight),
		PadButtons(input.PadDown).Toward(0, -1), PadButtons(input.PadUp).Toward(0, 1))
}

// LeftStick binds the left stick to a vector, or its sideways tilt to an axis.
func LeftStick() Bindings { return Bindings{{Source: controls.FromStick, Weight: V2(1, 1)}} }

// RightStick is [LeftStick] for the right one.
func RightStick() Bindings { return Bindings{{Source: controls.FromStick, Code: 1, Weight: V2(1, 1)}} }

// PadAxis binds one axis of a stick to an axis.
func PadAxis(axis input.Axis) Bindings {
	return Bindings{{Source: controls.FromPadAxis, Code: uint8(axis), Weight: V2(1, 0)}}
}

// LeftTrigger binds the left trigger to a button or an axis.
func LeftTrigger() Bindings { return Bindings{{Source: controls.FromTrigger, Weight: V2(1, 0)}} }

// RightTrigger is [LeftTrigger] for the right one.
func RightTrigger() Bindings {
	return Bindings{{Source: controls.FromTrigger, Code: 1, Weight: V2(1, 0)}}
}

// Wheel binds scrolling to an axis, in surface pixels.
func Wheel() Bindings { return Bindings{{Source: controls.FromWheel, Weight: V2(1, 0)}} }

// MouseMotion binds the mouse's movement to a vector, in surface pixels, for looking round.
func MouseMotion() Bindings { return Bindings{{Source: controls.FromMotion, Weight: V2(1, 1)}} }

// Aim binds a vector to the point of the world under the pointer. Each player's own camera works it out,
// so the step can use it online.
func Aim() Bindings { return Bindings{{Source: controls.FromPointer, Weight: V2(1, 1)}} }

func (b Bindings) each(change func(*Binding)) Bindings {
	b = slices.Clone(b)
	for i := range b {
		change(&b[i])
	}
	return b
}

// Toward returns the bindings with another weight.
func (b Bindings) Toward(x, y float32) Bindings {
	return b.each(func(b *Binding) { b.Weight = V2(x, y) })
}

// For returns the bindings for one of the players who share the keyboard. See [Game.Players].
func (b Bindings) For(player int) Bindings {
	return b.each(func(b *Binding) { b.Player = uint8(player) })
}

// WithDeadZone returns the bindings with another dead zone, from 0 to 1.
func (b Bindings) WithDeadZone(size float32) Bindings {
	return b.each(func(b *Binding) { b.DeadZone = geom.Clamp(size, 1e-6, 0.99) })
}
