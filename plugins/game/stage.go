package game

import (
	"encoding/json"
	"errors"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/blame"
	"github.com/ogkernel/ogkernel/plugins/game/internal/inspector"
)

// editScenesSaved brings what a tool has saved into the run, at the end of its journal. Its data is the texts, by path.
const editScenesSaved = "og.ScenesSaved"

// declareStage declares the calls and edits through which an editor shows a scene.
func declareStage(g *Game, stage inspector.Stage) {
	drafts := g.scenes.Drafts
	serveCall(g, inspect.CallSurvey, func(*Tick, struct{}) (inspect.Survey, error) { return stage.Survey(), nil })
	serveCall(g, inspect.CallTunings, func(*Tick, struct{}) ([]inspect.Tuning, error) {
		return g.scenes.tunings.List(), nil
	})
	serveCall(g, inspect.CallCheckDrafts, func(_ *Tick, d inspect.Drafts) (struct{}, error) {
		return struct{}{}, drafts.Check(d.Scene, d.Texts)
	})
	serveCall(g, inspect.CallSaving, func(_ *Tick, d inspect.Drafts) (struct{}, error) {
		drafts.Saving(d.Texts)
		return struct{}{}, nil
	})

	carefulEdit(g, editScenesSaved, Shared, drafts.Set)
	carefulEdit(g, inspect.EditLook, Shared, func(look inspect.Look) error {
		g.screen.resize(look.Width, look.Height, 1)
		stage.Look(look)
		return nil
	})
	Edit(g, inspect.EditIsolate, Shared, func(_ *Tick, what inspect.Isolate) (struct{}, error) {
		g.scenes.fresh = true // so that a flipbook, say, chooses its picture
		return struct{}{}, stage.Isolate(what)
	})
}

// isolate applies [inspect.EditIsolate]. A system that runs at load may miss the rest of the world, and is forgiven.
func (e engine) isolate(data []byte) (contract.Applied, error) {
	applied, err := e.edits.Apply(inspect.EditIsolate, data)
	if fault.Code(err) != plugins.CodeGameFailed {
		return applied, err
	}
	e.schedule.Reset()
	return applied, e.catchUp()
}

// restart applies [inspect.EditRestart].
func (e engine) restart(data []byte) (applied contract.Applied, err error) {
	var r inspect.Restart
	if err := decodeParams(inspect.EditRestart, data, &r); err != nil {
		return applied, err
	}
	if r.Boot == nil {
		r.Boot, err = e.booter.gather(e.host.Settings)
	}
	if err == nil {
		err = e.scenes.Drafts.Adopt(r.Scene, r.Texts)
	}
	if err != nil {
		return applied, err
	}
	var answer inspect.Restarted
	if failure := e.startWith(r); failure != nil {
		all := fault.List(failure)
		answer.Failure = all[len(all)-1]
		err = e.startBare(r)
	}
	if err != nil {
		return applied, errors.Join(fault.New(plugins.CodeGameFailed, "the game cannot start again"), err)
	}
	result, err := json.Marshal(answer)
	return contract.Applied{Result: result, Shared: true, Barrier: true}, errors.Join(err, e.world.Tidy())
}

// startWith makes a new world as the run's start did, and then enters the scene.
func (e engine) startWith(r inspect.Restart) (err error) {
	defer e.schedule.Reset()
	defer blame.Recover(&err)
	e.warnings.forget()
	if err := e.booter.boot(e.Game, r.Boot); err != nil {
		return err
	}
	for _, edit := range r.Setup {
		if _, err := e.edits.Apply(edit.Name, edit.Data); fault.Code(err) == plugins.CodeGameFailed {
			return err
		}
	}
	if r.Scene == "" || e.scenes.Current() == asset.IDOf(r.Scene) {
		return nil
	}
	return e.run.between(Shared, new(world.Scope), func() error { return e.scenes.enter(r.Scene) })
}

// startBare makes a world of the scene alone, without the game's start functions and scene hooks. They may need what
// a prefab, or a level that is half built, does not have.
func (e engine) startBare(r inspect.Restart) error {
	starts, hooks := e.booter.starts, e.scenes.hooks
	defer func() { e.booter.starts, e.scenes.hooks = starts, hooks }()
	e.booter.starts, e.scenes.hooks = nil, nil
	settings := e.host.Settings
	settings.Scene = r.Scene
	boot, err := e.booter.gather(settings)
	if err != nil {
		return err
	}
	return e.startWith(inspect.Restart{Boot: boot})
}

// keepSaved takes the paths of changed files, and returns those that are news. What a tool saved is not: the world has
// it already, and so it need not cut the run off from its past.
func (g *Game) keepSaved(paths []string) (news []string, err error) {
	saved, news := g.scenes.Drafts.Sift(paths)
	if len(saved) == 0 {
		return news, nil
	}
	data, _ := json.Marshal(saved) // texts by path
	err = g.host.Post(editScenesSaved, data)
	if err == nil && len(news) == 0 {
		err = fault.New(contract.CodeUnchanged, "the game has these files' contents already")
	}
	return news, err
}
