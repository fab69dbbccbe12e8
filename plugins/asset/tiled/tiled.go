// Package tiled describes a map of the Tiled or LDtk editor in the editor's own terms: pixels, from the map's
// top left corner, with Y down. The tilemap module has the same map in the world's units, and changes it.
//
// docs/tilemaps.md is the manual.
package tiled

import (
	"image"
	"io/fs"
	"iter"

	"github.com/ogkernel/ogkernel/internal/asset/ldtk"
	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/internal/asset/tmx"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Maps loads maps through an [asset.Store]. A path such as "world.ldtk#Cave" is one level of an LDtk project.
var Maps = asset.NewLoader(func(fsys fs.FS, path string) (*Map, error) {
	load := tmx.Load
	if _, _, isLDtk := ldtk.Split(path); isLDtk {
		load = ldtk.Load
	}
	data, err := load(fsys, path)
	if err != nil {
		return nil, err
	}
	return describe(data), nil
})

type (
	// Properties are the custom properties of a map, layer, tile or object; in LDtk, its fields.
	Properties = mapdata.Properties
	// Property is one of them.
	Property = mapdata.Property
	// GID is the content of a cell: a tile's number across all of the map's tilesets, and flips. Zero is empty.
	GID = mapdata.GID
	// Shape is the form of an object.
	Shape = mapdata.Shape
)

// The flips of a GID. The diagonal one, which swaps X and Y, applies first.
const (
	FlipX        = mapdata.FlipX
	FlipY        = mapdata.FlipY
	FlipDiagonal = mapdata.FlipDiagonal
)

// The shapes. A tile object is a Rectangle whose GID is set.
const (
	Rectangle = mapdata.Rectangle
	Ellipse   = mapdata.Ellipse
	Capsule   = mapdata.Capsule
	Point     = mapdata.Point
	Polygon   = mapdata.Polygon
	Polyline  = mapdata.Polyline
)

// Map is a level, or a world of levels. It is shared: do not change it.
type Map struct {
	handle

	Width, Height         int        // in cells; an infinite map's layers may reach outside
	TileWidth, TileHeight int        // of one cell
	Background            geom.Color // transparent when the map sets none
	Properties            Properties
	Layers                []*Layer // in drawing order, each group just before its members

	tiles []Tile // by GID
}

type handle = mapdata.Handle

// Layer is one layer of any kind.
type Layer struct {
	Name       string
	Properties Properties
	Visible    bool            // it and the groups round it
	Offset     geom.Vec2       // with those of the groups round it
	Bounds     image.Rectangle // round its tiles, in the map's cells
	Objects    []*Object       // in the order saved
	Picture    Picture         // of an image layer
}

// Picture is an image file that a map uses.
type Picture struct {
	Path string // empty when there is none
	Size image.Point
}

// Tile is one tile of a tileset or, in LDtk, all that one cell holds.
type Tile struct {
	ID         int // within its tileset
	GID        GID
	Class      string
	Properties Properties
}

// Object is something placed freely.
type Object struct {
	Name, Class string
	Properties  Properties
	Layer       *Layer
	Shape       Shape
	Visible     bool
	GID         GID         // of a tile object
	Points      []geom.Vec2 // of a polygon or polyline: see [Map.ObjectSpace]

	box, space geom.Affine
}

// Tile returns the tile with a number, or nil.
func (m *Map) Tile(gid GID) *Tile {
	if i := int(mapdata.Bare(gid)); i < len(m.tiles) && m.tiles[i].GID != 0 {
		return &m.tiles[i]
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

// Counts returns the number of tiles, and of objects, over all layers.
func (m *Map) Counts() (tiles, objects int) { return mapdata.Of(m).Counts() }

// Bounds returns the box round the map: its declared size or, if it is infinite, its tiles.
func (m *Map) Bounds() geom.Rect { return mapdata.Of(m).Bounds() }

// Area returns the box round a rectangle of cells.
func (m *Map) Area(cells image.Rectangle) geom.Rect { return mapdata.Of(m).Area(cells) }

// PlaceObject maps the unit square onto an object's box, without its layer's offset.
func (m *Map) PlaceObject(o *Object) geom.Affine { return o.box }

// ObjectSpace maps an object's Points into the map, without its layer's offset.
func (m *Map) ObjectSpace(o *Object) geom.Affine { return o.space }
