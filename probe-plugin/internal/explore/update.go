package explore

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/devices"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/playfile"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

// CanUpdate reports whether a playtest is one whose inputs a search can stand in for.
func CanUpdate(p playtest.Playtest) bool {
	return p.Goal != "" && p.SearchTicks == 0 && p.From == "" && p.Room == nil
}

// Update searches for inputs that reach a playtest's goal, and writes them into its file in place of the old ones.
// The options give the game and the budget.
func Update(ctx context.Context, o Options, p playtest.Playtest) error {
	old, err := script.Parse(p.Commands)
	if err != nil {
		return err
	}
	kept, dropped := sortSteps(old)
	o.Goal = p.Goal
	o.Start = playfile.File{
		Seed: p.Seed, Size: p.Size, Locale: p.Locale, Clock: p.Clock,
		Set: slices.Concat(p.Set, o.Start.Set), Setup: slices.Clone(p.Setup),
	}
	for _, step := range kept {
		if step.Action == "invariant" {
			o.Invariants = append(o.Invariants, step.Rest(0))
		} else {
			o.Start.Setup = append(o.Start.Setup, step.Call())
		}
	}
	steps, err := findInputs(ctx, &o, p.Commands)
	if err != nil {
		return err
	}
	return rewriteCommands(p.File, append(kept, steps...), dropped)
}

// sortSteps returns the steps of a script that are no inputs: those at its very start, which still hold for other
// inputs, and the later ones, whose times would mean nothing.
func sortSteps(steps []script.Step) (kept, dropped []script.Step) {
	begun := false
	for _, step := range steps {
		_, isDevice := devices.Actions[step.Action]
		check, checks, _ := expect.CheckOf(step) // the playtest has been validated
		waits := checks && check.Budget > 0
		begun = begun || step.At > 0 || waits
		switch {
		case isDevice || waits || step.Action == "action" || step.Action == "quit":
		case begun:
			dropped = append(dropped, step)
		default:
			kept = append(kept, step)
		}
	}
	return kept, dropped
}

// findInputs returns confirmed steps that reach the goal. It starts from wherever the old ones now lead.
func findInputs(ctx context.Context, o *Options, old string) ([]script.Step, error) {
	r, err := setUp(ctx, o, "")
	if err != nil {
		return nil, err
	}
	defer r.close()
	config := o.config()
	config.Lawful = true
	if strings.TrimSpace(old) != "" {
		config.Corpus = []string{old}
	}
	s, err := r.search(ctx, config)
	if err != nil {
		return nil, err
	}
	s.Findings = nil // they are for a search that was asked for them
	results := r.prove(ctx, s)
	if len(results) == 0 {
		return nil, fault.New("goal-not-reached", "a search of %d ticks did not reach %s", s.Progress().Ticks, o.Goal).
			Fix("see with ogkernel explore where it stops, or give it more --search-time")
	}
	return results[0].file.Steps, nil
}

// rewriteCommands changes only the key commands of a file. Steps that are dropped stay in a comment above it.
func rewriteCommands(path string, steps, dropped []script.Step) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := tomlfile.Parse(path, data)
	if err != nil {
		return err
	}
	text, newline := string(data), "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	var comment string
	if dropped != nil {
		comment = "# These steps were timed for other inputs:\n"
	}
	for _, step := range dropped {
		comment += fmt.Sprintf("#   %s\n", strings.Join(strings.Fields(step.String()), " "))
	}
	value := playfile.Commands(steps)
	native := strings.NewReplacer("\n", newline).Replace
	if place, has := file.Place("commands"); has {
		line := strings.LastIndexByte(text[:place.Start], '\n') + 1
		line = max(line, len(text)-len(strings.TrimPrefix(text, "\ufeff")))
		text = text[:line] + native(comment) + text[line:place.Start] + native(value) + text[place.End:]
	} else {
		goal, _ := file.Place("goal")
		rest, _, _ := strings.Cut(text[goal.End:], newline)
		end := goal.End + len(rest)
		text = text[:end] + native("\ncommands = "+value) + text[end:]
	}
	return atomicfile.WriteFile(path, []byte(text), 0o666)
}
