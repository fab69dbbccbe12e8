package tilemap

import (
	"image"
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Tile returns the tile in a cell of a layer, after edits, or nil.
func (l Level) Tile(layer string, cell image.Point) *tiled.Tile {
	found := l.layer(layer)
	if found == nil {
		return nil
	}
	return l.tile(found, cell)
}

// TileAt returns the topmost tile at a point of the world, after edits, or nil.
func (l Level) TileAt(p geom.Vec2) *tiled.Tile {
	pixel := l.place.Inverse().Point(p)
	for _, layer := range slices.Backward(l.data.Layers) {
		if layer.Kind != mapdata.TileLayer {
			continue
		}
		if tile := l.tile(layer, layer.Grid.CellAt(pixel.Sub(layer.Offset))); tile != nil {
			return tile
		}
	}
	return nil
}

// Set changes a cell, for drawing and for physics; a gid of 0 empties it. The change is kept in the entity's
// Tilemap, and the file stays as it is.
func (l Level) Set(layer string, cell image.Point, gid tiled.GID) {
	found := l.layer(layer)
	tilemap := game.Get[scene.Tilemap](l.t, l.entity)
	if found == nil || tilemap == nil {
		return
	}
	list, index := l.edits()
	if i := index.Find(found, cell.X, cell.Y); i >= 0 {
		list[i].Tile = uint32(gid)
		return
	}
	edit := scene.TileEdit{Layer: int32(found.Index), X: int32(cell.X), Y: int32(cell.Y), Tile: uint32(gid)}
	tilemap.Edits.Append(l.t, edit)
}

// Tiles yields the cells of a layer that are not empty, after edits.
func (l Level) Tiles(layer string) iter.Seq2[image.Point, *tiled.Tile] {
	return func(yield func(image.Point, *tiled.Tile) bool) {
		found := l.layer(layer)
		if found == nil {
			return
		}
		visit := func(cell image.Point) bool {
			tile := l.tile(found, cell)
			return tile == nil || yield(cell, tile)
		}
		for cell := range found.Cells() {
			if !visit(cell) {
				return
			}
		}
		for _, cell := range l.addedCells(found) {
			if !visit(cell) {
				return
			}
		}
	}
}

// addedCells lists the cells of a layer that have an edit, and are empty in the file.
func (l Level) addedCells(layer *mapdata.Layer) (cells []image.Point) {
	list, index := l.edits()
	for i, edit := range list {
		x, y := int(edit.X), int(edit.Y)
		if index.Find(layer, x, y) == i && layer.At(x, y) == 0 {
			cells = append(cells, image.Pt(x, y))
		}
	}
	return cells
}

func (l Level) tile(layer *mapdata.Layer, cell image.Point) *tiled.Tile {
	list, index := l.edits()
	return l.Map.Tile(index.At(list, layer, cell.X, cell.Y))
}

// edits returns the entity's edits, of which it has none once it is gone, and their index.
func (l Level) edits() (list []scene.TileEdit, index *mapdata.Edits) {
	if tilemap := game.Read[scene.Tilemap](l.t, l.entity); tilemap != nil {
		list = tilemap.Edits.Items(l.t)
	}
	return list, l.data.Edits(uint64(l.entity), l.t.Serial(), list)
}

// layer finds a tile layer, and warns if there is none.
func (l Level) layer(name string) *mapdata.Layer {
	for _, layer := range l.data.Layers {
		if layer.Name == name && layer.Kind == mapdata.TileLayer {
			return layer
		}
	}
	if l.Err != nil {
		return nil
	}
	var names []string
	for _, layer := range l.data.Layers {
		if layer.Kind == mapdata.TileLayer {
			names = append(names, layer.Name)
		}
	}
	l.t.Warn(fault.New("tilemap-unknown-layer", "there is no tile layer %q", name).
		At(l.data.Path, 0).Fix("%s", fault.Suggest(name, names)))
	return nil
}
