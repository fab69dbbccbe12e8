package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
	"github.com/ogkernel/ogkernel/plugins/game/transition"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Place is a part of the map with its own light and sound. The village and the barrow lie side by side in one map, so
// each stays as the hero left it.
type Place struct {
	Bounds      game.Rect
	Ambient     game.Color
	Music       game.Text
	Underground bool
}

// Door leads to the entity with a name.
type Door struct{ To game.Text }

func (h *hollow) addPlaces(g *game.Game) {
	places, doors := game.Query1[Place](g, game.ReadOnly()), game.Component[Door](g)
	tilemap.OnObject(g, "", spawnObject)

	g.System("doors", func(t *game.Tick) {
		player, _, _ := h.heroes.First()
		for contact := range h.physics.Began(player) {
			if door := doors.Read(contact.Other); door != nil {
				h.travel(t, t.Find(door.To.In(t)))
			}
		}
	})
	g.System("arrive", func(t *game.Tick) {
		player, at, hero := h.heroes.First()
		if h.transitions.Covered.Any(t) && t.Alive(hero.BoundFor) {
			at.Teleport(t.Placement(hero.BoundFor).Translation())
			hero.BoundFor = 0
			if body := game.Get[Mortal](t, player); body.Health <= 0 {
				body.Health = hero.Hearts
				h.talk.Start(t, script, "Wake")
			}
		}
		for e, place := range places.All() {
			if place.Bounds.Contains(at.XY()) && h.quest.Read().Place != e {
				h.quest.Get().Place = e
				h.enter(t, place)
			}
		}
	}, game.WhilePaused(), game.AtLoad())
}

// spawnObject makes the prefab that an object's class names. The object's properties set its fields.
func spawnObject(t *game.Tick, o tilemap.Object) game.Entity {
	e := o.Instantiate(t, "prefabs/"+o.Class+".toml")
	if place := game.Get[Place](t, e); place != nil {
		place.Bounds = geom.RectAround(o.Position, o.Size)
	}
	if roamer := game.Get[Roamer](t, e); roamer != nil {
		roamer.Home = o.Position
	}
	return e
}

// travel moves the hero to an entity, once the picture has closed.
func (h *hollow) travel(t *game.Tick, to game.Entity) {
	_, _, hero := h.heroes.First()
	hero.BoundFor = to
	h.transitions.To(t, "", transition.Iris(0.9))
}

func (h *hollow) enter(t *game.Tick, place *Place) {
	player, _, hero := h.heroes.First()
	game.Get[camera.Bounds](t, t.Find("camera")).Rect = place.Bounds
	game.Get[scene.Lighting](t, t.Find("map")).Ambient = place.Ambient
	game.Get[scene.Light2D](t, player).Disabled = !place.Underground
	hero.Facing = south

	h.audio.Music(t, h.audio.Load(place.Music.In(t)), 1)
	effects := h.audio.Bus(audio.SFX)
	effects.Reverb = 0
	if place.Underground {
		effects.Reverb = 0.35
	}
}
