package window

import (
	"slices"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/input"
)

// controller is what pads needs of an SDL game controller.
type controller interface {
	Button(sdl.GameControllerButton) byte
	Axis(sdl.GameControllerAxis) int16
	Rumble(low, high uint16, milliseconds uint32) error
	Vendor() int
	Close()
}

// pads gives each connected controller a slot, which it keeps until it is
// unplugged. SDL's device indexes shift when another leaves; its ids do not.
type pads [input.MaxPads]pad

type pad struct {
	device   controller // nil in a free slot
	id       sdl.JoystickID
	reported input.Event
}

var padButtons = [...]struct {
	theirs sdl.GameControllerButton
	ours   input.PadButton
}{
	{sdl.CONTROLLER_BUTTON_A, input.PadA}, {sdl.CONTROLLER_BUTTON_B, input.PadB},
	{sdl.CONTROLLER_BUTTON_X, input.PadX}, {sdl.CONTROLLER_BUTTON_Y, input.PadY},
	{sdl.CONTROLLER_BUTTON_LEFTSHOULDER, input.PadLeftBumper},
	{sdl.CONTROLLER_BUTTON_RIGHTSHOULDER, input.PadRightBumper},
	{sdl.CONTROLLER_BUTTON_BACK, input.PadBack}, {sdl.CONTROLLER_BUTTON_START, input.PadStart},
	{sdl.CONTROLLER_BUTTON_LEFTSTICK, input.PadLeftStick}, {sdl.CONTROLLER_BUTTON_RIGHTSTICK, input.PadRightStick},
	{sdl.CONTROLLER_BUTTON_DPAD_UP, input.PadUp}, {sdl.CONTROLLER_BUTTON_DPAD_DOWN, input.PadDown},
	{sdl.CONTROLLER_BUTTON_DPAD_LEFT, input.PadLeft}, {sdl.CONTROLLER_BUTTON_DPAD_RIGHT, input.PadRight},
	{sdl.CONTROLLER_BUTTON_GUIDE, input.PadHome},
}

// plug puts a controller in the lowest free slot, or closes it if it has a slot
// already or none is free.
func (p *pads) plug(id sdl.JoystickID, device controller) {
	free := slices.IndexFunc(p[:], func(s pad) bool { return s.device == nil })
	if free < 0 || p.slotOf(id) >= 0 {
		device.Close()
		return
	}
	p[free] = pad{device: device, id: id}
}

// unplug frees a controller's slot, and appends the event that releases whatever it held.
func (p *pads) unplug(events []input.Event, id sdl.JoystickID) []input.Event {
	slot := p.slotOf(id)
	if slot < 0 {
		return events
	}
	p[slot].device.Close()
	p[slot] = pad{}
	return append(events, input.Event{Kind: input.KindGamepad, Pad: slot, Disconnected: true})
}

func (p *pads) slotOf(id sdl.JoystickID) int {
	return slices.IndexFunc(p[:], func(s pad) bool { return s.device != nil && s.id == id })
}

// tapped appends the events of a button that went down and, by now, up again.
func (p *pads) tapped(events []input.Event, id sdl.JoystickID, button sdl.GameControllerButton) []input.Event {
	slot := p.slotOf(id)
	if slot < 0 || p[slot].device.Button(button) != 0 {
		return events
	}
	state := p[slot].read(slot)
	for _, b := range padButtons {
		if b.theirs == button {
			state.Buttons = state.Buttons.With(b.ours)
		}
	}
	p[slot].reported = state
	return append(events, state)
}

// poll appends the state of each pad that has changed.
func (p *pads) poll(events []input.Event) []input.Event {
	for slot := range p {
		if pad := &p[slot]; pad.device != nil {
			if state := pad.read(slot); state != pad.reported {
				pad.reported = state
				events = append(events, state)
			}
		}
	}
	return events
}

func (p *pad) read(slot int) input.Event {
	axis := func(a sdl.GameControllerAxis) float32 { return max(-1, float32(p.device.Axis(a))/32767) }
	state := input.Event{
		Kind: input.KindGamepad,
		Pad:  slot,
		Axes: [4]float32{
			axis(sdl.CONTROLLER_AXIS_LEFTX), axis(sdl.CONTROLLER_AXIS_LEFTY),
			axis(sdl.CONTROLLER_AXIS_RIGHTX), axis(sdl.CONTROLLER_AXIS_RIGHTY),
		},
		Triggers: [2]float32{
			max(0, axis(sdl.CONTROLLER_AXIS_TRIGGERLEFT)), max(0, axis(sdl.CONTROLLER_AXIS_TRIGGERRIGHT)),
		},
	}
	for _, b := range padButtons {
		if p.device.Button(b.theirs) != 0 {
			state.Buttons = state.Buttons.With(b.ours)
		}
	}
	for i, pulled := range state.Triggers {
		if pulled > 0.5 {
			state.Buttons = state.Buttons.With(input.PadLeftTrigger + input.PadButton(i))
		}
	}
	return state
}

// rumble runs a pad's motors, each from 0 to 1. A pad without any ignores it.
func (p *pads) rumble(slot int, low, high float32, length time.Duration) {
	if slot < 0 || slot >= len(p) || p[slot].device == nil {
		return
	}
	strength := func(x float32) uint16 { return uint16(min(max(x, 0), 1) * 0xffff) }
	_ = p[slot].device.Rumble(strength(low), strength(high), uint32(max(0, length.Milliseconds())))
}
