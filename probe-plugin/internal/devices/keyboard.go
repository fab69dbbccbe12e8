package devices

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// keyEvent reads "[Mod+]<Code>".
func keyEvent(chord string, action input.Action) (event input.Event, err error) {
	event = input.Event{Kind: input.KindKey, Action: action}
	names := strings.Split(chord, "+")
	for _, modifier := range names[:len(names)-1] {
		switch strings.ToLower(modifier) {
		case "alt", "option":
			event.Modifiers.Alt = true
		case "control", "ctrl":
			event.Modifiers.Control = true
		case "platform", "meta", "cmd":
			event.Modifiers.Platform = true
		case "shift":
			event.Modifiers.Shift = true
		default:
			return event, fault.New(script.CodeArguments, "%s is no modifier", modifier).
				Fix("%s", fault.Suggest(modifier, []string{"Alt", "Control", "Platform", "Shift"}))
		}
	}
	event.Key, err = input.ParseKey(names[len(names)-1])
	return event, err
}

func keyDown(t *translation) error {
	event, err := keyEvent(t.Rest(0), input.Down)
	t.send(event)
	return err
}

func keyUp(t *translation) error {
	event, err := keyEvent(t.Rest(0), input.Up)
	t.send(event)
	return err
}

func keyRepeat(t *translation) error {
	event, err := keyEvent(t.Rest(0), input.Down)
	event.Repeat = true
	t.send(event)
	return err
}

func keyPress(t *translation) error {
	if len(t.Args) < 2 {
		event, err := keyEvent(t.Rest(0), input.Press)
		t.send(event)
		return err
	}
	ticks, err := strconv.ParseUint(t.Rest(1), 10, 32)
	if err != nil || ticks == 0 {
		return script.ErrArguments
	}
	event, err := keyEvent(t.Args[0], input.Down)
	t.send(event)
	event.Action = input.Up
	t.sendAt(t.now+int64(ticks), event)
	return err
}

func compose(t *translation) error {
	t.send(input.Event{Kind: input.KindText, Text: t.Rest(0), Composing: true})
	return nil
}

func commit(t *translation) error {
	t.send(input.Event{Kind: input.KindText, Text: t.Rest(0)})
	return nil
}

// typeText queues the keystrokes after any that are still being typed.
func typeText(t *translation) error {
	tick := max(t.now, *t.typedUntil)
	for _, character := range t.Rest(0) {
		key, keyless := keyEvent(chordOf(character), input.Down)
		if keyless == nil {
			t.sendAt(tick, key)
			key.Action = input.Up
			t.sendAt(tick+1, key)
		}
		if !unicode.IsControl(character) {
			t.sendAt(tick, input.Event{Kind: input.KindText, Text: string(character)})
		}
		tick += 2
	}
	*t.typedUntil = tick
	return nil
}

// chordOf returns the chord that types a letter, digit or space, or "" for any other character.
func chordOf(character rune) string {
	switch {
	case 'a' <= character && character <= 'z':
		return "Key" + string(unicode.ToUpper(character))
	case 'A' <= character && character <= 'Z':
		return "Shift+Key" + string(character)
	case '0' <= character && character <= '9':
		return "Digit" + string(character)
	}
	return map[rune]string{' ': "Space", '\n': "Enter", '\t': "Tab"}[character]
}
