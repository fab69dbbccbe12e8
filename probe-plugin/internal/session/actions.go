package session

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/devices"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// cue is a step about to be run.
type cue struct {
	script.Step
	run *run
}

// action is one thing that a script's step can do. It returns script.ErrArguments for wrong ones.
type action struct {
	args, doc string // how its arguments are written, and what it does
	run       func(context.Context, cue) error
}

// Actions runs steps: the probe's own, the game's commands, and other plugins' actions.
type Actions struct {
	own       map[string]action
	catalogue *catalogue
	inputs    inputActions
	game      *observe.Game
	editor    *Editor
	files     *Files
}

func newActions(s *Session) *Actions {
	a := &Actions{
		catalogue: &catalogue{kernel: s.Game.Kernel},
		inputs:    inputActions{s.Game, s.Clock, s.Editor, &s.Agenda.Devices},
		game:      s.Game, editor: s.Editor, files: s.Files,
	}
	a.own = map[string]action{
		"help": {"[:path]", "Write this list.", a.help},
		"try":  {":<action>[:arg...]", "Run a step that may fail, which then only warns.", a.try},
	}
	maps.Copy(a.own, a.inputs.table())
	maps.Copy(a.own, outputActions{s.Game, s.Files}.table())
	maps.Copy(a.own, worldActions{s.Game, s.Editor}.table())
	maps.Copy(a.own, clockActions{s.Clock}.table())
	maps.Copy(a.own, checkActions{s.Checks, s.Clock, a.inputs}.table())
	return a
}

// Has reports whether the probe itself has an action. It may be called from any goroutine.
func (a *Actions) Has(name string) bool { return a.own[name].run != nil }

func (a *Actions) run(ctx context.Context, c cue) error {
	own, isOwn := a.own[c.Action]
	if !isOwn || script.YieldsToCommand(c.Action) {
		commands, err := a.catalogue.commands(ctx)
		if err != nil {
			return err
		}
		if _, isCommand := commands[c.Action]; isCommand {
			return a.runCommand(ctx, c)
		}
	}
	if !isOwn {
		return a.runForeign(ctx, c)
	}
	err := script.ErrArguments
	if own.args != "" || c.Rest(0) == "" {
		err = own.run(ctx, c)
	}
	if errors.Is(err, script.ErrArguments) {
		return script.WrongArguments(c.Action + own.args)
	}
	return err
}

func (a *Actions) runCommand(ctx context.Context, c cue) error {
	before := a.game.Events.Tally().Seq
	err := a.editor.Apply(ctx, inspect.EditCommand, inspect.Command{Name: c.Action, Args: c.Args})
	if err != nil || c.Action != "load_world" {
		return err
	}
	// That command only asks for the load. An event says how it went.
	for _, event := range a.game.Events.Since(before) {
		var loaded struct{ Error string }
		if event.Name == "og.WorldLoaded" && json.Unmarshal(event.Detail, &loaded) == nil && loaded.Error != "" {
			return errors.New(loaded.Error)
		}
	}
	return nil
}

// optionalActions are those of plugins that a run can do without, each with what it then lacks.
var optionalActions = map[string]string{"tape": expect.ErrNoRenderer.Error(), "listen": "no audio, sound unchecked"}

// runForeign runs another plugin's action.
func (a *Actions) runForeign(ctx context.Context, c cue) error {
	call := plugins.NewCall[[]string, plugins.Artifact](contract.ActionPrefix+c.Action, "")
	artifact, err := call.Call(ctx, a.game.Kernel, append([]string{}, c.Args...))
	if lack, optional := optionalActions[c.Action]; optional && observe.IsUnserved(err) {
		a.files.skip(c.Call(), lack)
		return nil
	}
	if observe.IsUnserved(err) {
		known, unlisted := a.Usages(ctx)
		return cmp.Or(unlisted, a.vetter(known)(c.Step), err)
	}
	if err != nil || artifact.Data == nil {
		return err
	}
	return a.files.output(c.Action, artifact.Path, artifact.Extension, artifact.Data)
}

// Usages returns every action that a script can use in this run, by name. It may be called from any
// goroutine.
func (a *Actions) Usages(ctx context.Context) (map[string]inspect.Usage, error) {
	all, unlisted := a.catalogue.foreign(ctx)
	commands, unnamed := a.catalogue.commands(ctx)
	maps.Copy(all, commands)
	for name, own := range a.own {
		_, isCommand := commands[name]
		if name != actionAwaitGoal && (!isCommand || !script.YieldsToCommand(name)) {
			all[name] = inspect.Usage{Name: name, Usage: name + own.args, Doc: own.doc}
		}
	}
	return all, errors.Join(unlisted, unnamed)
}

// vetter returns a function that says, without running a step, what is bound to go wrong with it.
func (a *Actions) vetter(known map[string]inspect.Usage) func(script.Step) error {
	unknown := map[string]error{} // a suggestion is slow, and a script may repeat a mistake often
	return func(step script.Step) error {
		usage, exists := known[step.Action]
		device, usesDevice := devices.Actions[step.Action]
		switch {
		case usesDevice && usage.Doc == device.Doc: // and no command has taken its place
			return devices.Check(step)
		case exists || optionalActions[step.Action] != "":
			return nil
		case unknown[step.Action] == nil:
			unknown[step.Action] = script.UnknownAction(step.Action, slices.Collect(maps.Keys(known)))
		}
		return unknown[step.Action]
	}
}

// SortedUsages returns usages in the order of their names.
func SortedUsages(usages map[string]inspect.Usage) []inspect.Usage {
	return slices.SortedFunc(maps.Values(usages), func(a, b inspect.Usage) int { return cmp.Compare(a.Name, b.Name) })
}

func (a *Actions) help(ctx context.Context, c cue) error {
	usages, err := a.Usages(ctx)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, u := range SortedUsages(usages) {
		fmt.Fprintf(&text, "%s\n    %s\n", u.Usage, u.Doc)
	}
	return a.files.output(c.Action, c.Rest(0), "txt", []byte(text.String()))
}

// mistakes are the faults of a step that is written wrongly, which no state of the game excuses.
var mistakes = []string{script.CodeUnknownAction, script.CodeArguments, "input-invalid", inspect.CodeCommandArgs}

func (a *Actions) try(ctx context.Context, c cue) error {
	if len(c.Args) == 0 {
		return script.ErrArguments
	}
	c.Action, c.Args = c.Args[0], c.Args[1:]
	if _, checks, _ := expect.CheckOf(c.Step); checks {
		return fault.New(script.CodeArguments, "a check cannot be tried").Fix("leave out try")
	}
	err := a.run(ctx, c)
	if err == nil || slices.Contains(mistakes, fault.Code(err)) {
		return err
	}
	a.game.Kernel.Log.Warn(fmt.Sprintf("%s, at tick %d: %v", c.Call(), a.files.clock.Status.Tick, err))
	return nil
}
