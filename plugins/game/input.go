package game

import (
	"cmp"
	"encoding/json"
	"iter"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/controls"
	"github.com/ogkernel/ogkernel/plugins/game/internal/edits"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Devices is the local resource og.Devices: this machine's keys, pointers and pads as of this tick. What
// happened between two ticks is seen in exactly one. Most games read actions instead.
type Devices = controls.Devices

type (
	// Pointer is the mouse or a touch.
	Pointer = controls.Pointer
	// Pad is a gamepad.
	Pad = controls.Pad
	// Switch is the state of one key or button. A tap between two ticks is Pressed and Released, but not Down.
	Switch = controls.Switch
)

// inputs is the way from devices, through this machine's actions, to every player's seat.
type inputs struct {
	devices controls.Tracker
	actions *controls.Actions
	seats   *controls.Seats
	screen  controls.Screen
	onClose func(*Tick)
}

func declareInputs(g *Game) *inputs {
	t := &g.tick
	in := &inputs{devices: controls.NewTracker(t.World), onClose: (*Tick).Quit}
	toWorld := func(pixel Vec2) Vec2 {
		eye := t.Eye()
		return eye.ToWorld(pixel)
	}
	in.actions = Module(g, func(*Game) *controls.Actions { return controls.NewActions(t.World, toWorld) })
	in.seats = controls.NewSeats(t.World, in.actions)

	addEdit(g, plugins.EditInput, edits.Edit{Side: Local, Careful: true, Apply: func(data []byte) ([]byte, error) {
		return nil, in.apply(t, data)
	}})
	carefulEdit(g, inspect.EditAction, Local, in.actions.Inject)
	g.Input("og.actions", in.update)
	return in
}

func (in *inputs) update(t *Tick) {
	in.actions.Update(t.Devices())
	if !t.Wants(drawn.EffectControls) {
		return
	}
	if shown := in.screen.Changed(in.actions); shown != nil {
		t.Emit(drawn.EffectControls, shown)
	}
}

// apply is the edit through which every device event comes.
func (in *inputs) apply(t *Tick, data []byte) error {
	var e input.Event
	if err := json.Unmarshal(data, &e); err != nil {
		return fault.New("input-invalid", "%w", err)
	}
	screen := &t.game.screen
	switch {
	case e.Kind == input.KindResize:
		screen.resize(e.Width, e.Height, cmp.Or(e.Scale, 1))
		return nil
	case e.Kind == input.KindControl:
		if err := in.actions.Touch(e.Path, V2(e.X, e.Y)); err != nil {
			return err
		}
	case e.Kind != input.KindWindow:
	case e.Action == input.Close:
		in.onClose(t)
	case e.Action == input.Focus || e.Action == input.Blur:
		screen.surface.Get().Focused = e.Action == input.Focus
	case e.Action == input.Hide || e.Action == input.Show:
		screen.surface.Get().Hidden = e.Action == input.Hide
	}
	in.devices.Apply(e)
	return nil
}

// OnClose replaces what closing the window does, which is to quit. The function may write local state only.
func (g *Game) OnClose(handle func(t *Tick)) { g.input.onClose = handle }

// Devices returns this machine's devices, for reading. They are local state.
func (t *Tick) Devices() *Devices { return t.game.input.devices.Devices.Read() }

// DeviceEvents yields what the devices did since the last tick, in order, for text fields and menus. A
// press or click is a Down here, and an Up in the next tick.
func (t *Tick) DeviceEvents() iter.Seq[input.Event] { return t.game.input.devices.Events() }

// GateInput keeps the devices from the game's actions for this tick, except [Action.Ungated] ones, because
// a menu has them. Call it from an input system that is [First]. Tests are told the reason.
func (t *Tick) GateInput(reason string) { t.game.input.actions.Local.Get().Gate = t.Text(reason) }

// TakePointer is [Tick.GateInput] for the pointer's buttons and the wheel only.
func (t *Tick) TakePointer() { t.game.input.actions.Local.Get().PointerTaken = true }

// Gated returns why the input is gated, or "".
func (t *Tick) Gated() string { return t.game.input.actions.Local.Read().Gate.In(t) }
