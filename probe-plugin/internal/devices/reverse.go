package devices

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// Step returns the step, with no time, that makes an event, and moves the mouse as that step does.
// It reports false for the few events that no step makes.
func (d *Devices) Step(event input.Event) (script.Step, bool) {
	step := d.spell(event)
	trial := Devices{Mouse: d.Mouse}
	anyElement := func() ([]inspect.UIElement, error) { return []inspect.UIElement{{ID: event.Path}}, nil }
	if trial.Do(step, 0, Screen{UI: anyElement}) != nil || len(trial.Queue) != 1 {
		return script.Step{}, false
	}
	made := trial.Queue[0].Event
	if event.Action == input.Move {
		made.Button = event.Button // which devices report differently, and a move does not change
	}
	if made != event {
		return script.Step{}, false
	}
	d.Mouse = trial.Mouse
	return step, true
}

func call(action string, args ...string) script.Step {
	for len(args) > 0 && args[len(args)-1] == "" {
		args = args[:len(args)-1]
	}
	return script.Step{Action: action, Args: args}
}

func (d *Devices) spell(e input.Event) script.Step {
	switch e.Kind {
	case input.KindKey:
		if e.Repeat {
			return call("key_repeat", chord(e))
		}
		return call("key_"+string(e.Action), chord(e))
	case input.KindPointer:
		return d.spellPointer(e)
	case input.KindWheel:
		return call("scroll", list(e.DeltaX, e.DeltaY), d.newPlace(e))
	case input.KindGamepad:
		return spellGamepad(e)
	case input.KindText:
		if e.Composing {
			return call("compose", e.Text)
		}
		return call("commit", e.Text)
	case input.KindA11y:
		return call("a11y", string(e.Action), e.Path)
	case input.KindControl:
		if e.Y == 0 {
			return call("action", e.Path, list(e.X))
		}
		return call("action", e.Path, list(e.X, e.Y))
	case input.KindLabel:
		return call("label", cmp.Or(e.Key.String(), buttonNames(e.Buttons)), e.Text)
	case input.KindResize:
		return call("resize", fmt.Sprintf("%dx%d", e.Width, e.Height), listUnlessZero(e.Scale))
	}
	return call("window", string(e.Action))
}

func chord(e input.Event) (text string) {
	for _, modifier := range []struct {
		held bool
		name string
	}{
		{e.Modifiers.Control, "Control"}, {e.Modifiers.Alt, "Alt"},
		{e.Modifiers.Platform, "Platform"}, {e.Modifiers.Shift, "Shift"},
	} {
		if modifier.held {
			text += modifier.name + "+"
		}
	}
	return text + e.Key.String()
}

func (d *Devices) spellPointer(e input.Event) script.Step {
	switch {
	case e.ID > 0:
		return call("touch", strconv.Itoa(e.ID), string(e.Action), list(e.X, e.Y))
	case e.Action == input.Move && e.DeltaX == 0 && e.DeltaY == 0:
		return call("touch_move", list(e.X, e.Y))
	case e.Action == input.Move:
		return call("mouse_move_by", list(e.DeltaX, e.DeltaY), d.newPlace(e))
	}
	action := map[input.Action]string{input.Click: "click", input.Down: "touch_start", input.Up: "touch_end"}[e.Action]
	button := map[input.Button]string{input.ButtonMiddle: "middle", input.ButtonRight: "right"}[e.Button]
	if button != "" {
		return call(action, list(e.X, e.Y), button)
	}
	return call(action, d.newPlace(e))
}

// newPlace returns where an event happened, or "" if the mouse is there already.
func (d *Devices) newPlace(e input.Event) string {
	if e.X == d.Mouse.X && e.Y == d.Mouse.Y {
		return ""
	}
	return list(e.X, e.Y)
}

func buttonNames(buttons input.PadButtons) string {
	var held []string
	for button := range input.PadHome + 1 {
		if buttons.Has(button) {
			held = append(held, button.String())
		}
	}
	return strings.Join(held, "+")
}

func spellGamepad(e input.Event) script.Step {
	state := cmp.Or(buttonNames(e.Buttons), "-")
	if e.Disconnected {
		state = "off"
	}
	if e.Pad > 0 {
		state += "@" + strconv.Itoa(e.Pad)
	}
	axes := e.Axes[:]
	if listUnlessZero(axes[2:]...) == "" {
		axes = axes[:2]
	}
	return call("gamepad", state, listUnlessZero(axes...), listUnlessZero(e.Triggers[:]...))
}

func list(values ...float32) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(float64(value), 'f', -1, 32)
	}
	return strings.Join(texts, ",")
}

func listUnlessZero(values ...float32) string {
	for _, value := range values {
		if value != 0 {
			return list(values...)
		}
	}
	return ""
}
