// Workshop is the game whose levels the editor's tests build: a platformer of rules alone, and one field of every kind.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/path"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

type Hero struct {
	Speed float32 `og:"tunable,min=0,max=20,default=6,unit=m/s"`
	Jump  float32 `og:"tunable,min=0,max=30,default=8,unit=m/s"`
	Lives int32   `og:"default=3"`
}

type Goal struct{}

type Mood uint8

func (Mood) EnumNames() []string { return []string{"calm", "angry", "asleep"} }

type Loot struct {
	Name  game.Text
	Count int32 `og:"default=1"`
	Owner game.Entity
}

type Chest struct {
	Open  bool
	Mood  Mood
	Tint  geom.Color `og:"default=[1,1,1,1]"`
	Icon  asset.Image
	Key   game.Entity
	Lid   struct{ Angle, Width float32 }
	Loot  game.List[Loot]
	Marks game.List[game.Vec2]
	Slots [3]int32
}

type Rules struct {
	Wind   float32 `og:"tunable,min=-5,max=5"`
	Leader game.Entity
	Won    bool
}

type Jumped struct{}

func main() { game.Main(setup) }

func setup(g *game.Game) {
	walk, jump := g.Axis("walk", game.Arrows(), game.DPad()), g.Button("jump", game.Keys(input.Space))
	leave := g.Button("leave", game.Keys(input.KeyQ))
	world := physics.Use(g)
	path.Use(g)
	game.Component[Chest](g)
	goals := game.Component[Goal](g)
	heroes := game.Query2[physics.Character, Hero](g)
	rules, jumped := game.Resource[Rules](g), game.Event[Jumped](g)

	g.System("hero", func(t *game.Tick) {
		if leave.Pressed(t) {
			t.Quit()
		}
		for e, row := range heroes.Rows() {
			body, hero := row.Get()
			if hero.Lives < 0 {
				panic("the hero is beyond dead")
			}
			body.Velocity.X = walk.Value(t)*hero.Speed + rules.Read().Wind
			if jump.Pressed(t) && body.Grounded {
				body.Velocity.Y = hero.Jump
				jumped.Send(t, Jumped{})
			}
			for contact := range world.Touching(t, e) {
				if goals.Has(contact.Other) {
					rules.Get().Won = true
				}
			}
		}
	})
	g.OnScene(func(t *game.Tick, _ string) {
		if balloon := t.Find("balloon"); balloon != 0 {
			game.Get[game.Transform](t, balloon).Position.Y += 2
		}
		if t.Find("trap") != 0 {
			panic("a trap was sprung")
		}
	})
	g.Facts(func(*game.Tick) any { return map[string]bool{"won": rules.Read().Won} })
}
