// Package tiled reads maps as the Tiled editor saves them: TMX or JSON, in any
// encoding, with external tilesets and templates, finite or in chunks.
//
// Everything here is in Tiled's own space: pixels, from the map's top-left
// corner, with Y down. Paths are resolved, and start at the assets folder.
package tiled

import (
	"image"
	"iter"
	"time"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Maps loads maps through an [asset.Store].
var Maps = asset.NewLoader(Load)

// Limits of one map. [Load] refuses a map that is past one.
const (
	MaxCells = 1 << 24 // summed over layers
	MaxGID   = 1 << 19
	MaxDepth = 32 // of groups within groups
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

// Shape is the form of an object.
type Shape uint8

// The shapes. A tile object is a Rectangle whose GID is set.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	Label
)

// Object is something placed freely. It has inherited what it does not set
// from its template, and its class and properties also from its tile.
type Object struct {
	ID          int
	Name, Class string
	Layer       *Layer // nil for a tile's collision shape
	Template    string // the template's path, if it has one
	Shape       Shape
	Position    geom.Vec2 // as saved: see [Map.PlaceObject]
	Size        geom.Vec2
	Rotation    float32 // degrees, clockwise about Position
	Visible     bool
	GID         GID
	Points      []geom.Vec2 // of a polygon or polyline, from Position
	Text        Text        // of a Label
	Properties  Properties
}

// Text is what a Label shows.
type Text struct {
	Content        string
	PixelSize      int
	Color          geom.Color
	Wrap           bool
	HAlign, VAlign string // "left", "center", "right", "justify"; "top", "center", "bottom"
}
