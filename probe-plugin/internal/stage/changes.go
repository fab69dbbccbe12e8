package stage

import (
	"context"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/scenedoc"
)

// Changes lists what tools have set during play, and nobody has yet kept or dropped. They outlast the play.
func (s *Stage) Changes(ctx context.Context) ([]answers.Change, error) {
	changes := append([]answers.Change{}, s.state.Leftover...)
	if s.state.On {
		return changes, nil
	}
	tunings, err := inspect.CallTunings.Call(ctx, s.kernel, struct{}{})
	for _, t := range tunings {
		if !slices.ContainsFunc(s.state.Settled, func(settled inspect.Tuning) bool { return same(settled, t) }) {
			changes = addTuning(changes, t)
		}
	}
	return changes, err
}

// carryOver keeps the changes of a play that is about to end.
func (s *Stage) carryOver(ctx context.Context) error {
	changes, err := s.Changes(ctx)
	if err == nil {
		s.state.Leftover = changes
	}
	return err
}

func same(a, b inspect.Tuning) bool {
	return a.ID == b.ID && a.Path == b.Path && a.Tick == b.Tick && string(a.Value) == string(b.Value)
}

// addTuning adds a tuning to a list of changes, in which the parts of one vector are one change.
func addTuning(changes []answers.Change, t inspect.Tuning) []answers.Change {
	field := t.Path
	if dot := len(field) - 2; dot > 0 && field[dot] == '.' && strings.ContainsAny(field[dot+1:], "xyzwrgba") {
		field = field[:dot]
	}
	next := answers.Change{Name: strings.Trim(t.ID+"."+field, "."), File: t.File, Prefab: t.Copy}
	if t.File == "" {
		next.Unkeepable = "no scene file made it"
	}
	if i := slices.IndexFunc(changes, func(c answers.Change) bool { return c.Name == next.Name }); i >= 0 {
		next.Parts = slices.DeleteFunc(slices.Clone(changes[i].Parts), func(old inspect.Tuning) bool {
			return old.Path == t.Path
		})
		changes = slices.Delete(changes, i, i+1)
	}
	next.Parts = append(next.Parts, t)
	return append(changes, next)
}

// Settle keeps a change, by making it an edit of its file, or drops it from the list.
func (s *Stage) Settle(ctx context.Context, name string, keep bool) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	changes, err := s.Changes(ctx)
	if err != nil {
		return err
	}
	named := func(c answers.Change) bool { return c.Name == name }
	i := slices.IndexFunc(changes, named)
	if i < 0 {
		return fault.New("scene-no-change", "no change is called %q", name).Fix("take a name from scene.changes")
	}
	if keep {
		if err := s.keep(ctx, changes[i]); err != nil {
			return err
		}
	}
	s.state.Leftover = slices.DeleteFunc(s.state.Leftover, named)
	s.state.Settled = append(s.state.Settled, changes[i].Parts...)
	return nil
}

func (s *Stage) keep(ctx context.Context, c answers.Change) error {
	if c.Unkeepable != "" {
		return fault.New("scene-unkeepable", "%s cannot be kept: %s", c.Name, c.Unkeepable)
	}
	doc, err := s.workspace.Scene(c.File, s.types)
	if err != nil {
		return err
	}
	edits := make([]scenedoc.Edit, len(c.Parts))
	for i, part := range c.Parts {
		edits[i] = scenedoc.Edit{Op: "set", ID: part.Key, Path: part.Path, Value: part.Value}
		if part.Path == "" {
			edits[i].Op = "remove"
		}
	}
	_, err = s.change(ctx, c.File, doc, "Keep "+c.Name, edits)
	return err
}
