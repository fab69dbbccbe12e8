package devices

import (
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

func gamepad(t *translation) error {
	if len(t.Args) < 1 || len(t.Args) > 3 {
		return script.ErrArguments
	}
	held, number, numbered := strings.Cut(t.Args[0], "@")
	pad, err := strconv.Atoi(number)
	if numbered && err != nil {
		return script.ErrArguments
	}
	event := input.Event{Kind: input.KindGamepad, Pad: pad, Disconnected: held == "off"}
	if held != "off" && held != "-" {
		for name := range strings.SplitSeq(held, "+") {
			button, err := input.ParsePadButton(name)
			if err != nil {
				return err
			}
			event.Buttons = event.Buttons.With(button)
		}
	}
	analogue := [][]float32{event.Axes[:], event.Triggers[:]}
	for i, group := range t.Args[1:] {
		values := numbers(group)
		if group != "" && len(values) != 2 && len(values) != len(analogue[i]) {
			return script.ErrArguments
		}
		copy(analogue[i], values)
	}
	t.send(event)
	return nil
}

func a11y(t *translation) error {
	if len(t.Args) < 2 {
		return script.ErrArguments
	}
	event := input.Event{Kind: input.KindA11y, Action: input.Action(t.Args[0]), Path: t.Rest(1)}
	t.send(event)
	if err := event.Validate(); err != nil {
		return err
	}
	_, err := findInSight(event.Path, withID, t.screen)
	return err
}

func label(t *translation) (err error) {
	if len(t.Args) < 1 {
		return script.ErrArguments
	}
	event := input.Event{Kind: input.KindLabel, Text: t.Rest(1)}
	if button, unknown := input.ParsePadButton(t.Args[0]); unknown == nil {
		event.Buttons = event.Buttons.With(button)
	} else {
		event.Key, err = input.ParseKey(t.Args[0])
	}
	t.send(event)
	return err
}

func window(t *translation) error {
	t.send(input.Event{Kind: input.KindWindow, Action: input.Action(t.Rest(0))})
	return nil
}

func resize(t *translation) error {
	size, scale, scaled := strings.Cut(t.Rest(0), ":")
	across, down, _ := strings.Cut(size, "x")
	width, badWidth := strconv.Atoi(across)
	height, badHeight := strconv.Atoi(down)
	if badWidth != nil || badHeight != nil || scaled && len(numbers(scale)) != 1 {
		return script.ErrArguments
	}
	event := input.Event{Kind: input.KindResize, Width: width, Height: height}
	if scaled {
		event.Scale = numbers(scale)[0]
	}
	t.send(event)
	return nil
}
