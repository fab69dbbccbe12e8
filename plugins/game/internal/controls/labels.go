package controls

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ogkernel/ogkernel/plugins/input"
)

// labels holds what this player's devices have printed on them. Zero stands for what a US keyboard or an Xbox pad has.
type labels struct {
	keys [input.IntlYen + 1]rune
	pad  [input.PadY + 1]rune
}

func (l *labels) apply(e *input.Event) {
	label, _ := utf8.DecodeRuneInString(e.Text)
	if e.Text == "" {
		label = 0
	}
	if e.Key != 0 && int(e.Key) < len(l.keys) {
		l.keys[e.Key] = unicode.ToUpper(label)
	}
	for button := range l.pad {
		if e.Buttons.Has(input.PadButton(button)) {
			l.pad[button] = label
		}
	}
}

func (l *labels) ofKey(key input.Key) rune {
	if int(key) >= len(l.keys) {
		return 0
	}
	return l.keys[key]
}

// Shortcut returns the key that a key stands for when Control is held: the one that has its letter on a US keyboard.
// A key with a letter of another alphabet stands for itself.
func (d *Devices) Shortcut(key input.Key) input.Key {
	switch label := d.labels.ofKey(key); {
	case label >= 'A' && label <= 'Z':
		return input.KeyA + input.Key(label-'A')
	case label != 0 && label < utf8.RuneSelf && key <= input.KeyZ:
		return 0 // punctuation has taken a letter's place
	}
	return key
}

var usLabels = map[input.Key]string{
	input.ArrowLeft: "←", input.ArrowRight: "→", input.ArrowUp: "↑", input.ArrowDown: "↓",
	input.Minus: "-", input.Equal: "=", input.BracketLeft: "[", input.BracketRight: "]", input.Backslash: `\`,
	input.Semicolon: ";", input.Quote: "'", input.Backquote: "`", input.Comma: ",", input.Period: ".", input.Slash: "/",
	input.ShiftLeft: "Shift", input.ControlLeft: "Ctrl", input.AltLeft: "Alt", input.MetaLeft: "Meta",
	input.ShiftRight: "Right Shift", input.ControlRight: "Right Ctrl", input.AltRight: "Right Alt",
	input.MetaRight: "Right Meta", input.Escape: "Esc", input.PageUp: "Page Up", input.PageDown: "Page Down",
	input.CapsLock: "Caps Lock",
}

var padLabels = [...]string{
	"A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "L3", "R3", "↑", "↓", "←", "→", "Home",
}

var mouseLabels = [...]string{"Click", "Click", "Middle click", "Right click"}

// append adds what is printed on a binding's key or button.
func (l *labels) append(text []byte, b Binding) []byte {
	side := "LR"[b.Code&1]
	switch b.Source {
	case FromKey:
		return l.appendKey(text, input.Key(b.Code))
	case FromPadButton:
		if int(b.Code) < len(l.pad) && l.pad[b.Code] != 0 {
			return utf8.AppendRune(text, l.pad[b.Code])
		}
		return append(text, padLabels[int(b.Code)%len(padLabels)]...)
	case FromStick:
		return append(text, side, 'S')
	case FromPadAxis:
		return append(text, "LR"[b.Code/2&1], 'S')
	case FromTrigger:
		return append(text, side, 'T')
	case FromMouse:
		return append(text, mouseLabels[int(b.Code)%len(mouseLabels)]...)
	case FromWheel:
		return append(text, "Wheel"...)
	}
	return append(text, "Mouse"...)
}

func (l *labels) appendKey(text []byte, key input.Key) []byte {
	if label := l.ofKey(key); label != 0 {
		return utf8.AppendRune(text, label)
	}
	if label, ok := usLabels[key]; ok {
		return append(text, label...)
	}
	if name, ok := strings.CutPrefix(key.String(), "Numpad"); ok {
		return append(append(text, "Num "...), name...)
	}
	return append(text, strings.TrimPrefix(strings.TrimPrefix(key.String(), "Key"), "Digit")...)
}
