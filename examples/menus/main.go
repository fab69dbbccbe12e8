// Menus shows every widget of package ui. Try it with --locale fr.
package main

import (
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Form is what the controls edit.
type Form struct {
	Music             bool    `og:"default=true"`
	Volume            float32 `og:"default=0.7"`
	Lives             int32   `og:"default=3"`
	Difficulty, Level int32
	Name, Notes       game.Text
	Resetting         bool
	Page              int32
}

func main() {
	game.Main(func(g *game.Game) {
		jump := g.Button("jump", game.Keys(input.Space), game.PadButtons(input.PadA))
		forms := game.LocalResource[Form](g)
		bags := game.LocalResource[Bag](g)
		g.Start(func(*game.Tick) { bags.Get().fill() })
		g.Button("carry", game.Keys(input.Space), game.PadButtons(input.PadX)) // the UI's own, for the hint to name

		ui.Use(g, ui.Options{Theme: "theme.toml", Languages: []string{"en", "fr"}}, func(t *game.Tick, f *ui.Frame) {
			form := forms.Get()
			f.Menu("main", func() {
				f.With("page").Column(func() {
					f.Tabs("pages", &form.Page, f.T("controls"), f.T("things"))
					f.With("grow").Row(func() {
						if form.Page == 0 {
							f.With("card").Panel("settings", func() { settings(f, form, jump) })
							f.With("card").Panel("levels", func() { levels(f, form) })
						} else {
							f.With("card").Panel("bag", func() { bags.Get().show(f, form.Name.In(t)) })
							f.With("card").Panel("scores", func() { scores(f) })
						}
					})
				})
			})
			if form.Resetting {
				f.Dialog("sure", f.T("sure"), func() {
					if f.Button("reset", f.T("reset")) {
						forms.Reset()
					}
					if f.Preferred().Button("cancel", f.T("cancel")) || f.Back() {
						form.Resetting = false
					}
				})
			}
		})
	})
}

func settings(f *ui.Frame, form *Form, jump game.Action) {
	f.With("title").Label(f.T("settings"))
	f.Toggle("music", f.T("music"), &form.Music)
	f.Disabled(!form.Music).Slider("volume", f.T("volume"), &form.Volume, 0, 1, 0.1)
	f.Stepper("lives", f.T("lives"), &form.Lives, 1, 9)
	f.Select("difficulty", f.T("difficulty"), &form.Difficulty, f.T("easy"), f.T("hard"))
	f.Rebind("jump", f.T("jump"), jump)
	f.Field("name", f.T("name"), &form.Name)
	f.TextArea("notes", f.T("notes"), &form.Notes)
}

func levels(f *ui.Frame, form *Form) {
	const count = 12
	f.With("title").Label(f.T("levels"))
	f.List("list", func() {
		for i := range int32(count) {
			chosen := f.ButtonWith(strconv.Itoa(int(i+1)), func() {
				f.Label(f.Plural("level", int(i+1)))
				if i == form.Level {
					f.Icon("check")
				}
			})
			if chosen {
				form.Level = i
			}
		}
	})
	f.Progress("journey", float32(form.Level+1)/count)
	f.Row(func() {
		f.Icon("heart")
		f.With("grow").Meter("health", float32(form.Lives), 0, 9)
		f.With("muted").Label(f.Plural("spare", int(form.Lives-1)))
	})
	if f.Button("reset", f.T("reset")) {
		form.Resetting = true
	}
}
