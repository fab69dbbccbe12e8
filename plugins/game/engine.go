package game

import (
	"cmp"
	"encoding/json"
	"errors"
	"runtime"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/blame"
	"github.com/ogkernel/ogkernel/plugins/game/internal/host"
)

// engine is the side of a game that its host drives.
type engine struct{ *Game }

func (e engine) World() world.Driver { return e.world }

func (e engine) Start(h host.Host) error {
	e.host = h
	e.assets.Trace(h.Spans)
	return errors.Join(e.problems...)
}

func (e engine) Attach(memory []byte, out contract.Output) (attached contract.Attached, err error) {
	e.out = out
	e.world.SetLanes(cmp.Or(e.host.Settings.Lanes, runtime.GOMAXPROCS(0)))
	if err := e.world.Attach(memory); err != nil {
		return attached, err
	}
	attached.Boot, err = e.booter.gather(e.host.Settings)
	if err != nil {
		return attached, err
	}
	for _, s := range e.schedule.Systems {
		attached.Systems = append(attached.Systems, s.Name)
	}
	e.memory = memory
	return attached, nil
}

func (e engine) Step(step plugins.Step) (err error) {
	defer e.run.blame(&err)
	if err := e.catchUp(); err != nil {
		return err
	}
	e.watcher.Note("a restore", e.world.Tick())
	if err := e.run.step(step); err != nil {
		return err
	}
	e.watcher.Note("the engine", e.world.Tick())
	return e.world.Tidy()
}

func (e engine) Apply(name string, data []byte) (applied contract.Applied, err error) {
	defer blame.Recover(&err)
	e.run.again = false
	switch name {
	case contract.EditBoot:
		return contract.Applied{Shared: true}, e.booter.boot(e.Game, data)
	case contract.EditWait:
		return applied, e.wait(len(data) > 0)
	case online.EditMigrate:
		applied.Result, err = e.migrateShared(data)
		return applied, err
	case contract.EditRepublished:
		var paths []string
		err := decodeParams(name, data, &paths)
		e.assets.Invalidate(paths...)
		return applied, err
	case inspect.EditRestart:
		return e.restart(data)
	case contract.EditAdopt:
		report, err := e.adopt()
		if err == nil {
			applied.Result, err = json.Marshal(report)
		}
		applied.Barrier = true
		return applied, err
	}
	if err := e.catchUp(); err != nil {
		return applied, err
	}
	if name == inspect.EditIsolate {
		return e.isolate(data)
	}
	e.watcher.Note("a restore", e.world.Tick())
	defer e.watcher.Note(name, e.world.Tick())
	return e.edits.Apply(name, data)
}

// wait runs the local phases alone. Those of a game that is not online may write shared state, so they stand still.
func (e engine) wait(again bool) (err error) {
	if !e.online {
		return fault.New(plugins.CodeRefused, "the game is not online")
	}
	defer func() {
		if err != nil && fault.Code(err) != plugins.CodeGameFailed { // it is no refusal: the world may be torn
			err = errors.Join(fault.New(plugins.CodeGameFailed, "a frame of waiting failed"), err)
		}
	}()
	defer e.run.blame(&err)
	if err := e.catchUp(); err != nil {
		return err
	}
	if err := e.run.wait(again); err != nil {
		return err
	}
	return e.world.Tidy()
}

// migrateShared brings a shared snapshot that other code made to this game's types.
func (e engine) migrateShared(snapshot []byte) ([]byte, error) {
	migrated, report, err := e.world.MigrateShared(snapshot)
	for _, warning := range report.Warnings {
		e.host.Log.Warn(warning)
	}
	return migrated, err
}

// catchUp takes in whatever the kernel restored, which may date from before a reload.
func (e engine) catchUp() error {
	if e.world.Sync() {
		return nil
	}
	_, err := e.migrate()
	return err
}

// adopt takes over the world that other code left in memory.
func (e engine) adopt() (world.Migration, error) {
	if e.world.Sync() {
		e.scenes.Remember()
		return world.Migration{Migrated: []string{}, Dropped: []string{}, Warnings: []string{}}, nil
	}
	report, err := e.migrate()
	if err != nil {
		return report, err
	}
	return report, e.run.between(Shared, new(world.Scope), func() error {
		e.scenes.reloader.ApplyBacklog()
		return nil
	})
}

// migrate brings a world that other code made to this game's types.
func (e engine) migrate() (world.Migration, error) {
	report, err := e.world.Load(e.world.Snapshot(nil))
	if err == nil {
		e.scenes.Remember()
	}
	return report, err
}

// Stop reports each system's mean time for the run's summary.
func (e engine) Stop() plugins.Report {
	type timing struct {
		Name    string  `json:"name"`
		Ms      float64 `json:"ms"`
		TotalMs float64 `json:"totalMs"`
	}
	var summary struct {
		Systems []timing `json:"systems"`
	}
	for _, s := range e.schedule.Systems {
		total := milliseconds(s.Total)
		summary.Systems = append(summary.Systems, timing{s.Name, total / float64(max(e.run.ticks, 1)), total})
	}
	e.saver.finish()
	e.writes.Flush(true)
	return plugins.Report{Summary: summary, Failed: e.writes.Failed()}
}
