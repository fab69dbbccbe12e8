// Package stage has a run show the scene that is being edited, and play it.
//
// The document is the truth, and the world only follows it: after each edit the game starts again from tick 0 with
// the new texts. So what an editor shows is what loading the saved file gives.
package stage

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/scenedoc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
)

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

	restarts restarter
	shown    version // that the world was last made from
}

// A version is all that the world of a scene depends on.
type version struct{ texts, reloads, assets int }

// New returns the stage of a session.
func New(s *session.Session) *Stage {
	return &Stage{
		game: s.Game, kernel: s.Game.Kernel, clock: s.Clock, state: s.Editing, typesOf: -1,
		restarts: restarter{kernel: s.Game.Kernel, clock: s.Clock, state: s.Editing},
	}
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
	if err := s.refreshTypes(ctx); err != nil {
		return err
	}
	if status := s.clock.Status; status.Tick > 0 || !status.Paused {
		s.state.On = false // a client has moved time
	}
	if s.state.On && s.shown != s.version() {
		return s.show(ctx)
	}
	return nil
}

// refreshTypes reads the game's types, unless its code is as it was when they were last read.
func (s *Stage) refreshTypes(ctx context.Context) error {
	reloads := s.version().reloads
	if reloads == s.typesOf {
		return nil
	}
	schema, err := inspect.CallSchema.Call(ctx, s.kernel, struct{}{})
	if err != nil {
		return err
	}
	s.types, err = scenedoc.NewTypes(schema)
	if err == nil {
		s.typesOf = reloads
	}
	return err
}

func (s *Stage) backUp() {
	s.notes = nil
	if err := s.workspace.BackUp(s.backup.path, s.state.Scene); err != nil {
		s.notes = fault.List(fault.New("scene-backup", "a crash would lose the unsaved work: %w", err))
	}
}

// show has the world follow the workspace. A scene's errors are no error here: they are part of its status.
func (s *Stage) show(ctx context.Context) error {
	_, err := s.read()
	if err == nil {
		err = s.restarts.start(ctx, s.workspace.Texts())
	}
	if code := fault.Code(err); err != nil && (code == "" || code == plugins.CodeRefused) {
		return err
	}
	s.restarts.problems = fault.List(err)
	s.restarts.revision++
	s.shown = s.version()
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
	if !s.restarts.canRestart() {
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
	if err := s.show(ctx); err != nil || s.restarts.problems == nil {
		return err
	}
	problems := s.restarts.problems
	err := s.restarts.restart(ctx, inspect.Restart{}) // so that play ends even so
	s.restarts.problems = problems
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
		Scene: s.state.Scene, Editing: s.state.On, Revision: s.restarts.revision + s.workspace.Revision,
		Unsaved: s.workspace.Unsaved(), Conflicts: s.workspace.Conflicts(),
		Errors: append([]*fault.Error{}, s.restarts.problems...), Warnings: append([]*fault.Error{}, s.notes...),
	}
	status.Undo, status.Redo = s.workspace.Next()
	if s.restarts.failure != nil && s.state.On {
		warning := *s.restarts.failure
		warning.Message = "The scene is shown without the game's start-up code, which failed: " + warning.Message
		status.Warnings = slices.Insert(status.Warnings, 0, &warning)
	}
	return status, nil
}
