package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

var languages = []string{"en", "fr"}

// Settings is kept between launches.
type Settings struct {
	Music      float32 `og:"min=0,max=1,default=0.6"`
	Effects    float32 `og:"min=0,max=1,default=1"`
	Shake      bool    `og:"default=true"`
	Fullscreen bool
	Language   game.Text               `doc:"Empty follows the player's locale."`
	Move, Jump game.List[game.Binding] `doc:"Empty until the player rebinds something."`
}

func (s *skyhop) addSettings(g *game.Game) {
	g.Start(func(t *game.Tick) {
		if saved := s.settings.Read(); saved.Move.Len() > 0 {
			s.move.Rebind(t, saved.Move.Items(t))
			s.jump.Rebind(t, saved.Jump.Items(t))
		}
		s.applySettings(t)
	})
}

func (s *skyhop) applySettings(t *game.Tick) {
	settings := s.settings.Read()

	mix := s.audio.Mix()
	mix.Music.Gain = settings.Music
	mix.SFX.Gain = settings.Effects

	cameras := s.cameras.Options.Get()
	cameras.Shake = 0
	if settings.Shake {
		cameras.Shake = 1
	}

	t.Window().Fullscreen = settings.Fullscreen
	if settings.Language != 0 {
		t.SetLocale(settings.Language.In(t))
	}
}

// options declares the controls of the options menu, and saves what they change.
func (s *skyhop) options(t *game.Tick, f *ui.Frame) {
	settings := s.settings.Get()
	language := int32(f.Language())
	f.Slider("music", f.T("options.music"), &settings.Music, 0, 1, 0.1)
	f.Slider("effects", f.T("options.effects"), &settings.Effects, 0, 1, 0.1)
	f.Toggle("shake", f.T("options.shake"), &settings.Shake)
	f.Toggle("fullscreen", f.T("options.fullscreen"), &settings.Fullscreen)
	if f.Select("language", f.T("options.language"), &language, "English", "Français") {
		settings.Language = t.Text(languages[language])
	}
	left := f.RebindToward("left", f.T("options.left"), s.move, game.V2(-1, 0))
	right := f.RebindToward("right", f.T("options.right"), s.move, game.V2(1, 0))
	jump := f.Rebind("jump", f.T("options.jump"), s.jump)
	if left || right || jump {
		settings.Move.Set(t, s.move.Bindings(t)...)
		settings.Jump.Set(t, s.jump.Bindings(t)...)
	}
	if f.Used() {
		s.applySettings(t)
		s.settings.Save(t)
	}
}
