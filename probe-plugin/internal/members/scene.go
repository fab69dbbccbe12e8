package members

import (
	"context"
	"image"
	"sync"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/scenedoc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/stage"
)

// sceneMembers edit scenes as documents.
type sceneMembers struct {
	stage *stage.Stage
	away  *sync.RWMutex
}

func (m sceneMembers) table() table {
	undo, redo := m.throughHistory((*scenedoc.Workspace).Undo), m.throughHistory((*scenedoc.Workspace).Redo)
	return table{
		"scene.open":    define(refuses, "End play, and edit a scene: by default the open or current one.", m.open),
		"scene.status":  define(refuses, "What is open, unsaved, wrong or in conflict.", without(m.stage.Status)),
		"scene.tree":    define(refuses, "The open scene's entities.", without(m.stage.Tree)),
		"scene.get":     define(refuses, `Every value of some of its entities; "" is its resources.`, m.get),
		"scene.text":    define(refuses, "Its TOML, as saving would write it.", without(m.stage.Text)),
		"scene.edit":    define(refuses, "Make some edits as one step, all or none; answers their ids.", m.edit),
		"scene.undo":    define(refuses, "Take back the last step, and answer its label.", undo),
		"scene.redo":    define(refuses, "Make the last step that was undone again.", redo),
		"scene.save":    define(refuses, "Write the unsaved scenes and prefabs, and list them.", without(m.stage.Save)),
		"scene.discard": define(refuses, "Return every file to its text on disk; this can be undone.", m.discard),
		"scene.resolve": define(refuses, "Merge a file that is in conflict, taking one side.", m.resolve),

		"scene.play":    define(refuses, "Play the open scene from tick 0, saved or not.", m.play),
		"scene.changes": define(refuses, "The values that were set during play.", without(m.stage.Changes)),
		"scene.keep":    define(refuses, "Make such a change an edit of its file.", m.settle(true)),
		"scene.drop":    define(refuses, "Take such a change off the list.", m.settle(false)),

		"scene.view":      define(refuses, "A PNG of the open scene from any camera.", m.view),
		"scene.pick":      define(refuses, "The entity at a point of such a view.", m.pick),
		"scene.within":    define(refuses, "The entities inside a box of such a view.", m.within),
		"scene.assets":    define(refuses, "The files of the assets folder.", without(m.stage.Assets)),
		"scene.thumbnail": define(refuses, "A small PNG of a picture, model, map or scene.", m.thumbnail),
	}
}

// without makes a member's function of one that takes no params.
func without[R any](run func(context.Context) (R, error)) func(context.Context, none) (R, error) {
	return func(ctx context.Context, _ none) (R, error) { return run(ctx) }
}

type openParams struct {
	Path   string `json:"path,omitempty" doc:"In the assets folder."`
	Create bool   `json:"create,omitempty"`
}

func (m sceneMembers) open(ctx context.Context, p openParams) (stage.Status, error) {
	if err := m.stage.Open(ctx, p.Path, p.Create); err != nil {
		return stage.Status{}, err
	}
	return m.stage.Status(ctx)
}

type getParams struct {
	IDs []string `json:"ids"`
}

func (m sceneMembers) get(ctx context.Context, p getParams) ([]scenedoc.Detail, error) {
	return m.stage.Details(ctx, p.IDs)
}

type editParams struct {
	Edits []scenedoc.Edit `json:"edits"`
	Label string          `json:"label,omitempty" doc:"What undo calls the step."`
}

func (m sceneMembers) edit(ctx context.Context, p editParams) ([]string, error) {
	return m.stage.Edit(ctx, p.Label, p.Edits)
}

// throughHistory makes a member's function of Undo or Redo.
func (m sceneMembers) throughHistory(
	move func(*scenedoc.Workspace) (string, error),
) func(context.Context, none) (string, error) {
	return func(ctx context.Context, _ none) (label string, err error) {
		err = m.stage.Revise(ctx, func(w *scenedoc.Workspace) (err error) {
			label, err = move(w)
			return err
		})
		return label, err
	}
}

func (m sceneMembers) discard(ctx context.Context, _ none) (bool, error) {
	return true, m.stage.Revise(ctx, func(w *scenedoc.Workspace) error {
		w.Discard()
		return nil
	})
}

type resolveParams struct {
	Path string `json:"path"`
	Keep string `json:"keep" doc:"mine or theirs."`
}

func (m sceneMembers) resolve(ctx context.Context, p resolveParams) (bool, error) {
	if p.Keep != "mine" && p.Keep != "theirs" {
		return false, rpc.InvalidParams("keep is %q; use mine or theirs", p.Keep)
	}
	return true, m.stage.Revise(ctx, func(w *scenedoc.Workspace) error { return w.Resolve(p.Path, p.Keep == "mine") })
}

type playParams struct {
	At     []float32 `json:"at,omitempty" doc:"Where the hero starts: x, y and perhaps z."`
	Hero   string    `json:"hero,omitempty" doc:"By default, the entity that the camera follows, or player."`
	Paused bool      `json:"paused,omitempty"`
}

func (m sceneMembers) play(ctx context.Context, p playParams) (bool, error) {
	if len(p.At) == 1 || len(p.At) > 3 {
		return false, rpc.InvalidParams("at has %d numbers; give 2 or 3", len(p.At))
	}
	return true, m.stage.Play(ctx, p.Hero, p.At, p.Paused)
}

type settleParams struct {
	Name string `json:"name"`
}

func (m sceneMembers) settle(keep bool) func(context.Context, settleParams) (bool, error) {
	return func(ctx context.Context, p settleParams) (bool, error) {
		return true, m.stage.Settle(ctx, p.Name, keep)
	}
}

// aside keeps other calls from the world while it is readied for a picture.
func (m sceneMembers) aside() (comeBack func()) {
	m.away.Lock()
	return m.away.Unlock
}

type viewParams struct {
	Shot    stage.Shot      `json:"shot"`
	Preview []stage.Preview `json:"preview,omitempty"`
	Outline []string        `json:"outline,omitempty"`
}

func (m sceneMembers) view(ctx context.Context, p viewParams) (stage.Picture, error) {
	defer m.aside()()
	return m.stage.View(ctx, p.Shot, p.Preview, p.Outline)
}

type scenePickParams struct {
	Shot stage.Shot `json:"shot"`
	X    float32    `json:"x"`
	Y    float32    `json:"y"`
}

func (m sceneMembers) pick(ctx context.Context, p scenePickParams) (*render.PickResult, error) {
	defer m.aside()()
	return m.stage.Pick(ctx, p.Shot, p.X, p.Y)
}

type withinParams struct {
	Shot stage.Shot `json:"shot"`
	Box  [4]int     `json:"box" doc:"The x and y of two opposite corners."`
}

func (m sceneMembers) within(ctx context.Context, p withinParams) ([]string, error) {
	defer m.aside()()
	return m.stage.Within(ctx, p.Shot, image.Rect(p.Box[0], p.Box[1], p.Box[2], p.Box[3]))
}

func (m sceneMembers) thumbnail(ctx context.Context, p inspect.Path) (stage.Thumbnail, error) {
	defer m.aside()()
	return m.stage.Thumbnail(ctx, p.Path)
}
