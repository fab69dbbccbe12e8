package session

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// action is one thing that a script's step can do.
type action struct {
	args, doc string // how its arguments are written, and what it does
	run       func(*Session, context.Context, cue) error
}

// errUsage is returned by an action whose arguments are wrong.
var errUsage = errors.New("usage")

// actions are the probe's own. They are filled in by init, since help lists them.
var actions map[string]action

func init() {
	actions = map[string]action{
		"screenshot":  {"[:path][:full|:long edge]", "Write a PNG of this tick.", (*Session).actScreenshot},
		"describe":    {"[:path]", "Write what the frame shows, as JSON.", (*Session).actDescribe},
		"dump_world":  {"[:path]", "Write the world's tables, systems and resources.", dumping("world")},
		"dump_entity": {":<entity>[:path]", "Write every field of an entity.", (*Session).actDumpEntity},
		"dump_ui":     {"[:path]", "Write the UI tree.", dumping("ui")},
		"dump_desync": {"[:path]", "Write the room's first desync.", dumping("desync")},
		"get":         {":<Resource[.field] or entity[.Component[.field]]>[:path]", "Write one value.", (*Session).actGet},
		"save_scene":  {"[:path][:spawned]", "Write the scenes back from the world, or the first one to a path.", (*Session).actSaveScene},
		"help":        {"[:path]", "Write this list.", (*Session).actHelp},

		"touch_move":    {":x,y", "Move the pointer.", (*Session).actTouchMove},
		"touch_move_to": {":<ui id or Parent/Child>", "Move the pointer to a UI element.", (*Session).actTouchMoveTo},
		"move_to_text":  {":[=]text[@N]", "Move the pointer to the UI element that shows a text.", (*Session).actMoveToText},
		"touch_start":   {"", "Press the pointer.", pressing(input.Down)},
		"touch_end":     {"", "Release the pointer.", pressing(input.Up)},
		"scroll":        {":dx,dy", "Turn the wheel.", (*Session).actScroll},
		"touch":         {":<1..4>:<down|move|up>:<x,y or ui id>", "Use a finger.", (*Session).actTouch},

		"key_down": {":[Mod+]<Code>", "Press a key.", keying(input.Down)},
		"key_up":   {":[Mod+]<Code>", "Release a key.", keying(input.Up)},
		"type":     {":<text>", "Type a text, two ticks a character.", (*Session).actType},
		"compose":  {":<text>", "Show an input method's draft.", texting(true)},
		"commit":   {":<text>", "Enter a text at once.", texting(false)},
		"gamepad":  {":<a+b|-|off>[@pad][:lx,ly[,rx,ry]][:lt,rt]", "Set a gamepad's whole state.", (*Session).actGamepad},
		"action":   {":<name>:<value>[:player]", "Set a named input action.", (*Session).actAction},

		"teleport":     {":<entity>:x,y[,z]", "Move an entity.", (*Session).actTeleport},
		"frame_entity": {":<entity>", "Turn the camera to an entity.", (*Session).actFrameEntity},
		"set":          {":<entity.Component or Resource>.<field>=<value>", "Set a field, within its range.", (*Session).actSet},
		"seed":         {":<n>", "Restart the world's random numbers.", (*Session).actSeed},
		"apply_edit":   {":<name>:<JSON>", "Apply an edit as a replay holds it.", (*Session).actApplyEdit},

		"pause":    {"", "Stop the clock.", func(s *Session, ctx context.Context, _ cue) error { return s.pause(ctx, true) }},
		"resume":   {"", "Start the clock.", func(s *Session, ctx context.Context, _ cue) error { return s.pause(ctx, false) }},
		"quit":     {"", "End the run.", func(s *Session, ctx context.Context, _ cue) error { return s.quit(ctx, true) }},
		"advance":  {":<ticks up to 3600>", "Run ticks at once, even when paused.", (*Session).actAdvance},
		"snapshot": {":<name>", "Keep the world.", (*Session).actSnapshot},
		"restore":  {":<name>", "Return to a snapshot; later steps keep their delays.", (*Session).actRestore},

		"expect":    {":<form>", "Check an expectation.", (*Session).actExpect},
		"invariant": {":<form>", "Check an expectation after every later tick.", (*Session).actInvariant},
		"until":     {":<ticks>:<form>", "Wait for an expectation, delaying the later steps.", (*Session).actUntil},
	}
}

// act runs a step: the probe's action of that name, else the game's command, else
// another plugin's action.
func (s *Session) act(ctx context.Context, c cue) error {
	if a, own := actions[c.Action]; own {
		err := a.run(s, ctx, c)
		if errors.Is(err, errUsage) {
			return fault.New("script-arguments", "wrong arguments").Fix("write %s%s", c.Action, a.args)
		}
		return err
	}
	names, err := askOptional[inspect.Names](ctx, s, inspect.MethodNames, nil)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(names.Commands, func(u inspect.Usage) bool { return u.Name == c.Action }) {
		return s.apply(ctx, inspect.EditCommand, inspect.Command{Name: c.Action, Args: c.Args})
	}
	artifact, err := ask[plugins.Artifact](ctx, s, plugins.ActionPrefix+c.Action, append([]string{}, c.Args...))
	if unserved(err) {
		known, err := s.usages(ctx)
		return cmp.Or(err, unknownAction(c.Action, known))
	}
	if err != nil || artifact.Data == nil {
		return err
	}
	return s.output(c, artifact.Path, artifact.Extension, artifact.Data)
}

// usages lists every action that a script can use in this run, by name.
func (s *Session) usages(ctx context.Context) ([]inspect.Usage, error) {
	names, unnamed := askOptional[inspect.Names](ctx, s, inspect.MethodNames, nil)
	methods, err := s.served(ctx)
	all := map[string]inspect.Usage{}
	for _, m := range methods {
		if name, isAction := strings.CutPrefix(m.Name, plugins.ActionPrefix); isAction {
			all[name] = inspect.Usage{Name: name, Usage: cmp.Or(m.Usage, name), Doc: m.Doc}
		}
	}
	for _, command := range names.Commands {
		all[command.Name] = command
	}
	for name, a := range actions {
		all[name] = inspect.Usage{Name: name, Usage: name + a.args, Doc: a.doc}
	}
	byName := func(a, b inspect.Usage) int { return cmp.Compare(a.Name, b.Name) }
	return slices.SortedFunc(maps.Values(all), byName), errors.Join(unnamed, err)
}

func (s *Session) actSet(ctx context.Context, c cue) error {
	path, value, ok := strings.Cut(c.Rest(0), "=")
	if !ok {
		return errUsage
	}
	return s.apply(ctx, inspect.EditSet, inspect.Assignment{Path: strings.TrimSpace(path), Value: value})
}

func (s *Session) actTeleport(ctx context.Context, c cue) error {
	position := numbers(c.Rest(1))
	if len(position) != 2 && len(position) != 3 {
		return errUsage
	}
	return s.apply(ctx, inspect.EditTeleport, inspect.Teleport{ID: c.Args[0], Position: position})
}

func (s *Session) actFrameEntity(ctx context.Context, c cue) error {
	builder, view, err := s.view(ctx)
	if err != nil {
		return err
	}
	frame := inspect.Frame{ID: c.Rest(0)}
	if e := view.Find(frame.ID); e != 0 { // else the game says what it has instead
		if centre, radius, drawn := builder.Extent(view, e); drawn {
			frame.Sphere = &[4]float32{centre.X, centre.Y, centre.Z, radius}
		}
	}
	return s.apply(ctx, inspect.EditFrame, frame)
}

func (s *Session) actSeed(ctx context.Context, c cue) error {
	seed, err := strconv.ParseUint(c.Rest(0), 10, 64)
	if err != nil {
		return errUsage
	}
	return s.apply(ctx, inspect.EditSeed, inspect.Seed{Seed: seed})
}

func (s *Session) actApplyEdit(ctx context.Context, c cue) error {
	data := json.RawMessage(c.Rest(1))
	if !json.Valid(data) || slices.Contains(kernelEdits, c.Args[0]) {
		return errUsage
	}
	return s.apply(ctx, c.Args[0], data)
}

// kernelEdits are not a script's to make.
var kernelEdits = []string{plugins.EditBoot, plugins.EditAdopt, plugins.EditAssets}

var numbers = script.Numbers[float32]

func unknownAction(name string, known []inspect.Usage) error {
	var names []string
	for _, usage := range known {
		names = append(names, usage.Name)
	}
	return fault.New("script-unknown-action", "unknown action %s", name).Fix("%s", fault.Suggest(name, names))
}
