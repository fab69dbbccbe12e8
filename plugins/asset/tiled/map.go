// Package tiled reads maps as the Tiled editor saves them: TMX or JSON, in any
// encoding, with external tilesets and templates, finite or in chunks.
//
// Everything here is in Tiled's own space: pixels, from the map's top-left
// corner, with Y down. Paths are resolved, and start at the assets folder.
package tiled

import (
	"iter"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Maps loads maps through an [asset.Store].
var Maps = asset.NewLoader(Load)

// Limits of one map. [Load] refuses a map that is past one.
const (
	maxCells = 1 << 24 // summed over layers
	maxGID   = 1 << 19
	maxDepth = 32 // of groups within groups
)

// Orientation is how cells are laid out.
type Orientation string

// The orientations.
const (
	Orthogonal Orientation = "orthogonal"
	Isometric  Orientation = "isometric"
	Staggered  Orientation = "staggered"
	Hexagonal  Orientation = "hexagonal"
)

// Map is a whole level.
type Map struct {
	Path, Class           string
	Orientation           Orientation
	Width, Height         int // in cells; an infinite map's layers may reach outside
	TileWidth, TileHeight int // of one cell
	Infinite              bool
	RightToLeft, BottomUp bool       // the order in which cells are drawn
	Background            geom.Color // transparent when the map sets none
	ParallaxOrigin        geom.Vec2
	Properties            Properties
	Tilesets              []*Tileset
	// Layers is every layer in drawing order, each group just before its members.
	Layers []*Layer

	tiles   []*Tile // by GID
	stagger stagger
}

// Layer is the first layer with a name, or nil.
func (m *Map) Layer(name string) *Layer {
	for _, layer := range m.Layers {
		if layer.Name == name {
			return layer
		}
	}
	return nil
}

// Tile is the tile that a cell or an object refers to, or nil if it is empty.
func (m *Map) Tile(gid GID) *Tile {
	if i := int(gid.Bare()); i < len(m.tiles) {
		return m.tiles[i]
	}
	return nil
}

// Objects yields the objects of every layer, in order.
func (m *Map) Objects() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, layer := range m.Layers {
			for _, object := range layer.Objects {
				if !yield(object) {
					return
				}
			}
		}
	}
}

// Counts is the number of non-empty cells, and of objects, over all layers.
func (m *Map) Counts() (tiles, objects int) {
	for _, layer := range m.Layers {
		tiles += layer.Count
		objects += len(layer.Objects)
	}
	return tiles, objects
}
