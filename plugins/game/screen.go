package game

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/targets"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Surface is the local resource og.Surface: where this player sees the game.
type Surface struct {
	Width, Height int32   `og:"unit=px"`
	Scale         float32 `doc:"Device pixels for each of the surface's."`
	Locale        Text    `doc:"The player's language, such as en or pt-BR."`
	Focused       bool    `doc:"The window has the keyboard."`
	Hidden        bool    `doc:"The window is minimised."`
}

// Size returns the surface's width and height.
func (s Surface) Size() Vec2 { return V2(float32(s.Width), float32(s.Height)) }

// Surface returns the play surface. It is local state.
func (t *Tick) Surface() Surface { return *t.game.screen.surface.Read() }

// Locale returns the player's language tag. It is local state.
func (t *Tick) Locale() string { return t.game.screen.surface.Read().Locale.In(t) }

// SetLocale changes the player's language.
func (t *Tick) SetLocale(tag string) { t.game.screen.surface.Get().Locale = t.Text(tag) }

// screen has the handles to what a game shows, and where.
type screen struct {
	surface    world.Resource[Surface]
	window     world.Resource[scene.Window]
	debug      world.Resource[scene.Debug]
	transforms world.Component[Transform]
	cameras    *world.Query1[Camera]
}

func newScreen(g *Game) screen {
	scene.Register(g.world)
	Module(g, targets.New).Cameras = Query1[scene.CameraView](g, ReadOnly())
	return screen{
		surface:    LocalResource[Surface](g),
		window:     LocalResource[scene.Window](g),
		debug:      LocalResource[scene.Debug](g),
		transforms: Component[Transform](g),
		cameras:    Query1[Camera](g, ReadOnly(), Without[scene.CameraView]()),
	}
}

func (s *screen) resize(width, height int, scale float32) {
	surface, window := s.surface.Get(), s.window.Get()
	surface.Width = int32(width)
	surface.Height = int32(height)
	surface.Scale = scale
	window.Width, window.Height = surface.Width, surface.Height
}

// clearDebug forgets the last tick's lines. It asks to write only if there are any, so that views need not copy them.
func (s *screen) clearDebug() {
	if s.debug.Read().Lines.Len() > 0 {
		s.debug.Get().Lines.Clear()
	}
}
