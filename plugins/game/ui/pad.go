package ui

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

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

func (r *router) pad(event *input.Event) {
	before := r.state.Pads[event.Pad]
	now := event.Buttons
	stick := geom.V2(event.Axes[input.AxisLeftX], event.Axes[input.AxisLeftY])
	for _, d := range padDirections {
		if lean := stick.Dot(d.toward); lean > stickPress || lean > stickRelease && before.Has(d.button) {
			now = now.With(d.button)
		}
	}
	if event.Disconnected {
		now = 0
	}
	r.state.Pads[event.Pad] = now
	fresh := now &^ before
	if fresh != 0 {
		r.leavePointer()
	}

	if r.state.Binding != 0 {
		if button := fresh & event.Buttons; button != 0 {
			r.finishBinding(&input.Event{Kind: input.KindGamepad, Buttons: button}, button.Has(input.PadStart))
		}
		return
	}
	for _, d := range padDirections {
		if fresh.Has(d.button) && r.state.Modal != 0 {
			r.state.Held = repeatDelay
			r.steer(d.toward)
		}
	}
	for button := range input.PadHome {
		if fresh.Has(button) {
			r.padButton(button)
		}
	}
}

func (r *router) padButton(button input.PadButton) {
	switch button {
	case input.PadA:
		r.confirm()
	case input.PadB, input.PadStart:
		r.back()
	case input.PadX:
		r.carryByFocus()
	case input.PadLeftBumper:
		r.turnPage(-1)
	case input.PadRightBumper:
		r.turnPage(1)
	case input.PadLeftTrigger:
		r.jump(-1)
	case input.PadRightTrigger:
		r.jump(1)
	}
}

// repeatPads steers again while a direction stays held. Keys repeat by themselves.
func (r *router) repeatPads() {
	s := r.state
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
		return
	}
	s.Held -= r.dt
	if s.Held <= 0 {
		s.Held = repeatEvery
		r.steer(toward)
	}
}
