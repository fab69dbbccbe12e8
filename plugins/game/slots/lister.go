package slots

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/savefile"
	"github.com/ogkernel/ogkernel/plugins/game/internal/saves"
	"github.com/ogkernel/ogkernel/plugins/game/internal/storage"
)

// What happened on disk enters the journal as these.
const (
	bootSlots   = "og.Slots"       // its data is the entries
	editWritten = "og.SlotWritten" // an entry
	editDeleted = "og.SlotDeleted" // a name
)

// maxThumbnails is the most bytes of thumbnails that a run starts with. Older saves go without.
const maxThumbnails = 6 << 20

// lister keeps a module's list in step with the disk.
type lister struct {
	*Module
	catalog    saves.Catalog
	writes     *storage.Writes
	thumbnails *thumbnails
}

func declareLister(g *game.Game, m *Module) {
	// Every game has these three modules.
	catalog := game.Module[saves.Saves](g, nil).Catalog()
	writes := game.Module[storage.Writes](g, nil)
	menu := game.Module[saves.Menu[*game.Tick]](g, nil)

	l := &lister{m, catalog, writes, newThumbnails(g, m, catalog)}
	menu.Label, menu.Written = l.label, l.written
	menu.Ended = func() { m.state.Get().Titles.Clear() }
	game.BootData(g, bootSlots, l.readAll, func(t *game.Tick, entries []saves.Entry) error {
		for _, entry := range entries {
			l.state.Get().All.Append(t, slotOf(t, entry))
		}
		return nil
	})
	game.Edit(g, editWritten, game.Local, l.add)
	game.Edit(g, editDeleted, game.Local, l.remove)
	g.Late("og.slots", l.deleteAsked, game.Last())
}

// readAll returns the saves, the newest first. What earlier tests left among the outputs is no part of a run.
func (l *lister) readAll(s plugins.Settings) (entries []saves.Entry, err error) {
	if s.Replay || s.Store == "" && !s.Live {
		return nil, nil
	}
	names, err := l.catalog.Names()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		entries = append(entries, l.catalog.Entry(name))
	}
	slices.SortFunc(entries, func(a, b saves.Entry) int {
		return cmp.Or(cmp.Compare(b.UnixMs, a.UnixMs), strings.Compare(a.Name, b.Name))
	})
	room := maxThumbnails
	for i := range entries {
		room -= len(entries[i].Thumbnail)
		if room < 0 {
			entries[i].Thumbnail = nil
		}
	}
	return entries, nil
}

func slotOf(t *game.Tick, entry saves.Entry) Slot {
	return Slot{
		Name: t.Text(entry.Name), Title: t.Text(entry.Title), UnixMilli: entry.UnixMs, Seconds: entry.Seconds,
		Thumbnail: publishThumbnail(t, entry.Name, entry.Thumbnail), Error: t.Text(entry.Error),
	}
}

func (l *lister) label(t *game.Tick, name string) savefile.Label {
	label := savefile.Label{UnixMs: l.clock.UnixMilli(t), Seconds: t.Seconds()}
	for _, asked := range l.state.Read().Titles.Items(t) {
		if asked.Name.Is(name) {
			label.Title = strings.ToValidUTF8(asked.Title.In(t), "\ufffd")
		}
	}
	return label
}

func (l *lister) written(t *game.Tick, name string) {
	data, _ := json.Marshal(saves.Entry{Name: name, Label: l.label(t, name)}) // it has just been written
	t.Ask(editWritten, data)
}

func (l *lister) add(t *game.Tick, entry saves.Entry) (struct{}, error) {
	slot := slotOf(t, entry)
	l.state.Get().All.Set(t, append([]Slot{slot}, l.without(t, entry.Name)...)...)
	deleting := &l.state.Get().Deleting
	if i := slices.Index(deleting.Items(t), slot.Name); i >= 0 {
		deleting.Delete(t, i) // a system after ours asked, in the tick that saved
	}
	l.thumbnails.request(t, slot.Name)
	return struct{}{}, nil
}

func (l *lister) remove(t *game.Tick, name string) (struct{}, error) {
	l.state.Get().All.Set(t, l.without(t, name)...)
	return struct{}{}, nil
}

func (l *lister) without(t *game.Tick, name string) []Slot {
	return slices.DeleteFunc(slices.Clone(l.All(t)), func(slot Slot) bool { return slot.Name.Is(name) })
}

// deleteAsked deletes within the tick, as saves are written, so that the two cannot change places.
func (l *lister) deleteAsked(t *game.Tick) {
	if l.state.Read().Deleting.Len() == 0 {
		return
	}
	for _, text := range l.state.Read().Deleting.Items(t) {
		if t.Again() {
			break // the journal has the outcomes
		}
		name := text.In(t)
		if err := l.catalog.Delete(name); err != nil {
			l.writes.Fail(err)
			continue
		}
		data, _ := json.Marshal(name)
		t.Ask(editDeleted, data)
	}
	l.state.Get().Deleting.Clear()
}
