package tiled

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
	ID, Index   int // Tiled's id; its place in [Map.Layers]
	Name, Class string
	Kind        LayerKind
	Parent      *Layer // the group that holds it, or nil
	Properties  Properties

	// These four already include those of the groups round the layer.
	Visible  bool
	Tint     geom.Color // with the opacity in its alpha
	Offset   geom.Vec2
	Parallax geom.Vec2 // 1 moves with the map, 0 with the camera

	// Of a TileLayer.
	Count  int             // of non-empty cells
	Bounds image.Rectangle // round them, in cells
	chunks map[image.Point]*chunk

	// Of an ObjectLayer.
	Objects []*Object // in the order saved
	TopDown bool      // they are drawn in order of Position.Y instead

	// Of an ImageLayer.
	Picture          Picture
	RepeatX, RepeatY bool
}

type chunk [ChunkSize][ChunkSize]GID

// At is the content of a cell. Any coordinates will do, negative ones too.
func (l *Layer) At(x, y int) GID {
	if c := l.chunks[image.Pt(x>>chunkShift, y>>chunkShift)]; c != nil {
		return c[y&(ChunkSize-1)][x&(ChunkSize-1)]
	}
	return 0
}

// Chunks lists, row by row, the aligned squares of cells that hold any tile.
func (l *Layer) Chunks() []image.Rectangle {
	keys := slices.SortedFunc(maps.Keys(l.chunks), func(a, b image.Point) int {
		return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
	})
	squares := make([]image.Rectangle, len(keys))
	for i, key := range keys {
		squares[i] = image.Rect(0, 0, ChunkSize, ChunkSize).Add(key.Mul(ChunkSize))
	}
	return squares
}

// Cells yields every non-empty cell, chunk by chunk.
func (l *Layer) Cells() iter.Seq2[image.Point, GID] {
	return func(yield func(image.Point, GID) bool) {
		for _, square := range l.Chunks() {
			for y, row := range l.chunks[square.Min.Div(ChunkSize)] {
				for x, gid := range row {
					if gid != 0 && !yield(square.Min.Add(image.Pt(x, y)), gid) {
						return
					}
				}
			}
		}
	}
}

func (l *Layer) set(x, y int, gid GID) {
	key := image.Pt(x>>chunkShift, y>>chunkShift)
	c := l.chunks[key]
	if c == nil {
		c = new(chunk)
		l.chunks[key] = c
	}
	cell := &c[y&(ChunkSize-1)][x&(ChunkSize-1)]
	if *cell == 0 {
		l.Count++
	}
	*cell = gid
	l.Bounds = l.Bounds.Union(image.Rect(x, y, x+1, y+1))
}
