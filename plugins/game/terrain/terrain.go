// Package terrain puts ground from a heightmap into a game, and answers how high
// it is. It is drawn with levels of detail, and characters walk on it.
//
//	land := terrain.Use(g)
//	g.Start(func(t *game.Tick) {
//		t.Spawn(game.At3(0, 0, 0), scene.Terrain{Heightmap: t.Image("hills.png"), Height: 40})
//		spot, _ := land.At(t, 10, -20)
//		t.Spawn(game.Transform{Position: spot.Point}, physics3d.Character{})
//	})
//
// docs/terrain.md is the manual.
package terrain

import (
	"github.com/ogkernel/ogkernel/plugins/asset/heightmap"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Module is the terrains of one game.
type Module struct {
	space    *physics3d.Module
	terrains *world.Query1[scene.Terrain]
}

// Use adds terrains to a game, and with them [physics3d.Use].
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		return &Module{physics3d.Use(g), game.Query1[scene.Terrain](g, game.OnlyShared(), game.ReadOnly())}
	})
}

// Spot is a place on the ground.
type Spot struct {
	Terrain game.Entity
	Point   game.Vec3
	Normal  game.Vec3 // of the triangle there
}

// At returns the ground at a world X and Z: the highest, if terrains overlap.
// It takes them to be upright; cast a ray at one that is tilted.
func (m *Module) At(t *game.Tick, x, z float32) (spot Spot, found bool) {
	for e, terrain := range m.terrains.All() {
		heights := game.Load(t, heightmap.Maps, terrain.Heightmap)
		if heights == nil {
			continue
		}
		place := t.Placement(e).Mul(terrain.Grid(heights))
		across, along, from := place.Column(0).XYZ(), place.Column(2).XYZ(), geom.V3(x, 0, z).Sub(place.Translation())
		from.Y = 0
		u, v := from.Dot(across)/across.LenSq(), from.Dot(along)/along.LenSq()
		const slack = 1e-3 // of a cell, so that the very edge counts
		right, bottom := float32(heights.Columns-1), float32(heights.Rows-1)
		inside := u >= -slack && v >= -slack && u <= right+slack && v <= bottom+slack
		if !inside {
			continue
		}
		height, rise := heights.Surface(u, v)
		if y := place.Point(geom.V3(u, height, v)).Y; !found || y > spot.Point.Y {
			normal := place.Vector(geom.V3(0, rise.Y, 1)).Cross(place.Vector(geom.V3(1, rise.X, 0))).Normalize()
			spot, found = Spot{e, geom.V3(x, y, z), normal.Scale(geom.Sign(normal.Y))}, true
		}
	}
	return spot, found
}

// Height is the height of [Module.At], or 0 where there is no ground.
func (m *Module) Height(t *game.Tick, x, z float32) float32 {
	spot, _ := m.At(t, x, z)
	return spot.Point.Y
}

// Ray returns the first ground on the line between two points.
func (m *Module) Ray(t *game.Tick, from, to game.Vec3) (Spot, bool) {
	hit, ok := m.space.Ray(t, from, to, physics3d.Filter{Layers: physics3d.Terrains})
	return Spot{hit.Entity, hit.Point, hit.Normal}, ok
}
