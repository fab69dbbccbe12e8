// Package tilemap lets a game read and change the Tiled or LDtk map that an entity shows, in the world's units.
//
//	g.Start(func(t *game.Tick) { t.Spawn(game.At(0, 0), tilemap.New(t, "levels/1.tmx", 1)) })
//	tilemap.OnObject(g, "coin", func(t *game.Tick, o tilemap.Object) game.Entity {
//		return t.Instantiate("prefabs/coin.toml", o.Transform())
//	})
//
// docs/tilemaps.md is the manual.
package tilemap

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// New returns the component that shows a map with cells tileSize units wide; 0 is their width in pixels.
func New(from game.Library, path string, tileSize float32) scene.Tilemap {
	return scene.Tilemap{Map: game.Asset[asset.Map](from, path), TileSize: tileSize}
}

// Level is an entity's map, where that entity is. Use it within one tick.
type Level struct {
	// Map is the file, in the editor's own terms and without edits. Do not change it.
	Map *tiled.Map
	// Err says why the file did not load. Map is then its last good version, or empty.
	Err error

	t      *game.Tick
	entity game.Entity
	data   *mapdata.Map
	place  geom.Affine // from the map's pixels to the world
}

// Open loads the map of an entity's Tilemap, and warns if it cannot.
func Open(t *game.Tick, e game.Entity) Level {
	l := Level{t: t, place: geom.AffineIdentity()}
	tilemap := game.Read[scene.Tilemap](t, e)
	if tilemap == nil {
		l.Err = fault.New("tilemap-missing", "entity %s has no og.Tilemap", t.ID(e)).
			Fix("add one; if it was spawned inside a loop over a query, open it after that loop")
	} else {
		l.Map, l.Err = tiled.Maps.Get(t.Assets(), asset.ID(tilemap.Map))
	}
	t.Warn(l.Err)
	if l.Map == nil {
		l.Map = &tiled.Map{TileWidth: 1, TileHeight: 1}
		l.data = mapdata.Of(l.Map)
		return l
	}
	l.entity = e
	l.data = mapdata.Of(l.Map)
	l.place = t.Placement(e).Affine().Mul(tilemap.Space(l.Map.TileWidth))
	return l
}

// Bounds returns the box round the map.
func (l Level) Bounds() geom.Rect { return l.place.Rect(l.data.Bounds()) }

// Rect returns the box round a cell. Cells are numbered as in the editor, with Y down.
func (l Level) Rect(cell image.Point) geom.Rect { return l.place.Rect(l.data.Cell(cell.X, cell.Y)) }

// Cell returns the cell that holds a point of the world.
func (l Level) Cell(p geom.Vec2) image.Point { return l.data.CellAt(l.place.Inverse().Point(p)) }

// CellIn is [Level.Cell] for a layer that has an offset, or its own size of cell.
func (l Level) CellIn(layer string, p geom.Vec2) image.Point {
	found := l.layer(layer)
	if found == nil {
		return l.Cell(p)
	}
	return found.Grid.CellAt(l.place.Inverse().Point(p).Sub(found.Offset))
}
