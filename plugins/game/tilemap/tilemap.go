// Package tilemap lets a game read and change the Tiled map that an entity
// shows, in the world's units.
//
//	e := t.Spawn(game.At(0, 0), tilemap.New(t, "levels/1.tmx", 1))
//	for o := range tilemap.Open(t, e).Objects("coin") {
//		t.Instantiate("prefabs/coin.toml", o.Transform())
//	}
//
// docs/tilemaps.md is the manual.
package tilemap

import (
	"image"
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// New is the component that shows a map with cells tileSize units wide; 0 is their width in pixels.
func New(from game.Library, path string, tileSize float32) scene.Tilemap {
	return scene.Tilemap{Map: game.Asset[asset.Map](from, path), TileSize: tileSize}
}

// Level is an entity's map, where that entity is. Use it within one tick.
type Level struct {
	// Map is the file, in Tiled's own terms and without edits. Do not change it.
	Map *tiled.Map
	// Err says why the file did not load. Map is then its last good version, or empty.
	Err error

	t      *game.Tick
	entity game.Entity
	place  geom.Affine // from the map's pixels to the world
}

var empty = &tiled.Map{Orientation: tiled.Orthogonal, TileWidth: 1, TileHeight: 1}

// Open loads the map of an entity's Tilemap, and warns if it cannot.
func Open(t *game.Tick, e game.Entity) Level {
	l := Level{Map: empty, t: t, place: geom.AffineIdentity()}
	if tilemap := game.Read[scene.Tilemap](t, e); tilemap == nil {
		l.Err = fault.New("tilemap-missing", "entity %s has no og.Tilemap", t.ID(e)).
			Fix("add one; if it was spawned inside a loop over a query, open it after that loop")
	} else {
		var m *tiled.Map
		if m, l.Err = tiled.Maps.Get(t.Assets(), asset.ID(tilemap.Map)); m != nil {
			l.Map, l.entity, l.place = m, e, t.Placement(e).Affine().Mul(tilemap.Space(m.TileWidth))
		}
	}
	t.Warn(l.Err)
	return l
}

// Bounds is the box round the map.
func (l Level) Bounds() geom.Rect { return l.place.Rect(l.Map.Bounds()) }

// Rect is the box round a cell. Cells are numbered as in Tiled, with Y down.
func (l Level) Rect(cell image.Point) geom.Rect { return l.place.Rect(l.Map.Cell(cell.X, cell.Y)) }

// Cell is the cell that holds a point of the world.
func (l Level) Cell(p geom.Vec2) image.Point { return l.Map.CellAt(l.place.Inverse().Point(p)) }

// layer finds a tile layer, and warns if there is none.
func (l Level) layer(name string) *tiled.Layer {
	layer := l.Map.Layer(name)
	if layer != nil && layer.Kind == tiled.TileLayer {
		return layer
	}
	if l.Err == nil {
		var names []string
		for _, layer := range l.Map.Layers {
			if layer.Kind == tiled.TileLayer {
				names = append(names, layer.Name)
			}
		}
		l.t.Warn(fault.New("tilemap-unknown-layer", "there is no tile layer %q", name).At(l.Map.Path, 0).Fix("%s", fault.Suggest(name, names)))
	}
	return nil
}

// Tile is the tile in a cell of a layer, after edits, or nil.
func (l Level) Tile(layer string, cell image.Point) *tiled.Tile {
	if found := l.layer(layer); found != nil {
		return l.Map.Tile(l.gid(found, cell))
	}
	return nil
}

// TileAt is the topmost tile at a point of the world, after edits, or nil.
func (l Level) TileAt(p geom.Vec2) *tiled.Tile {
	pixel := l.place.Inverse().Point(p)
	for _, layer := range slices.Backward(l.Map.Layers) {
		if tile := l.Map.Tile(l.gid(layer, l.Map.CellAt(pixel.Sub(layer.Offset)))); tile != nil {
			return tile
		}
	}
	return nil
}

func (l Level) gid(layer *tiled.Layer, cell image.Point) tiled.GID {
	if edit := find(l.edits(), layer, cell); edit != nil {
		return tiled.GID(edit.Tile)
	}
	return layer.At(cell.X, cell.Y)
}

// edits has none once the entity is gone.
func (l Level) edits() []scene.TileEdit {
	if tilemap := game.Read[scene.Tilemap](l.t, l.entity); tilemap != nil {
		return tilemap.Edits.Items(l.t)
	}
	return nil
}

func find(edits []scene.TileEdit, layer *tiled.Layer, cell image.Point) *scene.TileEdit {
	for i, e := range slices.Backward(edits) {
		if int(e.Layer) == layer.Index && int(e.X) == cell.X && int(e.Y) == cell.Y {
			return &edits[i]
		}
	}
	return nil
}

// Set changes a cell, for drawing and for physics; a gid of 0 empties it. The
// change is kept in the entity's Tilemap, and the file stays as it is.
func (l Level) Set(layer string, cell image.Point, gid tiled.GID) {
	found, tilemap := l.layer(layer), game.Get[scene.Tilemap](l.t, l.entity)
	if found == nil || tilemap == nil {
		return
	}
	edits := &tilemap.Edits
	if edit := find(edits.Items(l.t), found, cell); edit != nil {
		edit.Tile = uint32(gid)
	} else {
		edits.Append(l.t, scene.TileEdit{Layer: int32(found.Index), X: int32(cell.X), Y: int32(cell.Y), Tile: uint32(gid)})
	}
}

// Tiles yields the non-empty cells of a layer, after edits.
func (l Level) Tiles(layer string) iter.Seq2[image.Point, *tiled.Tile] {
	return func(yield func(image.Point, *tiled.Tile) bool) {
		found := l.layer(layer)
		if found == nil {
			return
		}
		for cell := range found.Cells() {
			if tile := l.Map.Tile(l.gid(found, cell)); tile != nil && !yield(cell, tile) {
				return
			}
		}
		for _, e := range slices.Clone(l.edits()) {
			cell, tile := image.Pt(int(e.X), int(e.Y)), l.Map.Tile(tiled.GID(e.Tile))
			if int(e.Layer) == found.Index && found.At(cell.X, cell.Y) == 0 && tile != nil && !yield(cell, tile) {
				return
			}
		}
	}
}
