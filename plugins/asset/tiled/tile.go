package tiled

import (
	"image"
	"time"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// GID is the content of a cell: a tile's number across all of the map's
// tilesets, with flags in the top four bits. Zero is empty.
type GID uint32

// The flags of a GID. The diagonal flip, which swaps X and Y, applies first.
const (
	FlipX        GID = 1 << 31
	FlipY        GID = 1 << 30
	FlipDiagonal GID = 1 << 29 // on a hexagonal map, a turn of 60 degrees
	Turn120      GID = 1 << 28 // on a hexagonal map only
)

// Bare is g without its flags.
func (g GID) Bare() GID { return g &^ g.Flags() }

// Flags is g without its tile.
func (g GID) Flags() GID { return g & (FlipX | FlipY | FlipDiagonal | Turn120) }

// Picture is an image file that a map uses.
type Picture struct {
	Path string // empty when there is none
	ID   asset.Image
	Size image.Point
	Key  geom.Color // pixels of this colour are transparent, unless its alpha is 0
}

// Tileset is a set of tiles, cut from one picture or each with its own.
type Tileset struct {
	Name, Class string
	Path        string // of its own file, or of the map that embeds it
	// FirstGID is 0 for a tileset that only a template uses; its tiles then
	// have numbers after the map's own.
	FirstGID   GID
	Offset     geom.Vec2 // added to where each tile is drawn
	Properties Properties
	Tiles      []*Tile // in order of ID; a collection's may have gaps

	anchor    geom.Vec2 // where in its box a tile object's position is
	fitGrid   bool      // tiles are drawn at the size of a cell
	keepShape bool      // and are not stretched out of shape
}

// Tile is one tile of a tileset.
type Tile struct {
	Tileset    *Tileset
	ID         int // within the tileset
	GID        GID
	Class      string
	Picture    Picture
	Source     image.Rectangle // the tile's pixels within the picture
	Properties Properties
	Animation  []Frame
	Collision  []*Object // drawn in the collision editor, in the tile's own pixels
}

// Frame is one step of a tile's animation.
type Frame struct {
	Tile     *Tile
	Duration time.Duration
}

// At is the tile that shows in place of t when the map has run for a time.
func (t *Tile) At(elapsed time.Duration) *Tile {
	var period time.Duration
	for _, frame := range t.Animation {
		period += frame.Duration
	}
	if period > 0 {
		elapsed %= period
		for _, frame := range t.Animation {
			if elapsed -= frame.Duration; elapsed < 0 {
				return frame.Tile
			}
		}
	}
	return t
}
