// Package stage has a run show the scene that is being edited, and play it.
//
// The document is the truth, and the world only follows it: after each edit the game starts again from tick 0 with
// the new texts. So what an editor shows is what loading the saved file gives.
package stage

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/scenedoc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
)

// maxEdits is the most edits in one step.
const maxEdits = 100_000

const codeNoScene = "scene-none"

// Stage is a workspace, and the world that follows it. Its methods are for a session's turns.
type Stage struct {
	game   *observe.Game
	kernel *plugins.Kernel
	clock  *session.Clock
	state  *session.Editing

	workspace *scenedoc.Workspace // nil until it is first needed
	backup    backupFile
	types     scenedoc.Types
	typesOf   int // the count of reloads when they were read
	notes     []*fault.Error

	shown    version
	revision int
	problems []*fault.Error // why the world does not show the scene
	failure  *fault.Error   // why it does without the game's own start
}

// A version is all that the world of a scene depends on.
type version struct{ texts, reloads, assets int }

// New returns the stage of a session.
func New(s *session.Session) *Stage {
	return &Stage{game: s.Game, kernel: s.Game.Kernel, clock: s.Clock, state: s.Editing, typesOf: -1}
}

func (s *Stage) version() version {
	news := s.game.News.Latest()
	return version{s.workspace.Revision, news.Reloads, news.AssetChanges}
}

// prepare brings the workspace up to date with the disk and the game's code, and the world with the workspace.
func (s *Stage) prepare(ctx context.Context) error {
	if s.workspace == nil {
		s.workspace = scenedoc.NewWorkspace(s.kernel.Settings.Assets)
		s.backup = claimBackup(s.kernel.Settings.Dir)
		open, err := s.workspace.Recover(s.backup.path)
		s.state.Scene, s.notes = cmp.Or(s.state.Scene, open), fault.List(err)
	}
	if len(s.workspace.Sync()) > 0 {
		s.backUp()
	}
	if reloads := s.version().reloads; reloads != s.typesOf {
		schema, err := inspect.CallSchema.Call(ctx, s.kernel, struct{}{})
		if err == nil {
			s.types, err = scenedoc.NewTypes(schema)
		}
		if err != nil {
			return err
		}
		s.typesOf = reloads
	}
	if status := s.clock.Status; status.Tick > 0 || !status.Paused {
		s.state.On = false // a client has moved time
	}
	if s.state.On && s.shown != s.version() {
		return s.show(ctx)
	}
	return nil
}

func (s *Stage) backUp() {
	s.notes = nil
	if err := s.workspace.BackUp(s.backup.path, s.state.Scene); err != nil {
		s.notes = fault.List(fault.New("scene-backup", "a crash would lose the unsaved work: %w", err))
	}
}

// restart makes a new world at tick 0, paused. If a scene is refused, nothing has changed.
func (s *Stage) restart(ctx context.Context, r inspect.Restart) error {
	if s.clock.Status.InRoom || s.kernel.Settings.Replay {
		return fault.New(plugins.CodeRefused, "a room or a replay cannot start again").Fix("run ogkernel --edit")
	}
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	answer, err := s.kernel.Edit(ctx, inspect.EditRestart, data)
	if err != nil {
		return err
	}
	var restarted inspect.Restarted
	err = json.Unmarshal(answer, &restarted)
	s.failure, s.problems, s.state.Settled = restarted.Failure, nil, nil
	s.revision++
	return errors.Join(err, s.clock.Restarted(ctx))
}

// start restarts with the open scene, as some texts have it.
func (s *Stage) start(ctx context.Context, texts map[string]string) error {
	drafts := inspect.Drafts{Scene: s.state.Scene, Texts: texts}
	return s.restart(ctx, inspect.Restart{Drafts: drafts, Setup: s.state.Setup})
}

// show has the world follow the workspace. A scene's errors are no error here: they are part of its status.
func (s *Stage) show(ctx context.Context) error {
	_, err := s.read()
	if err == nil {
		err = s.start(ctx, s.workspace.Texts())
	}
	if code := fault.Code(err); err != nil && (code == "" || code == plugins.CodeRefused) {
		return err
	}
	s.problems, s.shown = fault.List(err), s.version()
	s.revision++
	return nil
}

func (s *Stage) read() (*scenedoc.Scene, error) {
	if s.state.Scene == "" {
		return nil, fault.New(codeNoScene, "no scene is open").Fix("open or create one")
	}
	return s.workspace.Scene(s.state.Scene, s.types)
}

// chooseScene sees that a scene is open: the current one, unless another has been chosen.
func (s *Stage) chooseScene(ctx context.Context) error {
	if s.state.Scene != "" {
		return nil
	}
	current, err := inspect.CallGet.Call(ctx, s.kernel, inspect.Path{Path: "og.Scene.path"})
	if err != nil {
		return err
	}
	return json.Unmarshal(current, &s.state.Scene)
}

// scene returns the open scene.
func (s *Stage) scene(ctx context.Context) (*scenedoc.Scene, error) {
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	if err := s.chooseScene(ctx); err != nil {
		return nil, err
	}
	return s.read()
}

// Open ends play, and edits a scene: a new one, or with no path the one that was open or else is current.
func (s *Stage) Open(ctx context.Context, path string, create bool) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	if s.clock.Status.InRoom || s.kernel.Settings.Replay {
		return fault.New(plugins.CodeRefused, "a room or a replay cannot be edited").Fix("run ogkernel --edit")
	}
	if path != "" {
		if err := s.find(asset.Clean(path), create); err != nil {
			return err
		}
		s.state.Scene = asset.Clean(path)
	}
	if err := s.chooseScene(ctx); err != nil {
		return err
	}
	if err := s.carryOver(ctx); err != nil {
		return err
	}
	s.state.On = true
	s.backUp()
	if err := s.show(ctx); err != nil || s.problems == nil {
		return err
	}
	problems := s.problems
	err := s.restart(ctx, inspect.Restart{}) // so that play ends even so
	s.problems = problems
	return err
}

// find makes a scene part of the workspace. One that is not TOML can still be opened, to see why.
func (s *Stage) find(path string, create bool) error {
	if create {
		return s.workspace.Create(path)
	}
	if _, err := s.workspace.Scene(path, s.types); fault.Code(err) != "toml-syntax" {
		return err
	}
	return nil
}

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
		err := s.start(ctx, texts)
		shown = err == nil
		if len(fault.List(err)) < len(s.problems) { // it mends one error of several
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

// Status is where the editing stands.
type Status struct {
	Scene     string              `json:"scene" doc:"The one that is open, if any."`
	Editing   bool                `json:"editing" doc:"The world shows it, and is not being played."`
	Revision  int                 `json:"revision" doc:"It grows whenever the scene or its world changes."`
	Unsaved   []string            `json:"unsaved"`
	Undo      string              `json:"undo" doc:"The label of the step that it would take back."`
	Redo      string              `json:"redo"`
	Conflicts []scenedoc.Conflict `json:"conflicts"`
	Errors    []*fault.Error      `json:"errors" doc:"Why the scene cannot be loaded."`
	Warnings  []*fault.Error      `json:"warnings"`
}

// Status says where the editing stands.
func (s *Stage) Status(ctx context.Context) (Status, error) {
	if err := s.prepare(ctx); err != nil {
		return Status{}, err
	}
	status := Status{
		Scene: s.state.Scene, Editing: s.state.On, Revision: s.revision + s.workspace.Revision,
		Unsaved: s.workspace.Unsaved(), Conflicts: s.workspace.Conflicts(),
		Errors: append([]*fault.Error{}, s.problems...), Warnings: append([]*fault.Error{}, s.notes...),
	}
	status.Undo, status.Redo = s.workspace.Next()
	if s.failure != nil && s.state.On {
		warning := *s.failure
		warning.Message = "The scene is shown without the game's start-up code, which failed: " + warning.Message
		status.Warnings = slices.Insert(status.Warnings, 0, &warning)
	}
	return status, nil
}

// Text returns the open scene's text.
func (s *Stage) Text(ctx context.Context) (string, error) {
	_, err := s.scene(ctx)
	if text, read := s.workspace.Texts()[s.state.Scene]; read {
		return text, nil
	}
	return "", err
}
