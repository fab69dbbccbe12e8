// Package slots gives a game what a menu of saves needs: which saves there are, each with its title, time and
// thumbnail, and a way to delete one. No world is loaded to tell.
//
//	saves := slots.Use(g)
//	g.Late("menu", func(t *game.Tick) {
//		if save.Pressed(t) {
//			saves.Save(t, "slot1", "The Old Mill")
//		}
//		if newest := saves.All(t); resume.Pressed(t) && len(newest) > 0 {
//			t.LoadWorld(newest[0].Name.In(t))
//		}
//	})
//
// All of it is local state, and enters through the journal, so a replay sees the list that the player saw.
package slots

import (
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/platform"
)

// Slot is one save.
type Slot struct {
	Name      game.Text   `doc:"What LoadWorld and Delete take."`
	Title     game.Text   `doc:"Empty if SaveWorld wrote it."`
	UnixMilli int64       `og:"unit=ms" doc:"When it was saved, by the game's clock; 0 if that is not known."`
	Seconds   float64     `og:"unit=s" doc:"Its game time."`
	Thumbnail asset.Image `doc:"Plain grey if the save has none."`
	Error     game.Text   `doc:"Why it will not load, if that can be told without loading it."`
}

// state is the local resource og.Slots.
type state struct {
	_   struct{}        `og:"name=og.Slots,unsaved"`
	All game.List[Slot] `doc:"The newest first."`

	Titles     game.List[title]     `doc:"Of the saves that this tick has asked for."`
	Deleting   game.List[game.Text] `doc:"The saves to delete in this tick."`
	Unpictured game.List[game.Text] `doc:"The saves that wait for a thumbnail."`
}

type title struct{ Name, Title game.Text }

// Module is a game's list of saves.
type Module struct {
	state world.Resource[state]
	clock *platform.Clock
}

// Use returns the game's module. It makes the call "capture" for thumbnails, so the game cannot.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{state: game.LocalResource[state](g), clock: platform.UseClock(g)}
		declareLister(g, m)
		return m
	})
}

// All returns the saves, the newest first, in a slice that is valid until the tick ends. A save is in it by the time
// that the event [game.WorldSaved] tells of it.
func (m *Module) All(t *game.Tick) []Slot { return m.state.Read().All.Items(t) }

// Find returns the save with a name, and whether there is one.
func (m *Module) Find(t *game.Tick, name string) (Slot, bool) {
	all := m.All(t)
	if i := slices.IndexFunc(all, func(slot Slot) bool { return slot.Name.Is(name) }); i >= 0 {
		return all[i], true
	}
	return Slot{}, false
}

// Time returns when a save was made, in the player's zone.
func (m *Module) Time(t *game.Tick, slot Slot) time.Time {
	return time.UnixMilli(slot.UnixMilli).In(m.clock.Now(t).Location())
}

// Save is [game.Tick.SaveWorld] with a title.
func (m *Module) Save(t *game.Tick, name, text string) {
	m.state.Get().Titles.Append(t, title{t.Text(name), t.Text(text)})
	t.SaveWorld(name)
}

// Delete removes a save, if there is one, before this tick's saves are written. If that fails, the save stays in
// the list and the run ends with status 1.
func (m *Module) Delete(t *game.Tick, name string) {
	deleting := &m.state.Get().Deleting
	if !slices.Contains(deleting.Items(t), t.Text(name)) {
		deleting.Append(t, t.Text(name))
	}
}
