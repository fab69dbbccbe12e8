package physics

import (
	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// shape is the pieces of a tile: those drawn in Tiled's collision editor, else its whole cell if it is solid.
func (tn *terrain) shape(gid mapdata.GID, layer *solidLayer) []space.Piece {
	tn.shaping.Lock()
	defer tn.shaping.Unlock()
	key := shapeKey{gid, layer.Index}
	pieces, known := tn.shapes[key]
	tile := tn.m.Tile(gid)
	if known || tile == nil {
		return pieces
	}
	s := layer.with(tile.Properties)
	if len(tile.Collision) > 0 {
		pieces = tn.drawnShapes(tile, tn.place.Mul(layer.Grid.PlaceTile(0, 0, tile, gid)), s)
	} else if s.solid {
		cell := convex.Wrap(moved(layer.Grid.Outline(0, 0), tn.place), 0)
		pieces = []space.Piece{{Hull: cell, OneWay: s.oneWay, Trigger: s.trigger}}
	}
	tn.shapes[key] = pieces
	return pieces
}

// moved transforms points in place.
func moved(points []geom.Vec2, by geom.Affine) []geom.Vec2 {
	for i, p := range points {
		points[i] = by.Point(p)
	}
	return points
}

// drawnShapes places a tile's collision shapes; unit takes the tile's unit square to the world.
func (tn *terrain) drawnShapes(tile *mapdata.Tile, unit geom.Affine, s surface) (pieces []space.Piece) {
	if !tile.Properties.Bool("solid", true) {
		return nil
	}
	pixels := unit.Mul(geom.AffineTRS(geom.Vec2{}, 0, geom.V2(1, 1).Div(tile.Size())))
	for _, o := range tile.Collision {
		pieces = tn.objectShape(pieces, o, pixels, s.with(o.Properties))
	}
	return pieces
}

func (tn *terrain) objectShape(pieces []space.Piece, o *mapdata.Object, place geom.Affine, s surface) []space.Piece {
	for _, hull := range objectHulls(o, place) {
		pieces = append(pieces, space.Piece{Hull: hull, OneWay: s.oneWay, Trigger: s.trigger})
	}
	return pieces
}

// objectHulls covers an object, given what takes its map to the world.
func objectHulls(o *mapdata.Object, place geom.Affine) (hulls []convex.Hull) {
	outline := moved(o.Outline(), place)
	switch o.Shape {
	case mapdata.Polygon:
		return convex.Split(outline)
	case mapdata.Polyline:
		for i := 1; i < len(outline); i++ {
			hulls = append(hulls, convex.Capsule(outline[i-1], outline[i], 0))
		}
	case mapdata.Rectangle:
		hulls = append(hulls, convex.Wrap(outline, 0))
	case mapdata.Ellipse, mapdata.Capsule:
		if round, exact := roundHull(o.Shape, place.Mul(o.Box)); exact {
			return []convex.Hull{round}
		}
		return convex.Cover(outline, 0)
	}
	return hulls
}

// roundHull returns the capsule in a box, and whether that is the very shape: an ellipse that is a circle, or a
// capsule that is not slanted.
func roundHull(shape mapdata.Shape, box geom.Affine) (hull convex.Hull, exact bool) {
	long, short := box.X, box.Y
	if long.LenSq() < short.LenSq() {
		long, short = short, long
	}
	const tolerance = 0.01
	straight := long.Len() - short.Len()
	square := geom.Abs(long.Dot(short)) <= tolerance*long.Len()*short.Len()
	center, half := box.Point(geom.V2(0.5, 0.5)), long.Normalize().Scale(straight/2)
	hull = convex.Capsule(center.Sub(half), center.Add(half), short.Len()/2)
	return hull, square && (shape == mapdata.Capsule || straight <= tolerance*long.Len())
}
