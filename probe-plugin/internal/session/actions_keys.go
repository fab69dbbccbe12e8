package session

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"unicode"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

func keying(action input.Action) func(*Session, context.Context, cue) error {
	return func(s *Session, ctx context.Context, c cue) (err error) {
		event := input.Event{Kind: input.KindKey, Action: action}
		chord := strings.Split(c.Rest(0), "+")
		for _, modifier := range chord[:len(chord)-1] {
			switch m := &event.Modifiers; strings.ToLower(modifier) {
			case "alt", "option":
				m.Alt = true
			case "control", "ctrl":
				m.Control = true
			case "platform", "meta", "cmd":
				m.Platform = true
			case "shift":
				m.Shift = true
			default:
				return errUsage
			}
		}
		if event.Key, err = input.ParseKey(chord[len(chord)-1]); err != nil {
			return err
		}
		return s.inject(ctx, event)
	}
}

func texting(composing bool) func(*Session, context.Context, cue) error {
	return func(s *Session, ctx context.Context, c cue) error {
		return s.inject(ctx, input.Event{Kind: input.KindText, Text: c.Rest(0), Composing: composing})
	}
}

// actType schedules the keystrokes as a script of their own, after any that are
// still being typed.
func (s *Session) actType(_ context.Context, c cue) error {
	var steps []script.Step
	tick := 0
	add := func(after int, action, arg string) {
		at := float64(tick+after) / float64(s.kernel.Settings.TickRate)
		steps = append(steps, script.Step{At: at, Action: action, Args: []string{arg}})
	}
	for _, character := range c.Rest(0) {
		key := keyOf(character)
		if key != "" {
			add(0, "key_down", key)
		}
		if !unicode.IsControl(character) {
			add(0, "commit", string(character))
		}
		if key != "" {
			add(1, "key_up", key)
		}
		tick += 2
	}
	origin := max(s.now(), s.TypedUntil)
	s.TypedUntil = origin + int64(tick)
	return s.schedule(&run{Source: script.Format(steps), steps: steps}, origin)
}

// keyOf returns the chord that types a letter, digit or space, or "" for any other character.
func keyOf(character rune) string {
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

func (s *Session) actGamepad(ctx context.Context, c cue) (err error) {
	if len(c.Args) < 1 || len(c.Args) > 3 {
		return errUsage
	}
	event := input.Event{Kind: input.KindGamepad}
	buttons, pad, numbered := strings.Cut(c.Args[0], "@")
	if event.Pad, err = strconv.Atoi(pad); numbered && err != nil {
		return errUsage
	}
	if event.Disconnected = buttons == "off"; !event.Disconnected && buttons != "-" {
		for name := range strings.SplitSeq(buttons, "+") {
			button, err := input.ParsePadButton(name)
			if err != nil {
				return err
			}
			event.Buttons = event.Buttons.With(button)
		}
	}
	for i, group := range c.Args[1:] {
		into, values := [][]float32{event.Axes[:], event.Triggers[:]}[i], numbers(group)
		if group != "" && len(values) != 2 && len(values) != len(into) {
			return errUsage
		}
		copy(into, values)
	}
	return s.inject(ctx, event)
}

func (s *Session) actAction(ctx context.Context, c cue) (err error) {
	if len(c.Args) < 2 || len(c.Args) > 3 {
		return errUsage
	}
	set := inspect.Action{Name: c.Args[0], Value: json.RawMessage(c.Args[1])}
	if len(numbers(c.Args[1])) > 1 {
		set.Value = json.RawMessage("[" + c.Args[1] + "]")
	}
	if len(c.Args) == 3 {
		set.Player, err = strconv.Atoi(c.Args[2])
	}
	if err != nil || !json.Valid(set.Value) {
		return errUsage
	}
	return s.apply(ctx, inspect.EditAction, set)
}
