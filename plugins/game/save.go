package game

import (
	"encoding/json"
	"path/filepath"
	"regexp"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/host"
	"github.com/ogkernel/ogkernel/plugins/game/internal/savefile"
)

// WorldSaved is the local event that follows [Tick.SaveWorld].
type WorldSaved struct {
	Name  Text
	Error Text // empty if it worked
}

// WorldLoaded is the local event that follows [Tick.LoadWorld].
type WorldLoaded struct {
	Name  Text
	Error Text // empty if it worked; otherwise the world is as it was
}

// pendingSave names the save to write when the tick ends.
type pendingSave struct {
	_    struct{} `og:"name=og.PendingSave"`
	Name Text
}

// The edits through which what happened on disk enters the journal.
const (
	editSaved = "og.Saved"
	editLoad  = "og.Load"
)

type saveOutcome struct {
	Name  string `json:"name"`
	Error string `json:"error,omitempty"`
}

type saves struct {
	pending world.Resource[pendingSave]
	loaded  Events[WorldLoaded]
	unsaved []*world.Type
}

func (g *Game) declareSaves() {
	g.saves = saves{pending: LocalResource[pendingSave](g), loaded: Event[WorldLoaded](g)}
	g.Unsaved(g.surface.Type(), g.window.Type(), g.input.devices.Type(), g.input.local.Type(), g.input.players.Type())
	saved := Event[WorldSaved](g)
	Edit(g, editSaved, Local, func(t *Tick, outcome saveOutcome) (struct{}, error) {
		saved.Send(t, WorldSaved{t.Text(outcome.Name), t.Text(outcome.Error)})
		return struct{}{}, nil
	})
	Edit(g, editLoad, Shared, g.loadWorld)
	g.Command("save_world:<name>", "Save the whole world when the next tick ends.", func(t *Tick, args *Args) error {
		t.SaveWorld(args.String(0))
		return nil
	})
	g.Command("load_world:<name>", "Replace the world with a saved one.", func(t *Tick, args *Args) error {
		t.LoadWorld(args.String(0))
		return nil
	})
}

// Unsaved names resources, such as settings, that [Tick.LoadWorld] leaves as they are.
func (g *Game) Unsaved(resources ...*world.Type) {
	g.saves.unsaved = append(g.saves.unsaved, resources...)
}

// SaveWorld writes the whole world to a named file when the tick ends, replacing any such file atomically.
// A name is up to 64 letters, digits, - and _. The event [WorldSaved] tells how it went.
func (t *Tick) SaveWorld(name string) { t.game.saves.pending.Get().Name = t.Text(name) }

// LoadWorld replaces the world with a saved one, straight after this tick, migrating it if the game's types
// have changed since. The tick count runs on, while game time goes back. The event [WorldLoaded] tells
// how it went. It is refused in a room.
func (t *Tick) LoadWorld(name string) {
	data, _ := json.Marshal(name)
	t.Ask(editLoad, data)
}

var saveName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// savePath returns where a save is kept: beside the platform store if one is given, else in the user's
// config folder for a live run, else among the outputs.
func (g *Game) savePath(name string) (string, error) {
	if !saveName.MatchString(name) {
		return "", fault.New("save-name", "%q cannot name a save", name).Fix("use up to 64 letters, digits, - and _")
	}
	s := g.host.Settings
	dir := filepath.Join(s.Out, "saves")
	if s.Store != "" {
		dir = s.Store + ".saves"
	} else if s.Live {
		own, err := host.UserDir(s.Game)
		if err != nil {
			return "", err
		}
		dir = filepath.Join(own, "saves")
	}
	return filepath.Join(dir, name+".ogsave"), nil
}

// writePendingSave ends a tick. When the tick has run before, the journal has the outcome already.
func (g *Game) writePendingSave() {
	t, pending := &g.tick, g.saves.pending.Read()
	if pending.Name == 0 {
		return
	}
	outcome := saveOutcome{Name: pending.Name.In(t)}
	if g.saves.pending.Get().Name = 0; t.Again() {
		return
	}
	path, err := g.savePath(outcome.Name)
	if err == nil {
		err = savefile.Write(path, g.world.Snapshot(nil))
	}
	if t.Warn(err); err != nil {
		outcome.Error = err.Error()
	}
	data, _ := json.Marshal(outcome)
	t.Ask(editSaved, data)
}

func (g *Game) loadWorld(t *Tick, name string) (struct{}, error) {
	t.Barrier()
	err := g.replaceWorld(name)
	event := WorldLoaded{Name: t.Text(name)}
	if t.Warn(err); err != nil {
		event.Error = t.Text(err.Error())
	}
	t.side = Local
	g.saves.loaded.Send(t, event)
	return struct{}{}, nil
}

func (g *Game) replaceWorld(name string) error {
	if g.input.local.Read().InSession {
		return fault.New("save-in-room", "a save cannot be loaded in a room").Fix("load it before joining")
	}
	path, err := g.savePath(name)
	if err != nil {
		return err
	}
	snapshot, err := savefile.Read(path, len(g.memory))
	if err != nil {
		return err
	}
	rate := g.time.Read().Rate
	report, err := g.world.Load(snapshot, g.saves.unsaved...)
	if err != nil {
		return fault.List(err)[0].At(path, 0)
	}
	for _, warning := range report.Warnings {
		g.host.Log.Warn("save " + name + ": " + warning)
	}
	now := g.time.Get()
	now.Tick, now.Rate = g.run.began, rate
	g.world.Retime(now.Tick)
	g.rememberScenes()
	return nil
}
