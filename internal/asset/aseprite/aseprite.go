// Package aseprite reads Aseprite's own files, ".aseprite" and ".ase", and draws their frames as the editor
// exports them.
package aseprite

import (
	"encoding/binary"
	"image"
	"image/color"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/blend"
)

// Limits of one file. [Parse] refuses a file that is past one.
const (
	maxCelPixels = 1 << 26 // of one cel, or one tileset
	maxWork      = 1 << 30 // pixels to blend, over all frames
	maxColors    = 1 << 16
	maxLevel     = 64 // of groups within groups
)

// File is a sprite. Its pixels stay compressed until a frame is drawn.
type File struct {
	Size   image.Point
	Frames []Frame
	Layers []Layer // from the bottom up, each group just before its members
	Tags   []Tag
	Slices []Slice

	depth         int   // bytes in a pixel: 4 for RGBA, 2 for grey and alpha, 1 for an index of the palette
	transparent   uint8 // the index that is no colour
	composeGroups bool  // a group is drawn by itself, and then blended as a layer is
	tilesets      map[uint32]*tileset
}

// Frame is one step of the animation.
type Frame struct {
	Duration time.Duration

	cels    []*cel
	palette *palette
}

// palette has the colours that an index can reach. Frames share one until it changes.
type palette [256]color.NRGBA

// Layer is a layer of pixels or of tiles, or a group.
type Layer struct {
	Name string

	parent     int // -1 for none
	group      bool
	visible    bool
	background bool
	reference  bool // a picture to trace, which is never exported
	blend      blend.Mode
	opacity    uint8
	tileset    uint32
}

// Tag is a named run of frames.
type Tag struct {
	Name      string
	From, To  int // both included
	Direction int // forward, reverse, ping-pong, or ping-pong in reverse
	Repeat    int // 0 is for ever
}

// Slice is a named rectangle, which may move.
type Slice struct {
	Name string
	Keys []SliceKey
}

// SliceKey is a slice from one frame on.
type SliceKey struct {
	Frame  int
	Bounds image.Rectangle // empty while it is hidden
	Center image.Rectangle // of a nine-patch, from the corner of Bounds
	Pivot  *image.Point    // likewise
}

// cel is what one layer has in one frame.
type cel struct {
	layer   int
	at      image.Point
	opacity uint8
	z       int // moves it by that many layers
	*content
}

// content is shared by cels that are linked.
type content struct {
	size       image.Point // in pixels, or in tiles
	data       []byte
	compressed bool
	tiles      *tileFormat // nil for pixels
	note       string
}

// tileFormat says how the cel of a tile map packs its cells.
type tileFormat struct {
	bytes                          int
	id, flipX, flipY, flipDiagonal uint32 // masks
}

type tileset struct {
	size        image.Point // of one tile
	count       int
	zeroIsEmpty bool
	data        []byte // a column of tiles, compressed
	pixels      []byte // once inflated
}

// Is reports whether data begins as an Aseprite file does.
func Is(data []byte) bool {
	return len(data) >= headerSize && binary.LittleEndian.Uint16(data[4:]) == fileMagic &&
		binary.LittleEndian.Uint32(data[20:]) == 0
}

// Notes returns the user data of a frame's cels, bottom layer first.
func (f *Frame) Notes() (notes []string) {
	for _, c := range f.cels {
		if c.note != "" {
			notes = append(notes, c.note)
		}
	}
	return notes
}
