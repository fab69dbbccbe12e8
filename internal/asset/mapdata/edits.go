package mapdata

import (
	"image"
	"sync"

	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Edits is an index of a Tilemap's list of edits, by which a cell's edit is found in constant time. It is
// only a cache: the list is the state, and the index follows it.
type Edits struct {
	cells  []editedCell // what each item of the list named when it was indexed
	index  map[editedCell]int
	layers map[int]*editedLayer
	turn   uint64 // in which the whole list was last compared
}

type editedCell struct{ layer, x, y int32 }

type editedLayer struct {
	bounds image.Rectangle
	chunks map[image.Point]bool
}

func cellOf(edit scene.TileEdit) editedCell { return editedCell{edit.Layer, edit.X, edit.Y} }

// Sync makes the index agree with a list, which may have changed in any way. That takes one pass over the
// list, and indexes only what is new in it.
func (e *Edits) Sync(list []scene.TileEdit) {
	for i, cell := range e.cells {
		if i >= len(list) || cell != cellOf(list[i]) {
			e.reset()
			break
		}
	}
	e.Extend(list)
}

func (e *Edits) reset() {
	e.cells = e.cells[:0]
	clear(e.index)
	clear(e.layers)
}

// Extend is [Edits.Sync] without the pass, for a list that has only been added to or cut short.
func (e *Edits) Extend(list []scene.TileEdit) {
	if len(list) == len(e.cells) {
		return
	}
	if len(list) < len(e.cells) {
		e.reset()
	}
	if e.index == nil {
		e.index = map[editedCell]int{}
		e.layers = map[int]*editedLayer{}
	}
	for _, edit := range list[len(e.cells):] {
		e.index[cellOf(edit)] = len(e.cells)
		e.cells = append(e.cells, cellOf(edit))

		layer := e.layers[int(edit.Layer)]
		if layer == nil {
			layer = &editedLayer{chunks: map[image.Point]bool{}}
			e.layers[int(edit.Layer)] = layer
		}
		x, y := int(edit.X), int(edit.Y)
		layer.bounds = layer.bounds.Union(image.Rect(x, y, x+1, y+1))
		layer.chunks[ChunkOf(x, y)] = true
	}
}

// Find returns the place in the list of the last edit to a cell, or -1.
func (e *Edits) Find(layer *Layer, x, y int) int {
	if len(e.cells) == 0 {
		return -1
	}
	if i, ok := e.index[editedCell{int32(layer.Index), int32(x), int32(y)}]; ok {
		return i
	}
	return -1
}

// At returns the content of a cell after the edits of the list that is indexed.
func (e *Edits) At(list []scene.TileEdit, layer *Layer, x, y int) GID {
	if i := e.Find(layer, x, y); i >= 0 {
		return GID(list[i].Tile)
	}
	return layer.At(x, y)
}

// Bounds returns the block of a layer's cells that may hold a tile after the edits.
func (e *Edits) Bounds(layer *Layer) image.Rectangle {
	if edited := e.layers[layer.Index]; edited != nil {
		return layer.Bounds.Union(edited.bounds)
	}
	return layer.Bounds
}

// AppendChunks adds, in any order, the chunks of a layer that overlap a block of cells and may hold a tile after
// the edits.
func (e *Edits) AppendChunks(chunks []image.Point, layer *Layer, cells image.Rectangle) []image.Point {
	cells = cells.Intersect(e.Bounds(layer))
	if cells.Empty() {
		return chunks
	}
	var edited map[image.Point]bool
	if l := e.layers[layer.Index]; l != nil {
		edited = l.chunks
	}
	first := ChunkOf(cells.Min.X, cells.Min.Y)
	last := ChunkOf(cells.Max.X-1, cells.Max.Y-1)
	block := image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}
	if block.Dx()*block.Dy() <= len(layer.chunks)+len(edited) {
		for i := range block.Dx() * block.Dy() {
			key := first.Add(image.Pt(i%block.Dx(), i/block.Dx()))
			if layer.chunks[key] != nil || edited[key] {
				chunks = append(chunks, key)
			}
		}
		return chunks
	}
	// The block is mostly empty, so going through what there is takes less time.
	for key := range layer.chunks {
		if key.In(block) && !edited[key] {
			chunks = append(chunks, key)
		}
	}
	for key := range edited {
		if key.In(block) {
			chunks = append(chunks, key)
		}
	}
	return chunks
}

// editCache keeps the index of each entity that shows a map, and lets go of those that fall out of use.
type editCache struct {
	mu           sync.Mutex
	recent, aged map[uint64]*Edits
	limit        int // of recent, at which aged is dropped
}

// Edits returns the index of an entity's list of edits. The list is compared with it once in a turn, which is
// any number that changes whenever the world may have been changed by someone else. In turn 0 it always is.
func (m *Map) Edits(entity, turn uint64, list []scene.TileEdit) *Edits {
	m.edits.mu.Lock()
	defer m.edits.mu.Unlock()
	e := m.edits.get(entity)
	if turn != 0 && e.turn == turn {
		e.Extend(list)
	} else {
		e.turn = turn
		e.Sync(list)
	}
	return e
}

func (c *editCache) get(entity uint64) *Edits {
	if e := c.recent[entity]; e != nil {
		return e
	}
	e := c.aged[entity]
	if e == nil {
		e = &Edits{}
	} else {
		c.limit++ // it was in use after all, so there must be room for more
	}
	if len(c.recent) >= c.limit {
		c.aged = c.recent
		c.recent = map[uint64]*Edits{}
		c.limit = max(c.limit, 16)
	}
	c.recent[entity] = e
	return e
}
