package tiled

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// mapTileset adds a tileset that the map embeds or refers to.
func (l *loader) mapTileset(raw *rawTileset) {
	first, file := max(raw.FirstGID, 1), l.m.Path
	if raw.Source != "" {
		if raw, file = l.readTileset(file, raw.Source); raw == nil {
			return
		}
	}
	l.tileset(file, raw, first).FirstGID = first
}

// templateTileset finds the tileset of a template among the map's, or adds it.
func (l *loader) templateTileset(template, ref string) *Tileset {
	file, _ := asset.Resolve(template, ref) // readTileset reports a bad path
	if i := slices.IndexFunc(l.m.Tilesets, func(set *Tileset) bool { return set.Path == file }); i >= 0 {
		return l.m.Tilesets[i]
	}
	raw, file := l.readTileset(template, ref)
	if raw == nil {
		return nil
	}
	return l.tileset(file, raw, GID(len(l.m.tiles)))
}

func (l *loader) readTileset(from, ref string) (*rawTileset, string) {
	var raw rawTileset
	file, err := asset.Resolve(from, ref)
	if err == nil {
		err = readDocument(l.fsys, file, "tileset", &raw.rawRoot, &raw)
	}
	if err != nil {
		l.failVia(err, "a tileset")
		return nil, ""
	}
	return &raw, file
}

func (l *loader) tileset(file string, raw *rawTileset, first GID) *Tileset {
	set := &Tileset{
		Name: raw.Name, Class: raw.Class, Path: file,
		Offset:     geom.Vec2(raw.TileOffset),
		Properties: properties(file, raw.Properties),
		anchor:     l.anchor(raw.ObjectAlignment),
		fitGrid:    raw.TileRenderSize == "grid",
		keepShape:  raw.FillMode == "preserve-aspect-fit",
	}
	l.m.Tilesets = append(l.m.Tilesets, set)
	owner := fmt.Sprintf("tileset %q, %s,", raw.Name, file)
	if atlas := l.picture(file, &raw.rawImage, owner); atlas.Path != "" {
		l.cut(set, atlas, raw)
	} else {
		l.collect(set, raw, owner)
	}
	for _, tile := range set.Tiles {
		if tile.ID < 0 || tile.ID >= maxGID || int(first)+tile.ID >= maxGID {
			l.fail(tooManyTiles(set))
			set.Tiles = nil
			return set
		}
		tile.GID = first + GID(tile.ID)
		l.m.tiles = append(l.m.tiles, make([]*Tile, max(0, int(tile.GID)+1-len(l.m.tiles)))...)
		l.m.tiles[tile.GID] = tile
	}
	for i := range raw.Tiles {
		l.describe(set, &raw.Tiles[i])
	}
	return set
}

func tooManyTiles(set *Tileset) error {
	return fault.New("tiled-too-large", "tileset %q takes the map past %d tiles", set.Name, maxGID).At(set.Path, 0).Fix("use fewer or smaller tilesets")
}

// cut makes the tiles of an atlas. Like Tiled, it counts them from the picture's size.
func (l *loader) cut(set *Tileset, atlas Picture, raw *rawTileset) {
	if min(raw.TileWidth, raw.TileHeight) < 1 || min(raw.Margin, raw.Spacing) < 0 ||
		max(raw.TileWidth, raw.TileHeight, raw.Margin, raw.Spacing, atlas.Size.X, atlas.Size.Y) > asset.MaxImageSide {
		l.fail(fault.New("tiled-bad-tileset", "tileset %q cannot cut tiles of %dx%d from a picture of %dx%d",
			set.Name, raw.TileWidth, raw.TileHeight, atlas.Size.X, atlas.Size.Y).
			At(set.Path, 0).Fix("keep sizes between 1 and %d pixels", asset.MaxImageSide))
		return
	}
	step := image.Pt(raw.TileWidth+raw.Spacing, raw.TileHeight+raw.Spacing)
	columns := max(0, atlas.Size.X-raw.Margin+raw.Spacing) / step.X
	count := columns * (max(0, atlas.Size.Y-raw.Margin+raw.Spacing) / step.Y)
	if l.tiles += count; l.tiles > maxGID {
		l.fail(tooManyTiles(set))
		return
	}
	for id := range count {
		corner := image.Pt(raw.Margin+id%columns*step.X, raw.Margin+id/columns*step.Y)
		source := image.Rect(0, 0, raw.TileWidth, raw.TileHeight).Add(corner)
		set.Tiles = append(set.Tiles, &Tile{Tileset: set, ID: id, Picture: atlas, Source: source})
	}
}

// collect makes the tiles of a collection, which each have a picture.
func (l *loader) collect(set *Tileset, raw *rawTileset, owner string) {
	for i := range raw.Tiles {
		t := &raw.Tiles[i]
		if p := l.picture(set.Path, &t.rawImage, owner); p.Path != "" {
			source := image.Rect(0, 0, cmp.Or(t.Width, p.Size.X), cmp.Or(t.Height, p.Size.Y)).Add(image.Pt(t.X, t.Y))
			set.Tiles = append(set.Tiles, &Tile{Tileset: set, ID: t.ID, Picture: p, Source: source})
		}
	}
	slices.SortStableFunc(set.Tiles, func(a, b *Tile) int { return cmp.Compare(a.ID, b.ID) })
}

// describe adds what the tileset says about one tile. Tiled keeps such notes
// for tiles that a cropped picture no longer has; those are dropped.
func (l *loader) describe(set *Tileset, raw *rawTile) {
	tile := set.Tile(raw.ID)
	if tile == nil {
		return
	}
	tile.Class = cmp.Or(raw.Class, raw.Type)
	tile.Properties = properties(set.Path, raw.Properties)
	tile.Collision = l.objects(set.Path, &raw.ObjectGroup, nil)
	for _, frame := range raw.Animation {
		if shown := set.Tile(frame.TileID); shown != nil {
			tile.Animation = append(tile.Animation, Frame{shown, time.Duration(frame.Duration) * time.Millisecond})
		}
	}
}

// Tile is the tile with an ID, or nil.
func (set *Tileset) Tile(id int) *Tile {
	if i, ok := slices.BinarySearchFunc(set.Tiles, id, func(t *Tile, id int) int { return cmp.Compare(t.ID, id) }); ok {
		return set.Tiles[i]
	}
	return nil
}

func (l *loader) anchor(alignment string) geom.Vec2 {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
		if l.m.Orientation == Isometric {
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
