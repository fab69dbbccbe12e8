// Skyhop is a platformer: run with the arrow keys, jump with Space, and reach the
// flag of each of three levels as fast as you can.
//
// The code holds the rules. What things are made of is in assets/prefabs, and
// where they are is in the Tiled maps of assets/levels. A unit is one tile.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/flipbook"
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	"github.com/ogkernel/ogkernel/plugins/game/path"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/platform"
	"github.com/ogkernel/ogkernel/plugins/game/tween"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// skyhop holds handles, which never change. Everything that changes is in the world.
type skyhop struct {
	move, jump, pause game.Action
	goTo              game.OneShots[GoTo]

	run      world.Resource[Run]
	records  platform.Stored[Records]
	settings platform.Stored[Settings]

	physics   *physics.Module
	cameras   *camera.Module
	flipbooks *flipbook.Module
	particles *particles.Module
	audio     *audio.Module
}

func main() { game.Main(setup) }

func setup(g *game.Game) {
	jumpKeys := game.Keys(input.Space, input.ArrowUp, input.KeyW)
	s := &skyhop{
		move:  g.Axis("move", game.Arrows(), game.WASD(), game.DPad(), game.LeftStick()).OnScreen("Move"),
		jump:  g.Button("jump", jumpKeys, game.PadButtons(input.PadA)).OnScreen("Jump"),
		pause: g.Button("pause", game.Keys(input.Escape), game.PadButtons(input.PadStart)).OnScreen("II"),
		goTo:  game.OneShot[GoTo](g),

		run:      game.Resource[Run](g),
		records:  platform.Store[Records](g, "records"),
		settings: platform.Store[Settings](g, "settings"),

		physics:   physics.Use(g),
		cameras:   camera.Use(g),
		flipbooks: flipbook.Use(g),
		particles: particles.Use(g),
		audio:     audio.Use(g),
	}
	path.Use(g)
	tween.Use(g)

	s.addLevels(g)
	s.addHero(g)
	s.addThings(g)
	s.addStory(g)
	s.addSettings(g)
	s.addMenus(g)
	g.Facts(s.facts)
}

// facts are what scripts check with expect:state:.
func (s *skyhop) facts(t *game.Tick) any {
	run := s.run.Read()
	var at game.Vec2
	if player := game.Read[game.Transform](t, t.Find("player")); player != nil {
		at = player.XY()
	}
	return map[string]any{
		"level":   run.Level,
		"coins":   run.Coins,
		"x":       at.X,
		"y":       at.Y,
		"stage":   run.Stage.String(),
		"paused":  t.Paused(),
		"seconds": run.Seconds,
		"tumbles": run.Tumbles,
		"best":    s.records.Read().Best,
	}
}

func (s *skyhop) play(t *game.Tick, file string) {
	s.audio.Play(t, s.audio.Load(file), audio.Options{})
}
