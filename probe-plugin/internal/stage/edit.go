package stage

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/scenedoc"
)

// maxEdits is the most edits in one step.
const maxEdits = 100_000

// editing returns the open scene, and refuses during play. A run that has not moved yet is not being played.
func (s *Stage) editing(ctx context.Context) (*scenedoc.Scene, error) {
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	if status := s.clock.Status; !s.state.On && (status.Last > 0 || !status.Paused) {
		return nil, fault.New("scene-playing", "the game is being played").Fix("stop it first, with scene.open")
	}
	if !s.state.On {
		if err := s.Open(ctx, "", false); err != nil {
			return nil, err
		}
	}
	return s.read()
}

// Edit makes one step of some edits, all or none, and returns the id that each made or changed.
func (s *Stage) Edit(ctx context.Context, label string, edits []scenedoc.Edit) (ids []string, err error) {
	if len(edits) == 0 || len(edits) > maxEdits {
		return nil, fault.New(plugins.CodeInvalidParams, "there are %d edits; give 1 to %d", len(edits), maxEdits)
	}
	scene, err := s.editing(ctx)
	if err != nil {
		return nil, err
	}
	label = cmp.Or(label, fmt.Sprintf("%s %s", edits[0].Op, cmp.Or(edits[0].Path, edits[0].ID, edits[0].Name)))
	return s.change(ctx, s.state.Scene, scene, label, edits)
}

// change applies edits to the scene at a path, if the game accepts what they make of it.
func (s *Stage) change(
	ctx context.Context, path string, scene *scenedoc.Scene, label string, edits []scenedoc.Edit,
) (ids []string, err error) {
	apply := func() error {
		for _, edit := range edits {
			id, err := scene.Apply(edit)
			if err != nil {
				return err
			}
			ids = append(ids, id)
		}
		return nil
	}
	shown := false
	accept := func(texts map[string]string) error {
		if !s.state.On || path != s.state.Scene {
			_, err := inspect.CallCheckDrafts.Call(ctx, s.kernel, inspect.Drafts{Scene: path, Texts: texts})
			return err
		}
		err := s.restarts.start(ctx, texts)
		shown = err == nil
		if len(fault.List(err)) < len(s.restarts.problems) { // it mends one error of several
			return nil
		}
		return err
	}
	before := s.version()
	if err := s.workspace.Change(label, apply, accept); err != nil {
		return nil, err
	}
	if shown {
		s.shown = before
		s.shown.texts = s.workspace.Revision
	}
	s.backUp()
	return ids, s.prepare(ctx)
}

// Revise changes the workspace otherwise than by an edit, and has the world follow.
func (s *Stage) Revise(ctx context.Context, revise func(*scenedoc.Workspace) error) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	err := revise(s.workspace)
	s.backUp()
	return errors.Join(err, s.prepare(ctx))
}

// Save writes the unsaved files, and lists them.
func (s *Stage) Save(ctx context.Context) (written []string, err error) {
	announce := func(texts map[string]string) {
		// If the game cannot hear of it, it takes the files for a person's edit, which is only a barrier.
		_, _ = inspect.CallSaving.Call(ctx, s.kernel, inspect.Drafts{Texts: texts})
	}
	err = s.Revise(ctx, func(w *scenedoc.Workspace) (err error) {
		written, err = w.Save(announce)
		return err
	})
	return written, err
}

// Text returns the open scene's text.
func (s *Stage) Text(ctx context.Context) (string, error) {
	_, err := s.scene(ctx)
	if text, read := s.workspace.Texts()[s.state.Scene]; read {
		return text, nil
	}
	return "", err
}
