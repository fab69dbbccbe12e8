package physics

import (
	"image"
	"sync"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// terrain is the solid part of one Tilemap. Its caches are pure functions of
// the map and of where it is, so they need no saving.
type terrain struct {
	m     *mapdata.Map
	place geom.Affine      // from the map's pixels to the world
	edits []scene.TileEdit // a copy of the Tilemap's
	index mapdata.Edits

	inverse geom.Affine
	layers  []solidLayer
	objects []solidObject
	shapes  map[shapeKey][]space.Piece // of a tile in cell (0, 0)
	reach   int                        // cells by which a tile may stick out of its own
	bounds  geom.Rect                  // round the file's content
	extent  geom.Rect                  // and the edits too
	senses  bool                       // something in the file is a trigger
	content dynamics.Digest            // of the file
	shaping sync.Mutex                 // guards shapes
}

type solidLayer struct {
	*mapdata.Layer
	surface
	cells image.Rectangle // that may hold a tile
}

type solidObject struct {
	space.Piece
	bounds geom.Rect
}

type shapeKey struct {
	gid   mapdata.GID
	layer int
}

// surface is what the properties of a layer, tile or object say.
type surface struct{ solid, oneWay, trigger bool }

// with overrides s by some properties. Being one-way or a trigger implies solid.
func (s surface) with(ps mapdata.Properties) surface {
	s.oneWay, s.trigger = ps.Bool("oneWay", s.oneWay), ps.Bool("trigger", s.trigger)
	s.solid = ps.Bool("solid", s.solid || s.oneWay || s.trigger)
	return s
}

// update points tn at a map, keeping what it knows if that is as before.
func (tn *terrain) update(m *mapdata.Map, place geom.Affine, edits []scene.TileEdit) {
	if tn.m != m || tn.place != place {
		senses, content := tn.senses, tn.content
		if tn.m != m {
			senses, content = summarize(m)
		}
		*tn = terrain{m: m, place: place, inverse: place.Inverse(), senses: senses, content: content}
		tn.shapes = map[shapeKey][]space.Piece{}
		tn.survey()
	}
	tn.edits = append(tn.edits[:0], edits...)
	tn.index.Sync(edits)
	tn.extent = tn.bounds
	for i := range tn.layers {
		l := &tn.layers[i]
		l.cells = tn.index.Bounds(l.Layer)
		tn.extent = tn.extent.Union(place.Rect(l.Grid.Area(l.cells.Inset(-tn.reach)).Move(l.Offset)))
	}
}

func (tn *terrain) survey() {
	for _, layer := range tn.m.Layers {
		// What drifts with the camera is scenery.
		if !layer.Properties.Bool("solid", true) || layer.Parallax != geom.V2(1, 1) {
			continue
		}
		s := surface{}.with(layer.Properties)
		if layer.Kind == mapdata.TileLayer {
			tn.layers = append(tn.layers, solidLayer{Layer: layer, surface: s})
		}
		for _, o := range layer.Objects {
			tn.addObject(o, s.with(o.Properties))
		}
	}
	side := float32(min(tn.m.TileWidth, tn.m.TileHeight))
	for _, tile := range tn.m.Tiles {
		if tile != nil && len(tile.Collision) > 0 {
			size := max(tile.Size().X, tile.Size().Y) + tile.Offset.Len()
			tn.reach = max(tn.reach, geom.CeilInt(size/side)-1)
		}
	}
	if tn.m.Orientation != mapdata.Orthogonal { // rows may be half a cell apart, and the boxes of cells overlap
		tn.reach = 2*tn.reach + 1
	}
}

func (tn *terrain) addObject(o *mapdata.Object, s surface) {
	place := tn.place
	place.Origin = place.Point(o.Layer.Offset)
	var pieces []space.Piece
	switch tile := tn.m.Tile(o.GID); {
	case tile != nil && o.Class != "": // it marks where the game spawns something
	case tile != nil && len(tile.Collision) > 0:
		pieces = tn.drawnShapes(tile, place.Mul(o.TileBox), s)
	case s.solid:
		pieces = tn.objectShape(nil, o, place, s)
	}
	for _, piece := range pieces {
		piece.Part = 1<<31 | uint32(len(tn.objects))
		tn.objects = append(tn.objects, solidObject{piece, piece.Bounds()})
		tn.bounds = tn.bounds.Union(piece.Bounds())
	}
}

// Bounds implements space.Terrain.
func (tn *terrain) Bounds() geom.Rect { return tn.extent }

// Grain implements space.Terrain.
func (tn *terrain) Grain() float32 { return tn.place.X.Len() * float32(tn.m.TileWidth) }

// Senses implements space.Terrain.
func (tn *terrain) Senses() bool { return tn.senses }

// Append implements space.Terrain.
func (tn *terrain) Append(pieces []space.Piece, area geom.Rect) []space.Piece {
	pixels := tn.inverse.Rect(area).Grow(float32(tn.m.TileWidth) / 256) // so that rounding loses no neighbour
	for i := range tn.layers {
		l := &tn.layers[i]
		cells := l.Grid.Covering(pixels.Move(l.Offset.Neg())).Inset(-tn.reach).Intersect(l.cells)
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				pieces = tn.appendCell(pieces, l, x, y)
			}
		}
	}
	for i := range tn.objects {
		if o := &tn.objects[i]; o.bounds.Grow(tn.Grain() / 256).Overlaps(area) {
			pieces = append(pieces, o.Piece)
		}
	}
	return pieces
}

func (tn *terrain) appendCell(pieces []space.Piece, l *solidLayer, x, y int) []space.Piece {
	gid := tn.index.At(tn.edits, l.Layer, x, y)
	if gid == 0 {
		return pieces
	}
	shift := tn.place.Vector(l.Grid.Cell(x, y).Min.Sub(l.Grid.Cell(0, 0).Min).Add(l.Offset))
	for i, piece := range tn.shape(gid, l) {
		piece.Move(shift)
		// Parts need differ only among the pieces that one body can be near.
		piece.Part = uint32(l.Index&63)<<25 | uint32(y&511)<<16 | uint32(x&1023)<<6 | uint32(i&63)
		pieces = append(pieces, piece)
	}
	return pieces
}
