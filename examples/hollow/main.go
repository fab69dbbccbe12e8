// Hollow is a top-down adventure: the village's beacon has gone out, and its ember lies in the barrow below.
//
// The code holds the rules. What things are made of is in assets/prefabs, where they are is in the Tiled map, and what
// people say is in assets/story.yarn. A unit is one tile.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/dialogue"
	"github.com/ogkernel/ogkernel/plugins/game/flipbook"
	"github.com/ogkernel/ogkernel/plugins/game/navgrid"
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/slots"
	"github.com/ogkernel/ogkernel/plugins/game/transition"
	"github.com/ogkernel/ogkernel/plugins/game/tween"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// hollow holds handles, which never change. Everything that changes is in the world.
type hollow struct {
	move, attack, use, openBag, pause game.Action

	blows   game.Events[Blow]
	quest   world.Resource[Quest]
	bag     world.Resource[Bag]
	menus   world.Resource[Menus]
	heroes  *world.Query2[game.Transform, Hero]
	talkers *world.Query2[game.Transform, Talker]

	audio       *audio.Module
	cameras     *camera.Module
	flipbooks   *flipbook.Module
	grids       *navgrid.Module
	particles   *particles.Module
	physics     *physics.Module
	saves       *slots.Module
	talk        *dialogue.Module
	transitions *transition.Module
}

func main() { game.Main(setup) }

func setup(g *game.Game) {
	h := &hollow{
		move:    g.Vector("move", game.Arrows(), game.WASD(), game.DPad(), game.LeftStick()).OnScreen("Move"),
		attack:  g.Button("attack", game.Keys(input.Space), game.PadButtons(input.PadX)).OnScreen("Sword"),
		use:     g.Button("use", game.Keys(input.KeyE, input.Enter), game.PadButtons(input.PadA)).OnScreen("Use"),
		openBag: g.Button("bag", game.Keys(input.KeyI), game.PadButtons(input.PadY)).OnScreen("Bag"),
		pause:   g.Button("pause", game.Keys(input.Escape), game.PadButtons(input.PadStart)).OnScreen("II"),

		blows:   game.Event[Blow](g),
		quest:   game.Resource[Quest](g),
		bag:     game.Resource[Bag](g),
		menus:   game.Resource[Menus](g),
		heroes:  game.Query2[game.Transform, Hero](g),
		talkers: game.Query2[game.Transform, Talker](g, game.ReadOnly()),

		audio:       audio.Use(g),
		cameras:     camera.Use(g),
		flipbooks:   flipbook.Use(g),
		grids:       navgrid.Use(g),
		particles:   particles.Use(g),
		physics:     physics.Use(g),
		saves:       slots.Use(g),
		talk:        dialogue.Use(g),
		transitions: transition.Use(g),
	}
	tween.Use(g)

	h.addPlaces(g)
	h.addHero(g)
	h.addFoes(g)
	h.addBlows(g)
	h.addPeople(g)
	h.addStory(g)
	h.addMenus(g)
	g.Facts(h.facts)
}

// facts are what scripts check with expect:state:, and what `ogkernel explore` measures its progress by.
func (h *hollow) facts(t *game.Tick) any {
	player, at, _ := h.heroes.First()
	quest, bag := h.quest.Read(), h.bag.Read()
	return map[string]any{
		"won":     quest.Won,
		"goal":    quest.Goal.In(t),
		"place":   t.ID(quest.Place),
		"x":       at.Position.X,
		"y":       at.Position.Y,
		"health":  game.Read[Mortal](t, player).Health,
		"coins":   bag.Coins,
		"bag":     bag.counts(),
		"warden":  t.Find("warden") != 0,
		"screen":  h.menus.Read().Screen.String(),
		"talking": h.talk.Waiting() != dialogue.Stopped,
	}
}

func (h *hollow) play(t *game.Tick, name string) {
	h.audio.Play(t, h.audio.Load("sounds/"+name+".ogg"), audio.Options{})
}
