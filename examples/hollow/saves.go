package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/slots"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

var slotNames = []string{"slot1", "slot2", "slot3"}

func (h *hollow) loadButton(t *game.Tick, f *ui.Frame, menus *Menus) {
	if f.Disabled(len(h.saves.All(t)) == 0).Button("load", "Load") {
		*menus = Menus{Screen: loading, Back: menus.Screen}
	}
}

// slotMenu saves or loads. A save is the whole world, so there is nothing to list here of what goes into one.
func (h *hollow) slotMenu(t *game.Tick, f *ui.Frame, menus *Menus) {
	heading, load := "Save", menus.Screen == loading
	if load {
		heading = "Load"
	}
	f.With("wide").Dialog("slots", heading, func() {
		for _, name := range slotNames {
			slot, used := h.saves.Find(t, name)
			chosen := f.With("entry").Disabled(load && (!used || slot.Error != 0)).ButtonWith(name, func() {
				h.showSlot(t, f, slot, used)
			})
			switch {
			case chosen && load:
				t.LoadWorld(name)
			case chosen:
				menus.Screen = playing // so that a loaded game goes straight on
				h.saves.Save(t, name, h.quest.Read().Goal.In(t))
			}
		}
		if f.Button("back", "Back") || f.Back() {
			menus.Screen = menus.Back
		}
	})
}

func (h *hollow) showSlot(t *game.Tick, f *ui.Frame, slot slots.Slot, used bool) {
	switch {
	case !used:
		f.Label("Empty")
	case slot.Error != 0:
		f.With("about").Label(slot.Error.In(t))
	default:
		f.With("thumbnail").Picture(slot.Thumbnail)
		f.With("grow lines").Column(func() {
			f.With("name").Label(slot.Title.In(t))
			f.With("about").Label(h.saves.Time(t, slot).Format("2 January 2006, 15:04"))
		})
	}
}
