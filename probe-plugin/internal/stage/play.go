package stage

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/scenedoc"
)

// Play starts the open scene from tick 0, saved or not, or the game if it has no scene. With a position, the hero
// starts there.
func (s *Stage) Play(ctx context.Context, hero string, at []float32, paused bool) error {
	doc, err := s.scene(ctx)
	if fault.Code(err) == codeNoScene && len(at) == 0 {
		err = nil
	}
	if err != nil {
		return err
	}
	if len(at) > 0 && hero == "" {
		hero, err = s.heroOf(ctx, doc)
	}
	if err == nil {
		err = s.carryOver(ctx)
	}
	if err == nil {
		err = s.start(ctx, s.workspace.Texts())
	}
	if err != nil {
		return err
	}
	if s.failure != nil {
		failure := *s.failure
		failure.Code = "scene-unplayable"
		s.state.On = true
		return &failure
	}
	if len(at) > 0 {
		if err := s.apply(ctx, inspect.EditTeleport, inspect.Teleport{ID: hero, Position: at}); err != nil {
			return err
		}
	}
	return s.beginPlay(ctx, paused)
}

// beginPlay takes what has been set so far for part of the start, and not for a change made in play.
func (s *Stage) beginPlay(ctx context.Context, paused bool) (err error) {
	s.state.On = false
	s.state.Settled, err = inspect.CallTunings.Call(ctx, s.kernel, struct{}{})
	if err != nil {
		return err
	}
	return s.clock.Pause(ctx, paused)
}

// heroOf returns the entity that the camera follows, or else the one that is called player or hero, or else the first
// character.
func (s *Stage) heroOf(ctx context.Context, doc *scenedoc.Scene) (string, error) {
	nodes := doc.Outline()
	for _, node := range nodes {
		rig := slices.IndexFunc(node.Components, followsATarget)
		if rig < 0 {
			continue
		}
		detail, _ := doc.Detail(node.ID) // it was just listed
		follow, _ := detail.Components[node.Components[rig]].(map[string]any)
		if target, _ := follow["target"].(string); target != "" {
			return target, nil
		}
	}
	for _, name := range []string{"player", "hero"} {
		if _, err := inspect.CallPosition.Call(ctx, s.kernel, inspect.Target{ID: name}); err == nil {
			return name, nil
		}
	}
	for _, node := range nodes {
		if slices.ContainsFunc(node.Components, func(c string) bool { return strings.HasPrefix(c, "og.Character") }) {
			return node.ID, nil
		}
	}
	return "", fault.New("scene-no-hero", "nothing says which entity the player is").
		Fix(`call it "player", have the camera follow it, or select it`)
}

func followsATarget(component string) bool {
	return component == "og.CameraFollow" || component == "og.OrbitCamera"
}

// Recall starts again as a recording did, for the caller to play its edits.
func (s *Stage) Recall(ctx context.Context, boot json.RawMessage) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	if err := s.carryOver(ctx); err != nil {
		return err
	}
	restart := inspect.Restart{Drafts: inspect.Drafts{Texts: s.workspace.Texts()}, Boot: boot}
	if err := s.restart(ctx, restart); err != nil {
		return err
	}
	return s.beginPlay(ctx, true)
}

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
