package scene

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Tilemap draws a Tiled map with its top left corner at an entity's Transform,
// so that its rows run down into negative Y.
//
// The map's layers are drawn in their order, behind the sprites of the same
// Layer. One that has an int property "layer" has that added to its Layer, which
// is how a foreground is made.
type Tilemap struct {
	Map      asset.Map
	Edits    world.List[TileEdit] // changes to the file's cells; of two, the later wins
	TileSize float32              `og:"min=0"` // the width of a cell in world units; zero is its width in pixels
	Color    geom.Color           `og:"default=[1,1,1,1]"`
	Layer    int16
	Filter   Filter // zero follows the Window
	// AllObjects also draws the tile and text objects that have a class. Otherwise those are
	// taken to mark where the game spawns things, and only the rest are drawn.
	AllObjects bool
	Hidden     bool
	_          [7]byte
}

// TileEdit replaces the content of one cell.
type TileEdit struct {
	Layer int32  // an index of the map's layers
	X, Y  int32  // the cell, with Y down as in Tiled
	Tile  uint32 // a Tiled GID, with its flip flags; zero empties the cell
}

// Space takes the pixels of a map whose cells are cellWidth wide to the entity's space.
func (t *Tilemap) Space(cellWidth int) geom.Affine {
	scale := float32(1)
	if t.TileSize > 0 {
		scale = t.TileSize / float32(cellWidth)
	}
	return geom.Affine{X: geom.V2(scale, 0), Y: geom.V2(0, -scale)}
}
