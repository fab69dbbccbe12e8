package tilemap

import (
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// OnObject has spawn make an entity for each object of a class, in every shared map; "" is for all other classes.
// When the map's file is edited, or its entity is given another, the entities follow: one comes for each new object,
// one goes with its object, and an object that has changed is spawned afresh. The rest stay as play has left them.
// Spawn may return zero for none.
func OnObject(g *game.Game, class string, spawn func(t *game.Tick, o Object) game.Entity) {
	game.Module(g, newSpawner).classes[class] = spawn
}

// population is what has been spawned for an entity's map.
type population struct {
	_       struct{} `og:"name=og.MapObjects"`
	Digest  uint64   // of all the objects together
	Spawned game.List[spawned]
}

// spawned is an object, known by all that it says, and the entity that it became, which may be long gone.
type spawned struct {
	Digest uint64
	Entity game.Entity
}

type spawner struct {
	classes     map[string]func(*game.Tick, Object) game.Entity
	maps        *world.Query1[scene.Tilemap]
	populations world.Component[population]

	entities []game.Entity
	lists    map[*mapdata.Map]*objectList
	version  uint64 // of the assets, when the lists were made
}

// objectList has those objects of a map that the game spawns.
type objectList struct {
	objects []*mapdata.Object
	digests []uint64
	digest  uint64
}

func newSpawner(g *game.Game) *spawner {
	s := &spawner{
		classes:     map[string]func(*game.Tick, Object) game.Entity{},
		maps:        game.Query1[scene.Tilemap](g, game.OnlyShared(), game.ReadOnly()),
		populations: game.Component[population](g),
		lists:       map[*mapdata.Map]*objectList{},
	}
	g.System("og.mapObjects", s.run, game.First(), game.AtLoad(), game.WhilePaused())
	return s
}

func (s *spawner) run(t *game.Tick) {
	if version := t.Assets().Version(); version != s.version {
		s.version = version
		clear(s.lists)
	}
	s.entities = s.entities[:0]
	for e, tilemap := range s.maps.All() {
		if tilemap.Map != 0 {
			s.entities = append(s.entities, e)
		}
	}
	for _, e := range s.entities { // outside the query, so that what is spawned is there at once
		if level := Open(t, e); level.entity != 0 {
			s.follow(t, level)
		}
	}
}

// follow brings a map's entities into line with its objects.
func (s *spawner) follow(t *game.Tick, level Level) {
	now := s.listOf(level.data)
	earlier := map[uint64][]game.Entity{}
	if p := s.populations.Read(level.entity); p != nil {
		if p.Digest == now.digest {
			return
		}
		earlier = keep(t, p.Spawned.Items(t), now.digests)
	}
	all := make([]spawned, len(now.objects))
	for i, digest := range now.digests {
		all[i].Digest = digest
		if kept := earlier[digest]; len(kept) > 0 {
			all[i].Entity, earlier[digest] = kept[0], kept[1:]
		} else {
			all[i].Entity = s.spawnerOf(now.objects[i])(t, level.object(now.objects[i]))
		}
	}
	if t.Alive(level.entity) {
		t.Add(level.entity, population{Digest: now.digest, Spawned: game.NewList(t, all...)})
	}
}

// keep returns, by digest, the entities whose objects are still wanted. It despawns the others.
func keep(t *game.Tick, before []spawned, wanted []uint64) map[uint64][]game.Entity {
	counts := map[uint64]int{}
	for _, digest := range wanted {
		counts[digest]++
	}
	kept := map[uint64][]game.Entity{}
	for _, s := range slices.Clone(before) {
		if len(kept[s.Digest]) < counts[s.Digest] {
			kept[s.Digest] = append(kept[s.Digest], s.Entity)
		} else if t.Alive(s.Entity) {
			t.Despawn(s.Entity)
		}
	}
	return kept
}

func (s *spawner) spawnerOf(o *mapdata.Object) func(*game.Tick, Object) game.Entity {
	if spawn := s.classes[o.Class]; spawn != nil {
		return spawn
	}
	return s.classes[""]
}

func (s *spawner) listOf(m *mapdata.Map) *objectList {
	if known := s.lists[m]; known != nil {
		return known
	}
	list := new(objectList)
	for o := range m.Objects() {
		if s.spawnerOf(o) != nil {
			list.objects = append(list.objects, o)
			list.digests = append(list.digests, digestOf(m, o))
		}
	}
	list.digest = xxh3.HashString(fmt.Sprint(list.digests))
	s.lists[m] = list
	return list
}

// digestOf sums up all that a game can learn of an object but its id, which LDtk's do not keep.
func digestOf(m *mapdata.Map, o *mapdata.Object) uint64 {
	said := fmt.Sprintln(m.Path, o.Name, o.Class, o.Properties, o.Layer.Offset, o.Box, o.Space, o.Points)
	return xxh3.HashString(said)
}
