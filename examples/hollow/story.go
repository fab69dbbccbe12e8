package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/tween"
)

const (
	firstScene = "hollow.toml"
	script     = "story.yarn"
)

// Quest is how the adventure stands. The story's own variables are kept by the dialogue module.
type Quest struct {
	Goal    game.Text
	Place   game.Entity `doc:"That the hero is in."`
	Speaker game.Entity `doc:"That the hero last used."`
	Won     bool
}

// addStory gives the script its functions and commands.
func (h *hollow) addStory(g *game.Game) {
	talk := h.talk
	talk.Function("has", func(_ *game.Tick, name string) bool { return h.bag.Read().has(itemNamed(name)) })
	talk.Function("alive", func(t *game.Tick, name string) bool { return t.Find(name) != 0 })

	talk.Command("goal", func(t *game.Tick, text string) { h.quest.Get().Goal = t.Text(text) })
	talk.Command("give", func(t *game.Tick, name string) {
		h.bag.Get().add(itemNamed(name))
		h.play(t, "item")
	})
	talk.Command("take", func(_ *game.Tick, name string) { h.bag.Get().remove(itemNamed(name)) })
	talk.Command("pay", func(t *game.Tick, coins int32) {
		h.bag.Get().Coins += coins
		h.play(t, "coin")
	})
	talk.Command("shop", func(*game.Tick) { h.menus.Get().Screen = shopping })

	// These three act on the thing that the hero is using.
	talk.Command("unlock", func(t *game.Tick) {
		t.Despawn(h.quest.Read().Speaker)
		h.play(t, "open")
		h.cameras.Shake(t, 0.1, 0.6)
	})
	talk.Command("open_chest", func(t *game.Tick) {
		chest := h.quest.Read().Speaker
		game.Get[game.Sprite](t, chest).Image = t.Image("sprites/chest-open.png")
		game.Remove[Talker](t, chest)
	})
	talk.Command("empty_altar", func(t *game.Tick) {
		altar := h.quest.Read().Speaker
		t.Despawn(t.Member(altar, "ember"))
		game.Remove[Talker](t, altar)
	})
	talk.Command("light_beacon", h.lightBeacon)
	talk.Command("the_end", func(*game.Tick) { h.menus.Get().Screen = ending })

	g.Command("start", "Begin a new adventure, without the title.", func(t *game.Tick, _ *game.Args) error {
		h.begin(t, playing)
		return nil
	})
}

// begin sets all as it was at first.
func (h *hollow) begin(t *game.Tick, screen Screen) {
	*h.quest.Get() = Quest{Goal: t.Text("Talk to Maren, by the beacon")}
	h.bag.Reset()
	h.menus.Get().Screen = screen
	h.talk.Forget(t)
	t.LoadScene(firstScene)
}

// lightBeacon brings the morning.
func (h *hollow) lightBeacon(t *game.Tick) {
	quest, morning := h.quest.Get(), game.Hex(0xe8dcc8)
	quest.Won = true
	game.Get[Place](t, quest.Place).Ambient = morning

	dawn := tween.To(t, t.Find("map"), "og.Lighting.ambient", morning.R, morning.G, morning.B).Over(3)
	dawn.RealTime = true // the game is paused while people talk
	dawn.Start(t)
	t.Instantiate("prefabs/beacon-fire.toml", game.Parent{Entity: t.Find("beacon")})
	h.play(t, "won")
}
