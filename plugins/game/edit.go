package game

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

type edit struct {
	side    world.Partition
	apply   func(t *Tick, data []byte) ([]byte, error)
	careful bool // it checks before it writes, so needs no snapshot to fall back on
}

// Edit handles a named change that another plugin, or [Tick.Ask], sends through the journal. It is applied
// between ticks, with its data and its answer in JSON. If apply returns an error, whatever it changed is
// undone. A Local edit may not write shared state, and its events and effects are local.
func Edit[Data, Answer any](g *Game, name string, side world.Partition, apply func(t *Tick, data Data) (Answer, error)) {
	g.addEdit(name, &edit{side: side, apply: func(t *Tick, raw []byte) ([]byte, error) {
		var data Data
		if err := decodeParams(name, raw, &data); err != nil {
			return nil, err
		}
		answer, err := apply(t, data)
		if err != nil {
			return nil, err
		}
		return json.Marshal(answer)
	}})
}

func (g *Game) addEdit(name string, e *edit) {
	g.declaring("edit " + name)
	if g.edits[name] != nil {
		g.duplicate("edit", name)
	}
	g.edits[name] = e
}

func decodeParams(name string, data []byte, into any) error {
	if len(data) == 0 {
		return nil
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fault.New(plugins.CodeInvalidParams, "%s: %w", name, err)
	}
	return nil
}

// Barrier says that the running edit depends on more than its data, such as a file, so that the journal
// must keep a snapshot of its outcome and nothing may re-simulate across it.
func (t *Tick) Barrier() { t.game.run.barrier = true }

func (g *Game) declareEdits() {
	Edit(g, plugins.EditAssets, Shared, g.reloadAssets)
	Edit(g, inspect.EditCommand, Shared, g.runCommand)
	Serve(g, plugins.MethodIdentity, "What two runs must share to stay in step.", g.identity)
}

func (e engine) Apply(name string, data []byte) (applied plugins.Applied, err error) {
	defer blame(&err)
	e.run.again, e.run.barrier = false, false
	switch name {
	case plugins.EditBoot:
		return plugins.Applied{Shared: true}, e.boot(data)
	case contract.EditRepublished:
		var paths []string
		err := decodeParams(name, data, &paths)
		e.assets.Invalidate(paths...)
		return applied, err
	case plugins.EditAdopt:
		report, err := e.adopt()
		if err == nil {
			applied.Result, err = json.Marshal(report)
		}
		applied.Barrier = true
		return applied, err
	}
	handler := e.edits[name]
	if handler == nil {
		return applied, fault.New("edit-unknown", "the game has no edit %q", name).
			Fix("%s", fault.Suggest(name, slices.Sorted(maps.Keys(e.edits))))
	}
	if err := e.catchUp(); err != nil {
		return applied, err
	}
	e.watcher.Note("a restore", e.world.Tick())
	defer e.watcher.Note(name, e.world.Tick())
	return e.applyEdit(name, handler, data)
}

func (g *Game) applyEdit(name string, handler *edit, data []byte) (applied plugins.Applied, err error) {
	if !handler.careful {
		g.run.undo = g.world.Snapshot(g.run.undo[:0])
	}
	scope := &g.run.editScope
	if scope.Rule = world.AnyPartition; handler.side == Local {
		scope.Rule = world.WriteLocal
	}
	returned := false
	err = func() (err error) {
		defer blame(&err)
		err = g.between(handler.side, scope, func(t *Tick) (err error) {
			applied.Result, err = handler.apply(t, data)
			return err
		})
		returned = true
		return err
	}()
	switch {
	case !returned:
		return applied, errors.Join(fault.New(plugins.CodeGameFailed, "edit %s failed at tick %d", name, g.run.began), err)
	case err != nil && !handler.careful:
		return plugins.Applied{}, errors.Join(err, g.world.Restore(g.run.undo))
	case err != nil:
		return plugins.Applied{}, err
	}
	applied.Shared, applied.Barrier = scope.WroteShared, g.run.barrier
	return applied, g.world.Tidy()
}

// between runs game code between two ticks.
func (g *Game) between(side world.Partition, scope *world.Scope, work func(t *Tick) error) error {
	t, w := &g.tick, g.world
	t.phase, t.side = PhaseEdit, side
	g.run.began = w.Tick()
	g.run.spans = g.host.Spans.Numbered(g.run.began)
	g.run.turns++
	g.readClock()
	w.SetMoment(g.run.began, 0)
	w.Enter(scope)
	g.scenes.fresh = false
	err := work(t)
	if err == nil {
		g.scenes.switchIfAsked()
	}
	g.scenes.next = ""
	w.Leave()
	if err == nil {
		g.runAtLoad()
	}
	return err
}
