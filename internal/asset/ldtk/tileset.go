package ldtk

import (
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
)

// tileset is a picture, and what the project says about its tiles.
type tileset struct {
	picture *mapdata.Picture // nil for the editor's own icons, which are not ours to draw
	side    int
	tags    map[int][]string // by tile
	data    map[int]string
}

// tileset opens a tileset when it is first used, so that one that nothing uses need not exist.
func (l *loader) tileset(uid int) *tileset {
	if set := l.tilesets[uid]; set != nil {
		return set
	}
	set := &tileset{tags: map[int][]string{}, data: map[int]string{}}
	l.tilesets[uid] = set
	i := slices.IndexFunc(l.project.Defs.Tilesets, func(raw rawTileset) bool { return raw.UID == uid })
	if i < 0 {
		l.broken("tileset %d is used, but not defined", uid)
		return set
	}
	raw := &l.project.Defs.Tilesets[i]
	set.side = int(raw.TileGridSize)
	if raw.RelPath != "" {
		set.picture = l.picture(raw.RelPath, image.Pt(raw.PxWid, raw.PxHei), "tileset "+raw.Identifier)
	}
	for _, tag := range raw.EnumTags {
		for _, id := range tag.TileIDs {
			set.tags[id] = append(set.tags[id], tag.EnumValueID)
		}
	}
	for _, custom := range raw.CustomData {
		set.data[custom.TileID] = custom.Data
	}
	return set
}
