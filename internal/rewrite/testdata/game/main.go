// Each line that hands a component to the engine ends with what must be kept exact: fields, all, none, or a doubt.
package main

import (
	"github.com/ogkernel/ogkernel/internal/rewrite/testdata/game/parts"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/model"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

type Health = parts.Health

type Knight struct {
	Health
	Speed float32 `og:"default=2"`
	Horse Health
}

type kind struct{ hp, armor int32 }

var (
	partial  = []kind{{hp: 5}, {armor: 1}}
	complete = map[string]kind{"ghost": {hp: 0}, "rat": {hp: 1}}
)

func main() {
	game.Main(func(g *game.Game) {
		healths, knights := game.Component[Health](g), game.Query2[Knight, Health](g)
		g.Start(func(t *game.Tick) {
			hp := int32(t.Tick())
			e := t.Spawn(Health{})                                    // none
			t.Spawn(Health{Armor: 3})                                 // none
			t.Spawn(Health{HP: 7})                                    // none
			t.Spawn(Health{HP: 0, Armor: 3})                          // all
			t.SpawnMany(game.Shared, 2, Health{hp, 0})                // all
			t.Add(e, Knight{Speed: 0})                                // Speed
			t.Add(e, Knight{Horse: Health{HP: hp}})                   // Horse.HP
			t.Spawn(game.Sprite{Color: game.Color{}})                 // all
			t.Spawn(game.Exact(Health{HP: 0}))                        // none
			t.Spawn(parts.Wounded(hp))                                // all
			t.Spawn(*healths.Get(e))                                  // all
			healths.Add(e, Health{HP: hp})                            // all
			knights.AddAll(game.Read[Knight](t, e).Horse)             // all
			t.Spawn(Health{HP: partial[hp].hp})                       // none
			t.Spawn(Health{HP: complete["ghost"].hp})                 // all
			t.Spawn(Knight{Speed: float32(game.At(0, 0).Position.X)}) // Speed

			model.Use(g).PlayAs(t, e, scene.Playback{Once: true}, 0)  // none
			model.Use(g).PlayAs(t, e, scene.Playback{Speed: t.Dt}, 0) // all

			fresh, _ := parts.Fresh()
			t.Spawn(fresh) // none
			fresh.HP = 0
			t.Spawn(fresh) // all
			fresh = Health{}
			t.Spawn(fresh) // none

			at := game.At(1, 2)
			at.Scale.X = float32(hp)
			t.Spawn(at) // Scale

			var knight Knight
			knight.HP = hp
			t.Spawn(knight) // Health.HP

			for e, row := range knights.Rows() {
				hurt := *row.B
				hurt.HP -= 10
				t.Add(e, hurt) // all
			}
			for knight := range knights.All() {
				clone(t, knight)
			}

			all := []any{Health{HP: hp}}        // all
			all = append(all, Knight{Speed: 0}) // Speed
			named(t, "many", all...)

			maybe := Health{Armor: 1}
			if hp > 0 {
				maybe.HP = hp
			}
			t.Spawn(maybe) // doubt
			for range 2 {
				t.Spawn(fresh) // certain
				fresh.HP = 0
			}
		})
	})
}

func clone(t *game.Tick, of *Knight) {
	t.Spawn(*of) // all
}

func named(t *game.Tick, name string, components ...any) {
	t.Spawn(append(components, t.Named(name))...) // none
}

// Unseen could be called with anything.
func Unseen(t *game.Tick, h Health, p *Health) {
	t.Spawn(h, *p) // none
	h.HP = 0
	t.Spawn(h) // all
}

func convert(f float32) { println(int32(f), uint32(f), int64(f), int32(2.0)) }
