package window

import (
	"unicode"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/input"
)

// usLayout has what a US keyboard prints on each key from KeyA on, with a space for one that prints nothing.
const usLayout = "abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\ ;'`,./"

// layout is what the game has been told is printed on each key, where that is not as on a US keyboard.
type layout struct {
	labels  [input.IntlBackslash + 1]string
	current bool // the system has not changed it since
}

// poll appends an event for each key whose label has changed. Read gives the character of a key.
func (l *layout) poll(events []input.Event, read func(sdl.Scancode) sdl.Keycode) []input.Event {
	if l.current {
		return events
	}
	l.current = true
	tell := func(key input.Key, usual rune) {
		label := ""
		if r := rune(read(sdl.Scancode(key))); r != usual && unicode.IsGraphic(r) && !unicode.IsSpace(r) {
			label = string(r)
		}
		if label != "" || l.labels[key] != "" { // what it knows is told again, in case its world has been rewound
			l.labels[key] = label
			events = append(events, input.Event{Kind: input.KindLabel, Key: key, Text: label})
		}
	}
	for i, usual := range usLayout {
		if usual != ' ' {
			tell(input.KeyA+input.Key(i), usual)
		}
	}
	tell(input.IntlBackslash, 0)
	return events
}

// The USB vendors whose pads are not labelled as an Xbox's is.
const (
	nintendo = 0x057e
	sony     = 0x054c
)

// faceLabels holds what is printed on the bottom, right, left and top buttons.
var faceLabels = map[int][4]string{nintendo: {"B", "A", "Y", "X"}, sony: {"×", "○", "□", "∆"}}

// labelPad appends the labels of a pad on which a button has been pressed, if they are not those of the last such pad.
func (w *Window) labelPad(events []input.Event, id sdl.JoystickID) []input.Event {
	slot := w.pads.slotOf(id)
	if slot < 0 {
		return events
	}
	labels := faceLabels[w.pads[slot].device.Vendor()]
	if labels == w.padLabels {
		return events
	}
	w.padLabels = labels
	for i, label := range labels {
		button := input.PadButtons(0).With(input.PadA + input.PadButton(i))
		events = append(events, input.Event{Kind: input.KindLabel, Buttons: button, Text: label})
	}
	return events
}
