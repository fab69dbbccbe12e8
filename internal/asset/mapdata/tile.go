package mapdata

import (
	"image"
	"io/fs"
	"time"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// GID is the content of a cell: a tile's number across all of the map's tilesets, with flags in the top four
// bits. Zero is empty.
type GID uint32

// The flags of a GID. The diagonal flip, which swaps X and Y, applies first.
const (
	FlipX        GID = 1 << 31
	FlipY        GID = 1 << 30
	FlipDiagonal GID = 1 << 29 // on a hexagonal map, a turn of 60 degrees
	Turn120      GID = 1 << 28 // on a hexagonal map only

	Flags = FlipX | FlipY | FlipDiagonal | Turn120
)

// Bare returns a GID without its flags.
func Bare(gid GID) GID { return gid &^ Flags }

// Flip maps the unit square onto the one that is centred on the origin, flipped as a GID says.
func Flip(gid GID) geom.Affine {
	a := geom.AffineIdentity()
	if gid&FlipDiagonal != 0 {
		a.X, a.Y = a.Y, a.X
	}
	if gid&FlipX != 0 {
		a.X.X, a.Y.X = -a.X.X, -a.Y.X
	}
	if gid&FlipY != 0 {
		a.X.Y, a.Y.Y = -a.X.Y, -a.Y.Y
	}
	a.Origin = a.Vector(geom.V2(-0.5, -0.5))
	return a
}

// Picture is an image file that a map uses.
type Picture struct {
	Path string // empty when there is none
	ID   asset.Image
	Size image.Point
	Key  geom.Color // pixels of this colour are transparent, unless its alpha is 0
}

// OpenPicture finds the picture that a file refers to. Its real size counts, as it does in the editors, since an
// artist may have enlarged it after the file was saved. The size that the file noted serves for a picture that is
// broken for now, which is the renderer's to report.
func OpenPicture(fsys fs.FS, file, ref string, noted image.Point) (*Picture, error) {
	path, err := asset.Resolve(file, ref)
	if err != nil {
		return nil, err
	}
	size, err := asset.LoadImageSize(fsys, path)
	if fault.Code(err) == "image-broken" && noted.X > 0 && noted.Y > 0 {
		size = noted
	} else if err != nil {
		return nil, err
	}
	return &Picture{Path: path, ID: asset.Image(asset.IDOf(path)), Size: size}, nil
}

// Tile is one tile of a tileset or, in LDtk, all that one cell holds.
type Tile struct {
	ID         int // within its tileset
	GID        GID
	Class      string
	Properties Properties
	Collision  []*Object // drawn in the collision editor, in the tile's own pixels

	Picture   *Picture        // nil if it has Stamps instead
	Source    image.Rectangle // its pixels within the picture
	Offset    geom.Vec2       // added to where it is drawn
	FitGrid   bool            // it is drawn at the size of a cell
	KeepShape bool            // and is not stretched out of shape
	Animation []Frame

	Stamps []Stamp // placed from the cell's top left corner
}

// Stamp is a part of a picture, or a plain rectangle, in a place.
type Stamp struct {
	Picture *Picture // nil for a plain rectangle
	Source  image.Rectangle
	Place   geom.Affine // takes the unit square, whose (0, 0) is the top left of Source
	Color   geom.Color
	// Depth orders the stamps of a layer where they reach into other cells: a higher one is in front.
	Depth int
}

// Frame is one step of a tile's animation.
type Frame struct {
	Tile     *Tile
	Duration time.Duration
}

// At returns the tile that shows in place of t when the map has run for a time.
func (t *Tile) At(elapsed time.Duration) *Tile {
	var period time.Duration
	for _, frame := range t.Animation {
		period += frame.Duration
	}
	if period <= 0 {
		return t
	}
	elapsed %= period
	for _, frame := range t.Animation {
		if elapsed < frame.Duration {
			return frame.Tile
		}
		elapsed -= frame.Duration
	}
	return t
}

// Size returns the size of the tile's pixels.
func (t *Tile) Size() geom.Vec2 { return Vec(t.Source.Size()) }

// Fit returns the size at which the tile is drawn in a box.
func (t *Tile) Fit(box geom.Vec2) geom.Vec2 {
	if !t.KeepShape {
		return box
	}
	scale := box.Div(t.Size())
	return t.Size().Scale(min(scale.X, scale.Y))
}
