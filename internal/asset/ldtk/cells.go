package ldtk

import (
	"encoding/binary"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// cell is all that one cell holds.
type cell struct {
	value int // of the int grid
	tiles []stacked
}

// stacked is one of a cell's tiles.
type stacked struct {
	rawTile
	offset image.Point // from the cell's corner
	depth  int
}

// addCells adds an instance of a layer whose first cell is at first.
func (l *loader) addCells(layer *mapdata.Layer, def *rawLayerDef, raw *rawLayer, first image.Point) {
	tiles := slices.Concat(raw.GridTiles, raw.AutoLayerTiles)
	if n := len(raw.IntGridCSV); n > 0 && (raw.Columns < 1 || n%raw.Columns != 0 || n/raw.Columns != raw.Rows) {
		l.broken("layer %s has %d values for %dx%d cells", raw.Identifier, n, raw.Columns, raw.Rows)
		return
	}
	set := &tileset{}
	if raw.TilesetUID != nil && len(tiles) > 0 {
		set = l.tileset(*raw.TilesetUID)
	}
	cells := stack(tiles, def, set.side, image.Rect(0, 0, raw.Columns, raw.Rows))
	for i, value := range raw.IntGridCSV {
		if value != 0 {
			at := image.Pt(i%raw.Columns, i/raw.Columns)
			cells[at] = cell{value, cells[at].tiles}
		}
	}
	layer.Count += len(tiles)
	l.cells += occupied(cells)
	if l.cells > mapdata.MaxCells {
		l.tooLarge("cells", mapdata.MaxCells)
		return
	}

	for _, at := range slices.SortedFunc(maps.Keys(cells), mapdata.RowByRow) {
		gid := l.tileOf(cells[at], def, raw, set)
		if gid == 0 {
			return
		}
		layer.Set(first.X+at.X, first.Y+at.Y, gid)
	}
}

// occupied counts the cells of the whole chunks that some cells will be kept in.
func occupied(cells map[image.Point]cell) int {
	chunks := map[image.Point]bool{}
	for at := range cells {
		chunks[mapdata.ChunkOf(at.X, at.Y)] = true
	}
	return len(chunks) * mapdata.ChunkSize * mapdata.ChunkSize
}

// stack sorts tiles into the cells that their middles are in. A rule may move a tile over its neighbours, so each
// gets a depth above those that came before it and that it may overlap.
func stack(tiles []rawTile, def *rawLayerDef, side int, within image.Rectangle) map[image.Point]cell {
	grid := squareGrid(def.GridSize)
	spare := float32(def.GridSize - side)
	pivot := image.Pt(geom.FloorInt(spare*def.TilePivotX), geom.FloorInt(spare*def.TilePivotY))
	reach := min(max(side, 1), 8*def.GridSize) // past which the order of two tiles is left to their cells
	cells := map[image.Point]cell{}
	depths := map[image.Point]int{}
	for _, tile := range tiles {
		px := image.Pt(int(tile.Px[0]), int(tile.Px[1]))
		corner := px.Add(pivot)
		last := corner.Add(image.Pt(reach-1, reach-1))
		covered := grid.Covering(geom.Rect{Min: mapdata.Vec(corner), Max: mapdata.Vec(last)})
		depth := 0
		forEach(covered, func(at image.Point) { depth = max(depth, depths[at]) })
		forEach(covered, func(at image.Point) { depths[at] = depth + 1 })

		at := grid.CellAt(mapdata.Vec(px).Add(geom.V2(0.5, 0.5).Scale(float32(def.GridSize))))
		at.X = max(min(at.X, within.Max.X-1), 0) // a cell outside is another level's
		at.Y = max(min(at.Y, within.Max.Y-1), 0)
		c := cells[at]
		c.tiles = append(c.tiles, stacked{tile, corner.Sub(at.Mul(def.GridSize)), depth})
		cells[at] = c
	}
	return cells
}

// forEach visits a block of cells, as far as a tile can reach.
func forEach(cells image.Rectangle, visit func(image.Point)) {
	const maxSide = 16
	for y := cells.Min.Y; y < min(cells.Max.Y, cells.Min.Y+maxSide); y++ {
		for x := cells.Min.X; x < min(cells.Max.X, cells.Min.X+maxSide); x++ {
			visit(image.Pt(x, y))
		}
	}
}

func (t stacked) alpha() float32 {
	if t.A == nil {
		return 1
	}
	return *t.A
}

// key is the same for cells that hold the same.
func (c cell) key(def *rawLayerDef, raw *rawLayer) string {
	numbers := []int{def.UID, -1, c.value}
	if raw.TilesetUID != nil {
		numbers[1] = *raw.TilesetUID
	}
	for _, t := range c.tiles {
		alpha := int(math.Float32bits(t.alpha()))
		numbers = append(numbers, t.T, int(t.Src[0]), int(t.Src[1]), int(t.F), alpha, t.offset.X, t.offset.Y, t.depth)
	}
	var key []byte
	for _, n := range numbers {
		key = binary.AppendVarint(key, int64(n))
	}
	return string(key)
}

// addTile numbers a tile. It returns 0 if there are too many.
func (l *loader) addTile(key string, tile *mapdata.Tile) mapdata.GID {
	if len(l.m.Tiles) == mapdata.MaxGID {
		l.tooLarge("different cells", mapdata.MaxGID)
		return 0
	}
	tile.GID = mapdata.GID(len(l.m.Tiles))
	l.m.Tiles = append(l.m.Tiles, tile)
	l.tiles[key] = tile.GID
	return tile.GID
}

// tileOf returns the map's tile for what a cell holds.
func (l *loader) tileOf(c cell, def *rawLayerDef, raw *rawLayer, set *tileset) mapdata.GID {
	key := c.key(def, raw)
	if gid, known := l.tiles[key]; known {
		return gid
	}
	tile := &mapdata.Tile{ID: -1}
	var names []string // that may say how it collides, the most general first
	for _, t := range c.tiles {
		if set.picture != nil {
			tile.Stamps = append(tile.Stamps, t.stamp(set))
		}
		tile.ID = t.T
		for _, tag := range set.tags[t.T] {
			tile.Class = tag
			tile.Properties = mapdata.Inherit(mapdata.Properties{boolean(tag, true)}, tile.Properties)
			names = append(names, tag)
		}
		if data, ok := set.data[t.T]; ok {
			tile.Properties = mapdata.Inherit(mapdata.Properties{text("data", data)}, tile.Properties)
		}
	}
	if c.value != 0 {
		value, group := def.value(c.value)
		tile.Class = value.Identifier
		tile.Properties = mapdata.Inherit(mapdata.Properties{integer("value", c.value)}, tile.Properties)
		names = append([]string{"solid", def.Identifier, group, value.Identifier}, names...)
		if raw.TilesetUID == nil && !l.isSource(def) {
			whole := geom.AffineTRS(geom.Vec2{}, 0, mapdata.Vec(image.Pt(def.GridSize, def.GridSize)))
			tile.Stamps = append(tile.Stamps, mapdata.Stamp{Place: whole, Color: color(value.Color)})
		}
	}
	tile.Properties = mapdata.Inherit(collision(names), tile.Properties)
	return l.addTile(key, tile)
}

func (t stacked) stamp(set *tileset) mapdata.Stamp {
	var flips mapdata.GID
	if t.F&1 != 0 {
		flips |= mapdata.FlipX
	}
	if t.F&2 != 0 {
		flips |= mapdata.FlipY
	}
	source := image.Rect(0, 0, set.side, set.side)
	size := mapdata.Vec(source.Max)
	return mapdata.Stamp{
		Picture: set.picture,
		Source:  source.Add(image.Pt(int(t.Src[0]), int(t.Src[1]))),
		Place:   geom.AffineTRS(mapdata.Vec(t.offset).AddScaled(size, 0.5), 0, size).Mul(mapdata.Flip(flips)),
		Color:   geom.Color{R: 1, G: 1, B: 1, A: t.alpha()},
		Depth:   t.depth,
	}
}

// value finds a value of an int grid, and the name of its group.
func (def *rawLayerDef) value(number int) (value rawValue, group string) {
	for _, v := range def.IntGridValues {
		if v.Value == number {
			value = v
		}
	}
	for _, g := range def.IntGridValuesGroups {
		if g.UID == value.GroupUID {
			group = g.Identifier
		}
	}
	return value, group
}

// isSource reports whether an auto-layer gives an int grid its looks.
func (l *loader) isSource(def *rawLayerDef) bool {
	return slices.ContainsFunc(l.project.Defs.Layers, func(other rawLayerDef) bool {
		return other.AutoSourceLayerDefUID != nil && *other.AutoSourceLayerDefUID == def.UID
	})
}
