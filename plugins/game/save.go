package game

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/blame"
	"github.com/ogkernel/ogkernel/plugins/game/internal/saves"
	"github.com/ogkernel/ogkernel/plugins/game/internal/storage"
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

// SaveWorld writes the whole world to a named file when the tick ends, replacing any such file atomically.
// A name is up to 64 letters, digits, - and _. The event [WorldSaved] tells how it went, and a save that fails
// also fails the run.
func (t *Tick) SaveWorld(name string) {
	names, text := &t.game.saver.pending.Get().Names, t.Text(name)
	if !slices.Contains(names.Items(t), text) {
		names.Append(t, text)
	}
}

// LoadWorld replaces the world with a saved one, straight after this tick, migrating it if the game's types
// have changed since. The tick count runs on, while game time goes back. The event [WorldLoaded] tells
// how it went. It is refused in a room.
func (t *Tick) LoadWorld(name string) {
	data, _ := json.Marshal(name)
	t.Ask(editLoad, data)
}

// Unsaved keeps resources and components, given by their handles, out of saved worlds. [Tick.LoadWorld] leaves such a
// resource as it is, and brings entities back without such a component. The tag og:"unsaved" does that for a field.
func (g *Game) Unsaved(handles ...world.Handle) {
	g.declaring("an unsaved type")
	for _, handle := range handles {
		world.TypeOf(handle).Unsaved = true
	}
}

// AcceptSaves lets [Tick.LoadWorld] take the saves of games with other names, such as this one's former name or
// its demo's.
func (g *Game) AcceptSaves(games ...string) { g.saver.Accepted = append(g.saver.Accepted, games...) }

// pendingSaves names the saves to write when the tick ends.
type pendingSaves struct {
	_     struct{} `og:"name=og.PendingSave,unsaved"`
	Names List[Text]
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

// saver saves and loads at the right moments of a run, and tells the game how it went.
type saver struct {
	*saves.Saves
	game    *Game
	menu    *saves.Menu[*Tick]
	pending world.Resource[pendingSaves]
	loaded  Events[WorldLoaded]
}

func newSaver(g *Game) *saver {
	publish := func(path string, data []byte) { g.tick.Publish(path, data) }
	files := Module(g, func(g *Game) *saves.Saves {
		return saves.New(g.world, g.scenes.Scenes, g.assets.FS(), publish, g.Settings)
	})
	s := &saver{Saves: files, game: g, pending: LocalResource[pendingSaves](g), loaded: Event[WorldLoaded](g)}
	s.menu = Module(g, func(*Game) *saves.Menu[*Tick] { return saves.NoMenu[*Tick]() })
	g.Unsaved(g.screen.surface, g.screen.window, g.input.devices.Devices, g.input.actions.Local, g.input.seats.Players)
	saved := Event[WorldSaved](g)
	Edit(g, editSaved, Local, func(t *Tick, outcome saveOutcome) (struct{}, error) {
		saved.Send(t, WorldSaved{t.Text(outcome.Name), t.Text(outcome.Error)})
		return struct{}{}, nil
	})
	Edit(g, editLoad, Shared, s.load)
	g.Command("save_world:<name>", "Save the whole world when the next tick ends.", func(t *Tick, args *Args) error {
		t.SaveWorld(args.String(0))
		return saves.CheckName(args.String(0))
	})
	g.Command("load_world:<name>", "Replace the world with a saved one.", func(t *Tick, args *Args) error {
		t.LoadWorld(args.String(0))
		return nil
	})
	return s
}

func newWrites(g *Game) *storage.Writes {
	return &storage.Writes{
		Warn: func(err error) { g.host.Log.Warn(err.Error()) },
		Post: func(edit string, data []byte) { _ = g.host.Post(edit, data) }, // it fails once the run has ended
	}
}

// watchStart has the saves note what the game's start does to tunables, and on what from outside that depends.
func (s *saver) watchStart(bootParts map[string]json.RawMessage) (done func()) {
	g := s.game
	outside := []*world.Type{world.TypeOf(g.random.shared), world.TypeOf(g.random.local)}
	for _, t := range world.Reflect(g.world).Schema().Types {
		if t.Role == world.RoleResource && t.Local && t.Unsaved && t != world.TypeOf(g.screen.window) {
			outside = append(outside, t)
		}
	}
	own := map[string]json.RawMessage{}
	for name, part := range bootParts {
		if !strings.HasPrefix(name, "og.") { // ours go into unsaved resources
			own[name] = part
		}
	}
	bootData, _ := json.Marshal(own) // they have just been decoded
	return s.WatchStart(outside, bootData)
}

// writePending ends a tick. When the tick has run before, the journal has the outcomes already.
func (s *saver) writePending() {
	if s.pending.Read().Names.Len() == 0 {
		return
	}
	t := &s.game.tick
	if !t.Again() {
		for _, outcome := range s.write() {
			if outcome.Error == "" {
				s.menu.Written(t, outcome.Name)
			}
			data, _ := json.Marshal(outcome)
			t.Ask(editSaved, data)
		}
	}
	s.pending.Get().Names.Clear()
	s.menu.Ended()
}

// write writes the saves that are waiting. It changes no state.
func (s *saver) write() (outcomes []saveOutcome) {
	g := s.game
	for _, name := range s.pending.Read().Names.Items(g.world) {
		outcome := saveOutcome{Name: name.In(g.world)}
		if err := s.Write(outcome.Name, s.menu.Label(&g.tick, outcome.Name)); err != nil {
			outcome.Error = err.Error()
			g.writes.Fail(err)
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}

// finish writes the saves that a command asked for after the run's last tick.
func (s *saver) finish() {
	g := s.game
	if g.memory == nil || g.host.Settings.Replay || !g.host.Finished() || !g.world.Sync() {
		return
	}
	var err error
	defer func() { g.writes.Fail(err) }()
	defer blame.Recover(&err)
	s.write()
}

func (s *saver) load(t *Tick, name string) (struct{}, error) {
	t.Barrier()
	s.writePending() // or they would be of the world that is about to load
	event := WorldLoaded{}
	if err := s.replaceWorld(name); err != nil {
		t.Warn(err)
		event.Error = t.Text(err.Error())
	}
	event.Name = t.Text(name)
	t.side = Local
	s.loaded.Send(t, event)
	return struct{}{}, nil
}

func (s *saver) replaceWorld(name string) error {
	g := s.game
	if g.input.actions.Local.Read().InSession {
		return fault.New("save-in-room", "a save cannot be loaded in a room").Fix("load it before joining")
	}
	rate := g.clock.time.Read().Rate
	warnings, err := s.Load(name, len(g.memory))
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		g.host.Log.Warn("save " + name + ": " + warning)
	}
	now := g.clock.time.Get()
	now.Tick, now.Rate = g.run.began, rate
	g.world.Retime(now.Tick)
	return nil
}
