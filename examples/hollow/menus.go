package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/dialogue"
	"github.com/ogkernel/ogkernel/plugins/game/dialoguebox"
	"github.com/ogkernel/ogkernel/plugins/game/platform"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

// Screen is what the player is looking at.
type Screen uint8

const (
	title Screen = iota
	playing
	packing
	shopping
	paused
	saving
	loading
	ending
)

// EnumNames spells the screens in dumps and scripts.
func (Screen) EnumNames() []string {
	return []string{"title", "playing", "bag", "shop", "paused", "saving", "loading", "ending"}
}

func (s Screen) String() string { return s.EnumNames()[s] }

// Menus says which one is open.
type Menus struct {
	Screen Screen
	Back   Screen `doc:"That the list of saves was opened from."`
}

// Volumes is kept between launches.
type Volumes struct {
	Music   float32 `og:"min=0,max=1,default=0.6"`
	Effects float32 `og:"min=0,max=1,default=0.5"`
}

func (h *hollow) addMenus(g *game.Game) {
	volumes := platform.Store[Volumes](g, "volumes")
	box := dialoguebox.Use(g, dialoguebox.Options{Speed: 60, Portraits: map[string]string{
		"Maren": "faces/maren.png", "Tobb": "faces/tobb.png", "Pip": "faces/pip.png",
	}})

	g.System("pause", h.pauseForMenus, game.WhilePaused())
	g.Late("volumes", func(*game.Tick) {
		h.audio.Mix().Music.Gain, h.audio.Mix().SFX.Gain = volumes.Read().Music, volumes.Read().Effects
	})
	ui.Use(g, ui.Options{Theme: "theme.toml"}, func(t *game.Tick, f *ui.Frame) {
		menus := h.menus.Get()
		if menus.Screen != title {
			h.hud(t, f)
		}
		switch menus.Screen {
		case title:
			h.titleMenu(t, f, menus)
		case playing:
			box.Show(t, f)
		case packing:
			h.bagMenu(t, f, menus)
		case shopping:
			h.shopMenu(t, f, menus)
		case paused:
			h.pauseMenu(t, f, menus, volumes)
		case saving, loading:
			h.slotMenu(t, f, menus)
		case ending:
			h.endMenu(t, f, menus)
		}
		if f.Used() {
			h.play(t, "click")
		}
	})
}

// pauseForMenus opens menus, and stops the game under them, and during a talk or a journey.
func (h *hollow) pauseForMenus(t *game.Tick) {
	menus := h.menus.Get()
	_, _, hero := h.heroes.First()
	busy := h.talk.Waiting() != dialogue.Stopped || hero.BoundFor != 0
	switch {
	case busy || menus.Screen != playing:
	case h.pause.Pressed(t):
		menus.Screen = paused
	case h.openBag.Pressed(t):
		menus.Screen = packing
	}
	inMenu := menus.Screen != playing && menus.Screen != title
	t.Pause(busy || inMenu)

	music := h.audio.Bus(audio.Music)
	music.LowPass = 0
	if inMenu {
		music.LowPass = 900
	}
}

func (h *hollow) hud(t *game.Tick, f *ui.Frame) {
	player, _, hero := h.heroes.First()
	f.With("top-left status").Row(func() {
		f.With("hearts").Row(func() {
			for i := range hero.Hearts {
				picture := "items/heart.png"
				if i >= game.Read[Mortal](t, player).Health {
					picture = "items/no-heart.png"
				}
				f.With("item").Image(picture)
			}
		})
		f.With("purse").Row(func() {
			f.With("item").Image("items/coin.png")
			f.ID("coins").Labelf("%d", h.bag.Read().Coins)
		})
	})
	if goal := h.quest.Read().Goal; goal != 0 {
		f.With("top-right note").ID("goal").Richf("[color=accent][icon=star/][/color] %s", goal.In(t))
	}
	if _, talker := h.nearestTalker(); talker != nil && !t.Paused() {
		f.With("bottom note prompt").ID("prompt").Richf("[action=use/] %s", talker.Verb.In(t))
	}
}

// showControls names the keys, or the buttons once the player uses a pad. Those on a touch screen name themselves.
func showControls(t *game.Tick, f *ui.Frame) {
	if t.Devices().UsingTouch {
		return
	}
	f.With("controls").Rich("[action=attack/] Sword    [action=use/] Use    [action=bag/] Bag")
}

func (h *hollow) titleMenu(t *game.Tick, f *ui.Frame, menus *Menus) {
	f.With("front").Menu("title", func() {
		f.Named("Hollow").With("logo").Image("sprites/logo.png")
		f.With("note tagline").Label("The beacon is out, and the morning will not come.")
		f.With("choices").Column(func() {
			if f.Button("new", "New game") {
				h.begin(t, playing)
			}
			h.loadButton(t, f, menus)
			showControls(t, f)
		})
	})
}

func (h *hollow) pauseMenu(t *game.Tick, f *ui.Frame, menus *Menus, volumes platform.Stored[Volumes]) {
	f.Dialog("pause", "Paused", func() {
		if f.Button("resume", "Resume") || f.Back() {
			menus.Screen = playing
		}
		if f.Button("save", "Save") {
			*menus = Menus{Screen: saving, Back: paused}
		}
		h.loadButton(t, f, menus)
		music := f.Slider("music", "Music", &volumes.Get().Music, 0, 1, 0.1)
		effects := f.Slider("effects", "Effects", &volumes.Get().Effects, 0, 1, 0.1)
		if music || effects {
			volumes.Save(t)
		}
		if f.Button("leave", "Back to the title") {
			h.begin(t, title)
		}
		showControls(t, f)
	})
}

func (h *hollow) endMenu(t *game.Tick, f *ui.Frame, menus *Menus) {
	f.Menu("end", func() { // a dialog's veil would dim the morning
		f.With("choices").Column(func() {
			f.With("title").Label("Morning has come")
			f.With("tagline").Label("Thank you for playing.")
			if f.Button("stay", "Stay a while") || f.Back() {
				menus.Screen = playing
			}
			if f.Button("leave", "Back to the title") {
				h.begin(t, title)
			}
		})
	})
}
