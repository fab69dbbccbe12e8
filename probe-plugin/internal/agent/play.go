package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/suite"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

const (
	maxActTicks = 36000 // the most that one act runs
	spelledOut  = 8     // the most events that a report gives in full
)

type startArgs struct {
	Manifest string   `json:"manifest,omitempty" jsonschema:"path of game.toml; default: the nearest one"`
	Setup    []string `json:"setup,omitempty" jsonschema:"actions to run before tick 0, such as level:1"`
	Seed     *uint64  `json:"seed,omitempty"`
	Window   bool     `json:"window,omitempty" jsonschema:"also show the game in a window"`
	Web      bool     `json:"web,omitempty" jsonschema:"run its web build, in Chromium"`
	Attach   bool     `json:"attach,omitempty" jsonschema:"pause and use the game that is running with --port"`
}

func (a *agent) start(ctx context.Context, in startArgs) (said answer, err error) {
	a.disconnect()
	a.manifest = cmp.Or(in.Manifest, a.manifest)
	options := client.Options{Manifest: a.manifest, Setup: in.Setup, Window: in.Window}
	if in.Seed != nil {
		options.Args = []string{"--seed", strconv.FormatUint(*in.Seed, 10)}
	}
	if in.Web {
		options.Args = append(options.Args, "--web")
	}
	if in.Attach {
		a.game, err = client.Find(ctx, a.manifest)
	} else {
		a.game, err = client.Start(ctx, options)
	}
	if err != nil {
		return said, err
	}
	if _, err := do[bool](ctx, a, "pause", nil); err != nil {
		return said, err
	}
	schema, err := do[inspect.Schema](ctx, a, "schema", nil)
	if err != nil {
		return said, err
	}
	var commands []string
	for _, name := range sortedKeys(schema.Commands) {
		var command struct{ Title string }
		_ = json.Unmarshal(schema.Commands[name], &command) // the title is the usage, if there is one
		commands = append(commands, cmp.Or(command.Title, name))
	}
	return a.report(ctx, strings.Join([]string{
		fmt.Sprintf("Started: %d ticks a second, renderer %s.", a.game.Hello.TicksPerSecond, a.game.Hello.Tier),
		"input actions: " + list(sortedKeys(schema.Actions)),
		"game commands: " + list(commands),
		"event types: " + list(sortedKeys(schema.Events)),
	}, "\n"))
}

func sortedKeys(m map[string]json.RawMessage) []string { return slices.Sorted(maps.Keys(m)) }

func list(items []string) string { return cmp.Or(strings.Join(items, ", "), "none") }

func (a *agent) stop(context.Context, struct{}) (answer, error) {
	a.disconnect()
	return answer{text: "Stopped."}, nil
}

// report follows a headline with where the game stands and what is new since the last.
func (a *agent) report(ctx context.Context, headline string) (answer, error) {
	status, noStatus := do[answers.Status](ctx, a, "status", nil)
	events, noEvents := do[[]protocol.Event](ctx, a, "events", params{"sinceSeq": a.eventSeq})
	log, noLog := do[[]plugins.LogLine](ctx, a, "log", params{"sinceSeq": a.logSeq})
	lines := []string{headline, fmt.Sprint("tick ", status.Tick)}
	for _, p := range status.Providers {
		lines = append(lines, fmt.Sprintf("%s: %s", p.Name, p.Value))
	}
	if len(events) > 0 {
		lines = append(lines, summarise(events)...)
		a.eventSeq = events[len(events)-1].Seq
	}
	for _, line := range log {
		a.logSeq = line.Seq
		if line.Level != "info" {
			lines = append(lines, line.Level+": "+line.Message)
		}
	}
	return answer{text: strings.Join(lines, "\n")}, cmp.Or(noStatus, noEvents, noLog)
}

// summarise counts events by name, and spells out the last few of the game's own.
func summarise(events []protocol.Event) []string {
	counts := map[string]int{}
	for _, e := range events {
		counts[e.Name]++
	}
	var tally []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		tally = append(tally, fmt.Sprint(name, " x", counts[name]))
	}
	lines := []string{"events: " + list(tally)}
	own := slices.DeleteFunc(slices.Clone(events), answers.IsBuiltIn)
	for _, e := range own[max(0, len(own)-spelledOut):] {
		lines = append(lines, fmt.Sprintf("  tick %d %s %s", e.Tick, e.Name, e.Detail))
	}
	return lines
}

type actArgs struct {
	Script string `json:"script" jsonschema:"steps of seconds:action[:arg...] joined by semicolons"`
}

func (a *agent) act(ctx context.Context, in actArgs) (answer, error) {
	scheduled, err := do[answers.Scheduled](ctx, a, "commands", params{"script": in.Script})
	if err != nil {
		return answer{}, err
	}
	for spent := uint64(0); ; {
		status, err := do[answers.Status](ctx, a, "status", nil)
		if err != nil {
			return answer{}, err
		}
		if status.Pending == 0 {
			break
		}
		if spent >= maxActTicks {
			return a.report(ctx, fmt.Sprintf("Stopped after %d ticks; %d steps are left, and run when time next moves.",
				spent, status.Pending))
		}
		steps := min(max(status.Due, status.Tick+1)-status.Tick, answers.MaxAdvance)
		if _, err := do[uint64](ctx, a, "advance", params{"steps": steps}); err != nil {
			return answer{}, err
		}
		spent += steps
	}
	checked, err := do[protocol.ExpectReport](ctx, a, "expectations", nil)
	if err != nil {
		return answer{}, err
	}
	headline := fmt.Sprintf("Ran %d steps.", scheduled.Scheduled)
	if len(checked.Results) > 0 {
		headline += fmt.Sprintf(" Expectations: %d passed, %d failed, %d unchecked.",
			checked.Passed, checked.Failed, checked.Unchecked)
	}
	return a.report(ctx, headline)
}

type untilArgs struct {
	Condition string `json:"condition" jsonschema:"an expectation, such as state:coins>=1"`
	Ticks     uint64 `json:"ticks,omitempty" jsonschema:"the budget, up to 36000; default 600"`
}

func (a *agent) until(ctx context.Context, in untilArgs) (answer, error) {
	result, err := do[protocol.ExpectResult](ctx, a, "until",
		params{"what": in.Condition, "ticks": cmp.Or(in.Ticks, 600)})
	switch {
	case err != nil:
		return answer{}, err
	case result.Status == protocol.Pass:
		return a.report(ctx, "Reached: "+in.Condition)
	}
	return a.report(ctx, "Not reached: "+result.Reason+". Try look to see why, and rewind to try again.")
}

type rewindArgs struct {
	Snapshot bool    `json:"snapshot,omitempty" jsonschema:"keep the world as it is now, and answer an id"`
	Restore  *int    `json:"restore,omitempty" jsonschema:"the id of one of the last 16 snapshots"`
	Seek     *uint64 `json:"seek,omitempty" jsonschema:"a tick; the next input branches from there"`
}

func (a *agent) rewind(ctx context.Context, in rewindArgs) (said answer, err error) {
	switch {
	case in.Snapshot:
		kept, err := do[protocol.Snapshot](ctx, a, "snapshot", nil)
		return answer{text: fmt.Sprintf("Snapshot %d is of tick %d, hash %s.", kept.ID, kept.Tick, kept.Hash)}, err
	case in.Restore != nil:
		_, err = do[bool](ctx, a, "restore", params{"id": *in.Restore})
	case in.Seek != nil:
		_, err = do[bool](ctx, a, "seek", params{"tick": *in.Seek})
	default:
		err = errors.New("give one of snapshot, restore and seek")
	}
	if err != nil {
		return said, err
	}
	return a.report(ctx, "Rewound.")
}

func (a *agent) reload(ctx context.Context, _ struct{}) (answer, error) {
	report, err := do[json.RawMessage](ctx, a, "reload", nil)
	if errors.Is(err, client.Refused) {
		return answer{}, fmt.Errorf("%w\nThe old code is still running; mend this and call reload again", err)
	}
	if err != nil {
		return answer{}, err
	}
	return a.report(ctx, "Reloaded: "+string(report))
}

type playtestArgs struct {
	Pattern string `json:"pattern,omitempty" jsonschema:"a regular expression of the names or files to play"`
	Update  bool   `json:"update,omitempty" jsonschema:"write reference frames, and find new inputs for missed goals"`
	Web     bool   `json:"web,omitempty" jsonschema:"play the web build, in Chromium"`
}

func (a *agent) playtests(ctx context.Context, in playtestArgs) (answer, error) {
	pattern, err := regexp.Compile(in.Pattern)
	if err != nil {
		return answer{}, err
	}
	s := suite.Suite{Options: playtest.Options{Manifest: a.manifest, Update: in.Update}, Pattern: pattern}
	if in.Web {
		s.Args = []string{"--web"}
	}
	tests, err := s.Prepare(ctx)
	if err != nil {
		return answer{}, err
	}
	outcome := s.Play(ctx, tests, func(playtest.Result) {})
	lines := []string{outcome.String()}
	for _, result := range outcome.Tests {
		if result.Status != protocol.Pass {
			lines = append(lines, suite.Describe(result))
		}
	}
	return answer{text: strings.Join(lines, "\n")}, nil
}
