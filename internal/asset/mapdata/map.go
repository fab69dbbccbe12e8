// Package mapdata is a tile map as the engine keeps it, whichever editor made it. The packages tmx and ldtk
// fill one in; drawing, physics and the tilemap module read it.
//
// Everything here is in the editors' own space: pixels, from the map's top left corner, with Y down. Paths
// start at the assets folder.
package mapdata

import (
	"image"
	"iter"
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Limits of one map. A reader refuses a map that is past one.
const (
	MaxCells = 1 << 24 // summed over layers
	MaxGID   = 1 << 19
)

// Map is a level, or a world of levels.
type Map struct {
	Grid
	Path                  string
	Width, Height         int // in cells; an infinite map's layers may reach outside
	Infinite              bool
	RightToLeft, BottomUp bool       // the order in which cells are drawn
	Background            geom.Color // transparent when the map sets none
	ParallaxOrigin        geom.Vec2
	Properties            Properties
	Layers                []*Layer  // in drawing order, each group just before its members
	Tiles                 []*Tile   // by GID, with gaps
	Levels                []*Object // of an LDtk project: the name, fields and box of each

	edits   editCache
	objects objectIndex

	measured sync.Once
	overhang float32
}

// Layer returns the first layer with a name, or nil.
func (m *Map) Layer(name string) *Layer {
	for _, layer := range m.Layers {
		if layer.Name == name {
			return layer
		}
	}
	return nil
}

// AddLayer puts a layer in front of the others.
func (m *Map) AddLayer(layer *Layer) {
	layer.Index = len(m.Layers)
	m.Layers = append(m.Layers, layer)
}

// Tile returns the tile that a cell or an object refers to, or nil if it is empty.
func (m *Map) Tile(gid GID) *Tile {
	if i := int(Bare(gid)); i < len(m.Tiles) {
		return m.Tiles[i]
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

// objectIndex finds the first object with a name or an ID. It is made when first needed.
type objectIndex struct {
	once   sync.Once
	byName map[string]*Object
	byID   map[int]*Object
}

func (m *Map) indexObjects() {
	m.objects.byName = map[string]*Object{}
	m.objects.byID = map[int]*Object{}
	for _, o := range slices.Backward(slices.Collect(m.Objects())) {
		m.objects.byName[o.Name] = o
		m.objects.byID[o.ID] = o
	}
	delete(m.objects.byID, 0) // which refers to nothing
}

// ObjectNamed returns the first object with a name, or nil.
func (m *Map) ObjectNamed(name string) *Object {
	m.objects.once.Do(m.indexObjects)
	return m.objects.byName[name]
}

// ObjectWithID returns the object with an ID, or nil.
func (m *Map) ObjectWithID(id int) *Object {
	m.objects.once.Do(m.indexObjects)
	return m.objects.byID[id]
}

// Counts returns the number of tiles, and of objects, over all layers.
func (m *Map) Counts() (tiles, objects int) {
	for _, layer := range m.Layers {
		tiles += layer.Count
		objects += len(layer.Objects)
	}
	return tiles, objects
}

// Bounds returns the box round the map: its levels, its declared size or, if it is infinite, its tiles.
func (m *Map) Bounds() (box geom.Rect) {
	for _, level := range m.Levels {
		box = box.Union(level.Box.Rect(UnitSquare))
	}
	if len(m.Levels) > 0 {
		return box
	}
	var cells image.Rectangle
	if m.Infinite {
		for _, layer := range m.Layers {
			cells = cells.Union(layer.Bounds)
		}
	}
	if cells.Empty() {
		cells = image.Rect(0, 0, m.Width, m.Height)
	}
	return m.Area(cells)
}

// Overhang returns how far from its cell any tile may be drawn.
func (m *Map) Overhang() float32 {
	m.measured.Do(func() {
		for _, tile := range m.Tiles {
			if tile == nil {
				continue
			}
			m.overhang = max(m.overhang, max(tile.Size().X, tile.Size().Y)+tile.Offset.Len())
			for _, stamp := range tile.Stamps {
				box := stamp.Place.Rect(UnitSquare)
				m.overhang = max(m.overhang, -box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y)
			}
		}
	})
	return m.overhang
}

// Handle lets the public form of a map carry the engine's without showing it to games.
type Handle struct{ m *Map }

// Handle returns the handle for a public type to embed.
func (m *Map) Handle() Handle { return Handle{m} }

func (h Handle) data() *Map {
	if h.m == nil {
		return &Map{Grid: Grid{Orientation: Orthogonal, TileWidth: 1, TileHeight: 1}}
	}
	return h.m
}

// Of returns the map behind a value that embeds a [Handle]. That of the zero Handle is empty.
func Of(public interface{ data() *Map }) *Map { return public.data() }

// Vec converts whole pixels.
func Vec(p image.Point) geom.Vec2 { return geom.V2(float32(p.X), float32(p.Y)) }

// UnitSquare is what the placements in this package move.
var UnitSquare = geom.RectXYWH(0, 0, 1, 1)
