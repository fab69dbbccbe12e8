package session

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"unicode"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/devices"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// inputActions do what a player does.
type inputActions struct {
	game    *observe.Game
	clock   *Clock
	editor  *Editor
	devices *devices.Devices
}

func (a inputActions) table() map[string]action {
	table := map[string]action{"action": {":<name>:<value>[:player]", "Set a named input action.", a.setAction}}
	for name, device := range devices.Actions {
		table[name] = action{device.Args, device.Doc, a.useDevice}
	}
	return table
}

func (a inputActions) useDevice(ctx context.Context, c cue) error {
	screen := devices.Screen{
		UI:       func() ([]inspect.UIElement, error) { return a.game.UIInSight(ctx) },
		Entities: func() (map[string]geom.Vec2, error) { return a.entitiesInSight(ctx) },
	}
	if err := a.devices.Do(c.Step, a.clock.now(), screen); err != nil {
		return err
	}
	return a.flush(ctx)
}

func (a inputActions) entitiesInSight(ctx context.Context) (map[string]geom.Vec2, error) {
	description, err := a.game.Viewer.Describe(ctx)
	points := map[string]geom.Vec2{}
	for _, e := range description.Entities {
		points[e.ID] = geom.V2(float32(e.Point.X), float32(e.Point.Y))
	}
	return points, err
}

// flush sends the queued events that are due.
func (a inputActions) flush(ctx context.Context) error {
	for _, event := range a.devices.Take(a.clock.now()) {
		if err := a.editor.Inject(ctx, event); err != nil {
			return err
		}
	}
	return nil
}

func (a inputActions) setAction(ctx context.Context, c cue) (err error) {
	if len(c.Args) < 2 || len(c.Args) > 3 {
		return script.ErrArguments
	}
	player := 0
	if len(c.Args) == 3 {
		player, err = strconv.Atoi(c.Args[2])
	}
	if err != nil {
		return script.ErrArguments
	}
	return a.set(ctx, c.Args[0], c.Args[1], player)
}

func (a inputActions) set(ctx context.Context, name, value string, player int) error {
	if len(script.Numbers[float32](value)) > 1 {
		value = "[" + value + "]"
	}
	if !json.Valid([]byte(value)) {
		return script.ErrArguments
	}
	return a.editor.Apply(ctx, inspect.EditAction, inspect.Action{Name: name, Value: []byte(value), Player: player})
}

// hold presses or releases controls joined by "+": keys, and input actions as "name[=value]".
func (a inputActions) hold(ctx context.Context, controls string, down bool) error {
	for control := range strings.SplitSeq(controls, "+") {
		if err := a.holdOne(ctx, control, down); err != nil {
			return err
		}
	}
	return nil
}

func (a inputActions) holdOne(ctx context.Context, control string, down bool) error {
	key, notKey := input.ParseKey(control)
	if notKey == nil {
		event := input.Event{Kind: input.KindKey, Key: key, Action: input.Up}
		if down {
			event.Action = input.Down
		}
		return a.editor.Inject(ctx, event)
	}
	name, value, valued := strings.Cut(control, "=")
	if !valued || !down {
		value = strconv.FormatBool(down)
	}
	err := a.set(ctx, name, value, 0)
	if fault.Code(err) == inspect.CodeUnknownAction && strings.IndexFunc(name, unicode.IsUpper) == 0 {
		return notKey // it is spelt like one
	}
	return err
}
