package mapdata

import (
	"cmp"
	"image"
	"iter"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// LayerKind is what a layer holds.
type LayerKind uint8

// The kinds of layer.
const (
	TileLayer LayerKind = iota
	ObjectLayer
	ImageLayer
	GroupLayer
)

// ChunkSize is the side, in cells, of the squares in which layers keep tiles.
const ChunkSize = 1 << chunkShift

const chunkShift = 4

// Layer is one layer of any kind.
type Layer struct {
	Index      int // its place in [Map.Layers]
	Name       string
	Class      string
	Kind       LayerKind
	Properties Properties
	Blend      string // as CSS names it, such as "multiply"; empty is normal

	// These four already include those of the groups round the layer.
	Visible  bool
	Tint     geom.Color // with the opacity in its alpha
	Offset   geom.Vec2
	Parallax geom.Vec2 // 1 moves with the map, 0 with the camera

	// Of a TileLayer.
	Grid   Grid            // the map's, except in LDtk, where a layer has its own size of cell
	Count  int             // of tiles, as the editor counts them
	Bounds image.Rectangle // round the cells that are not empty
	chunks map[image.Point]*chunk

	// Of an ObjectLayer.
	Objects []*Object // in the order saved
	TopDown bool      // they are drawn in order of Y instead

	// Of an ImageLayer.
	Stamps           []Stamp
	RepeatX, RepeatY bool
}

type chunk [ChunkSize][ChunkSize]GID

// ChunkOf returns the chunk that holds a cell, counted in chunks.
func ChunkOf(x, y int) image.Point { return image.Pt(x>>chunkShift, y>>chunkShift) }

// ChunkCells returns the cells of a chunk.
func ChunkCells(key image.Point) image.Rectangle {
	return image.Rect(0, 0, ChunkSize, ChunkSize).Add(key.Mul(ChunkSize))
}

// At returns the content of a cell. Any coordinates will do, negative ones too.
func (l *Layer) At(x, y int) GID {
	if c := l.chunks[ChunkOf(x, y)]; c != nil {
		return c[y&(ChunkSize-1)][x&(ChunkSize-1)]
	}
	return 0
}

// Set fills a cell. It is for readers: a map that has loaded does not change.
func (l *Layer) Set(x, y int, gid GID) {
	if l.chunks == nil {
		l.chunks = map[image.Point]*chunk{}
	}
	key := ChunkOf(x, y)
	if l.chunks[key] == nil {
		l.chunks[key] = new(chunk)
	}
	l.chunks[key][y&(ChunkSize-1)][x&(ChunkSize-1)] = gid
	l.Bounds = l.Bounds.Union(image.Rect(x, y, x+1, y+1))
}

// Chunks lists, row by row, the chunks that hold any tile.
func (l *Layer) Chunks() []image.Point { return slices.SortedFunc(maps.Keys(l.chunks), RowByRow) }

// RowByRow orders cells, or chunks, as text is read.
func RowByRow(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// Cells yields every cell that is not empty, chunk by chunk.
func (l *Layer) Cells() iter.Seq2[image.Point, GID] {
	return func(yield func(image.Point, GID) bool) {
		for _, key := range l.Chunks() {
			corner := ChunkCells(key).Min
			for y, row := range l.chunks[key] {
				for x, gid := range row {
					if gid != 0 && !yield(corner.Add(image.Pt(x, y)), gid) {
						return
					}
				}
			}
		}
	}
}
