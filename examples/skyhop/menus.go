package main

import (
	"fmt"
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

var levelNames = [levels]string{"level.meadow", "level.sunset", "level.night"}

// Menus says which dialog is open over the title or the pause menu.
type Menus struct{ Options, Levels bool }

func (s *skyhop) addMenus(g *game.Game) {
	open := game.LocalResource[Menus](g)

	ui.Use(g, ui.Options{Theme: "theme.toml", Languages: languages}, func(t *game.Tick, f *ui.Frame) {
		run := s.run.Read()
		menus := open.Get()
		if run.Level > 0 {
			hud(f, run)
		}
		switch {
		case menus.Options:
			f.With("wide").Dialog("options", f.T("menu.options"), func() {
				s.options(t, f)
				if f.Button("back", f.T("menu.back")) || f.Back() {
					menus.Options = false
				}
			})
		case menus.Levels:
			s.levelMenu(t, f, menus)
		case run.Stage == title:
			s.titleMenu(t, f, menus)
		case run.Stage == story:
			s.captions(t, f, run)
		case run.Stage == won && !run.Wait.Running():
			s.results(t, f, *run)
		case t.Paused():
			s.pauseMenu(t, f, menus)
		}
		if f.Used() {
			s.play(t, "sounds/click.wav")
		}
	})
}

func hud(f *ui.Frame, run *Run) {
	f.With("top-left badge").Row(func() {
		f.Size(34, 34).Image("sprites/coin-icon.png")
		f.ID("coins").Labelf("%d / %d", run.Coins, run.AllCoins)
	})
	f.With("top-right badge").Row(func() {
		f.Icon("clock")
		f.ID("time").Labelf("%d:%02d", int(run.Seconds)/60, int(run.Seconds)%60)
	})
	if run.Seconds < 3 {
		fade := float32(6 - 2*run.Seconds) // falls to 0 over the last half second
		f.With("top banner").Opacity(fade).ID("level").Label(f.T(levelNames[run.Level-1]))
	}
}

func (s *skyhop) titleMenu(t *game.Tick, f *ui.Frame, menus *Menus) {
	f.With("front").Menu("title", func() {
		f.Named("Skyhop").With("logo").Image("sprites/logo.png")
		f.With("choices").Column(func() {
			if f.Button("play", f.T("menu.play")) {
				s.tellStory(t)
			}
			if f.Button("levels", f.T("menu.levels")) {
				menus.Levels = true
			}
			if f.Button("options", f.T("menu.options")) {
				menus.Options = true
			}
			if f.Button("quit", f.T("menu.quit")) {
				t.Quit()
			}
		})
	})
}

func (s *skyhop) levelMenu(t *game.Tick, f *ui.Frame, menus *Menus) {
	f.With("wide").Dialog("levels", f.T("menu.levels"), func() {
		for i, best := range s.records.Read().Best {
			chosen := f.ButtonWith(strconv.Itoa(i+1), func() {
				f.With("entry").Label(f.T(levelNames[i]))
				if best > 0 {
					f.Icon("star")
					f.ID("best").Label(stopwatch(best))
				}
			})
			if chosen {
				menus.Levels = false
				s.goTo.Send(t, GoTo{Level: int32(i + 1)})
			}
		}
		if f.Button("back", f.T("menu.back")) || f.Back() {
			menus.Levels = false
		}
	})
}

func (s *skyhop) pauseMenu(t *game.Tick, f *ui.Frame, menus *Menus) {
	f.Dialog("pause", f.T("menu.paused"), func() {
		if f.Button("resume", f.T("menu.resume")) || f.Back() {
			t.Pause(false)
		}
		if f.Button("restart", f.T("menu.restart")) {
			s.goTo.Send(t, GoTo{Level: s.run.Read().Level})
		}
		if f.Button("options", f.T("menu.options")) {
			menus.Options = true
		}
		if f.Button("leave", f.T("menu.leave")) {
			s.goTo.Send(t, GoTo{Level: 0})
		}
	})
}

func (s *skyhop) results(t *game.Tick, f *ui.Frame, run Run) {
	heading := "results.clear"
	if run.Level == levels {
		heading = "results.home"
	}
	f.Dialog("results", f.T(heading), func() {
		f.With("stopwatch").ID("time").Label(stopwatch(run.Seconds))
		if run.Record {
			f.With("record").ID("best").Label(f.T("results.record"))
		} else {
			best := s.records.Read().Best[run.Level-1]
			f.With("note").ID("best").Label(f.T("results.best", "Time", stopwatch(best)))
		}
		coins := f.Plural("results.coins", int(run.Coins), "All", strconv.Itoa(int(run.AllCoins)))
		f.With("note").ID("coins").Label(coins)
		if run.Level < levels && f.Button("next", f.T("results.next")) {
			s.goTo.Send(t, GoTo{Level: run.Level + 1})
		}
		if f.Button("again", f.T("menu.restart")) {
			s.goTo.Send(t, GoTo{Level: run.Level})
		}
		if f.Button("leave", f.T("menu.leave")) {
			s.goTo.Send(t, GoTo{Level: 0})
		}
	})
}

// stopwatch writes a time to the hundredth of a second, as in 1:05.20.
func stopwatch(seconds float64) string {
	hundredths := int(seconds*100 + 0.5)
	return fmt.Sprintf("%d:%02d.%02d", hundredths/6000, hundredths/100%60, hundredths%100)
}
