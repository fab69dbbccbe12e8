package tmx

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// tileset is a set of tiles, cut from one picture or each with its own.
type tileset struct {
	*rawTileset
	path  string          // of its own file, or of the map that embeds it
	tiles []*mapdata.Tile // in order of ID; a collection's may have gaps
}

// tile returns the tile with an ID, or nil.
func (set *tileset) tile(id int) *mapdata.Tile {
	i, found := slices.BinarySearchFunc(set.tiles, id, func(t *mapdata.Tile, id int) int {
		return cmp.Compare(t.ID, id)
	})
	if !found {
		return nil
	}
	return set.tiles[i]
}

func (set *tileset) describe() string { return fmt.Sprintf("tileset %q, %s,", set.Name, set.path) }

// mapTileset adds a tileset that the map embeds or refers to.
func (l *loader) mapTileset(raw *rawTileset) {
	set := &tileset{rawTileset: raw, path: l.m.Path}
	if raw.Source != "" {
		set = l.readTileset(l.m.Path, raw.Source)
	}
	if set != nil {
		l.addTileset(set, max(raw.FirstGID, 1))
	}
}

// templateTileset finds the tileset of a template among the map's, or adds it after them.
func (l *loader) templateTileset(template, ref string) *tileset {
	file, _ := asset.Resolve(template, ref) // readTileset reports a bad path
	for _, set := range l.tilesets {
		if set.path == file {
			return set
		}
	}
	set := l.readTileset(template, ref)
	if set != nil {
		l.addTileset(set, mapdata.GID(len(l.m.Tiles)))
	}
	return set
}

func (l *loader) readTileset(from, ref string) *tileset {
	var raw rawTileset
	file, err := asset.Resolve(from, ref)
	if err == nil {
		err = readDocument(l.fsys, file, "tileset", &raw.rawRoot, &raw)
	}
	if err != nil {
		l.failVia(err, "a tileset")
		return nil
	}
	return &tileset{rawTileset: &raw, path: file}
}

func (l *loader) addTileset(set *tileset, first mapdata.GID) {
	l.tilesets = append(l.tilesets, set)
	if atlas := l.picture(set.path, &set.rawImage, set.describe()); atlas != nil {
		l.cut(set, atlas)
	} else {
		l.collect(set)
	}
	anchor := anchorOf(set.ObjectAlignment, l.m.Orientation)
	for _, tile := range set.tiles {
		if tile.ID < 0 || tile.ID >= mapdata.MaxGID || int(first)+tile.ID >= mapdata.MaxGID {
			l.fail(tooManyTiles(set))
			set.tiles = nil
			return
		}
		tile.GID = first + mapdata.GID(tile.ID)
		tile.Offset = geom.Vec2(set.TileOffset)
		tile.FitGrid = set.TileRenderSize == "grid"
		tile.KeepShape = set.FillMode == "preserve-aspect-fit"
		l.anchors[tile] = anchor
		for len(l.m.Tiles) <= int(tile.GID) {
			l.m.Tiles = append(l.m.Tiles, nil)
		}
		l.m.Tiles[tile.GID] = tile
	}
	for id, properties := range set.TileProperties {
		if tile := set.tile(id); tile != nil {
			tile.Properties = l.classes.properties(set.path, &rawProperties{properties, set.TilePropertyTypes[id]})
		}
	}
	for i := range set.Tiles {
		l.annotate(set, &set.Tiles[i])
	}
}

func tooManyTiles(set *tileset) error {
	return fault.New("tiled-too-large", "tileset %q takes the map past %d tiles", set.Name, mapdata.MaxGID).
		At(set.path, 0).Fix("use fewer or smaller tilesets")
}

// cut makes the tiles of an atlas. Like Tiled, it counts them from the picture's size.
func (l *loader) cut(set *tileset, atlas *mapdata.Picture) {
	largest := max(set.TileWidth, set.TileHeight, set.Margin, set.Spacing, atlas.Size.X, atlas.Size.Y)
	if min(set.TileWidth, set.TileHeight) < 1 || min(set.Margin, set.Spacing) < 0 || largest > asset.MaxImageSide {
		l.fail(fault.New("tiled-bad-tileset", "tileset %q cannot cut tiles of %dx%d from a picture of %dx%d",
			set.Name, set.TileWidth, set.TileHeight, atlas.Size.X, atlas.Size.Y).
			At(set.path, 0).Fix("keep sizes between 1 and %d pixels", asset.MaxImageSide))
		return
	}
	step := image.Pt(set.TileWidth+set.Spacing, set.TileHeight+set.Spacing)
	columns := max(0, atlas.Size.X-set.Margin+set.Spacing) / step.X
	rows := max(0, atlas.Size.Y-set.Margin+set.Spacing) / step.Y
	l.tiles += columns * rows
	if l.tiles > mapdata.MaxGID {
		l.fail(tooManyTiles(set))
		return
	}
	for id := range columns * rows {
		corner := image.Pt(set.Margin+id%columns*step.X, set.Margin+id/columns*step.Y)
		source := image.Rect(0, 0, set.TileWidth, set.TileHeight).Add(corner)
		set.tiles = append(set.tiles, &mapdata.Tile{ID: id, Picture: atlas, Source: source})
	}
}

// collect makes the tiles of a collection, which each have a picture.
func (l *loader) collect(set *tileset) {
	for i := range set.Tiles {
		raw := &set.Tiles[i]
		picture := l.picture(set.path, &raw.rawImage, set.describe())
		if picture == nil {
			continue
		}
		size := image.Pt(cmp.Or(raw.Width, picture.Size.X), cmp.Or(raw.Height, picture.Size.Y))
		source := image.Rectangle{Max: size}.Add(image.Pt(raw.X, raw.Y))
		set.tiles = append(set.tiles, &mapdata.Tile{ID: raw.ID, Picture: picture, Source: source})
	}
	slices.SortStableFunc(set.tiles, func(a, b *mapdata.Tile) int { return cmp.Compare(a.ID, b.ID) })
}

// annotate adds what the tileset says about one tile. Tiled keeps such notes for tiles that a cropped picture
// no longer has; those are dropped.
func (l *loader) annotate(set *tileset, raw *rawTile) {
	tile := set.tile(raw.ID)
	if tile == nil {
		return
	}
	tile.Class = cmp.Or(raw.Class, raw.Type)
	own := append(tile.Properties, l.classes.properties(set.path, &raw.rawProperties)...)
	tile.Properties = l.classes.withDefaults(own, tile.Class)

	ground := set.collisionGround(tile)
	for i := range raw.ObjectGroup.Objects {
		shape := l.object(set.path, &raw.ObjectGroup.Objects[i])
		l.place(shape, ground)
		tile.Collision = append(tile.Collision, shape)
	}
	for _, frame := range raw.Animation {
		if shown := set.tile(frame.TileID); shown != nil {
			duration := time.Duration(frame.Duration) * time.Millisecond
			tile.Animation = append(tile.Animation, mapdata.Frame{Tile: shown, Duration: duration})
		}
	}
}

// collisionGround takes the coordinates of the collision editor to a tile's pixels. In an isometric tileset
// they run along a diamond at the tile's bottom left.
func (set *tileset) collisionGround(tile *mapdata.Tile) geom.Affine {
	if set.Grid.Orientation != mapdata.Isometric || min(set.Grid.Width, set.Grid.Height) < 1 {
		return geom.AffineIdentity()
	}
	grid := mapdata.Grid{
		Orientation: mapdata.Isometric,
		TileWidth:   set.Grid.Width,
		TileHeight:  set.Grid.Height,
		Rows:        1,
	}
	ground := grid.Ground()
	ground.Origin.Y = float32(tile.Source.Dy() - set.Grid.Height)
	return ground
}

// anchorOf returns where in its box a tile object's position is.
func anchorOf(alignment string, orientation mapdata.Orientation) geom.Vec2 {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
		if orientation == mapdata.Isometric {
			alignment = "bottom"
		}
	}
	along := func(low, high string) float32 {
		switch {
		case strings.Contains(alignment, low):
			return 0
		case strings.Contains(alignment, high):
			return 1
		}
		return 0.5
	}
	return geom.V2(along("left", "right"), along("top", "bottom"))
}
