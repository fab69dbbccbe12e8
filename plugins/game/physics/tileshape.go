package physics

import (
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// shape is the pieces of a tile: those drawn in Tiled's collision editor, else its whole cell if it is solid.
func (tn *terrain) shape(gid tiled.GID, layer surface) []space.Piece {
	key := shapeKey{gid, layer}
	pieces, known := tn.shapes[key]
	if tile := tn.m.Tile(gid); !known && tile != nil {
		if s := layer.with(tile.Properties); len(tile.Collision) > 0 {
			pieces = tn.drawnShapes(tile, tn.place.Mul(tn.m.PlaceTile(0, 0, gid)), s)
		} else if s.solid {
			pieces = []space.Piece{{Hull: tn.wholeCell(), OneWay: s.oneWay, Trigger: s.trigger}}
		}
		tn.shapes[key] = pieces
	}
	return pieces
}

// wholeCell is the outline of cell (0, 0): a box, a diamond or a hexagon. Where cells stand in
// straight rows or columns, the spacing of those gives the length of the sides that they share.
func (tn *terrain) wholeCell() convex.Hull {
	box := tn.m.Cell(0, 0)
	right, below := tn.m.Cell(1, 0).Min.Sub(box.Min), tn.m.Cell(0, 1).Min.Sub(box.Min)
	var flat geom.Vec2 // half of those sides, as a share of the box
	if below.X == 0 {
		flat.X = right.X/box.Width() - 0.5
	}
	if right.Y == 0 {
		flat.Y = below.Y/box.Height() - 0.5
	}
	unit := tn.place.Mul(geom.AffineTRS(box.Min, 0, box.Size()))
	var corners []geom.Vec2
	for _, way := range [...]float32{-1, 1} {
		x, y := 0.5+way*flat.X, 0.5+way*flat.Y
		corners = append(corners, unit.Point(geom.V2(x, 0)), unit.Point(geom.V2(x, 1)), unit.Point(geom.V2(0, y)), unit.Point(geom.V2(1, y)))
	}
	return convex.Wrap(corners, 0)
}

// drawnShapes places a tile's collision shapes; unit takes the tile's unit square to the world.
func (tn *terrain) drawnShapes(tile *tiled.Tile, unit geom.Affine, s surface) (pieces []space.Piece) {
	if !tile.Properties.Bool("solid", true) {
		return nil
	}
	pixels := unit.Mul(geom.AffineTRS(geom.Vec2{}, 0, geom.V2(1/float32(tile.Source.Dx()), 1/float32(tile.Source.Dy()))))
	for _, o := range tile.Collision {
		pieces = tn.objectShape(pieces, o, pixels, s.with(o.Properties))
	}
	return pieces
}

func (tn *terrain) objectShape(pieces []space.Piece, o *tiled.Object, place geom.Affine, s surface) []space.Piece {
	for _, hull := range objectHulls(o, place.Mul(tn.m.PlaceObject(o)), place.Mul(tn.m.ObjectSpace(o))) {
		pieces = append(pieces, space.Piece{Hull: hull, OneWay: s.oneWay, Trigger: s.trigger})
	}
	return pieces
}

// objectHulls covers an object, given where its unit box and its points go.
func objectHulls(o *tiled.Object, box, points geom.Affine) (hulls []convex.Hull) {
	var outline []geom.Vec2
	for _, p := range o.Points {
		outline = append(outline, points.Point(p))
	}
	switch o.Shape {
	case tiled.Polygon:
		return convex.Split(outline)
	case tiled.Polyline:
		for i := 1; i < len(outline); i++ {
			hulls = append(hulls, convex.Capsule(outline[i-1], outline[i], 0))
		}
	case tiled.Rectangle:
		hulls = append(hulls, convex.Wrap([]geom.Vec2{box.Origin, box.Origin.Add(box.X), box.Point(geom.V2(1, 1)), box.Origin.Add(box.Y)}, 0))
	case tiled.Ellipse, tiled.Capsule: // a capsule stands in for an ellipse
		long, short := box.X, box.Y
		if long.LenSq() < short.LenSq() {
			long, short = short, long
		}
		center, half := box.Point(geom.V2(0.5, 0.5)), long.Normalize().Scale((long.Len()-short.Len())/2)
		hulls = append(hulls, convex.Capsule(center.Sub(half), center.Add(half), short.Len()/2))
	}
	return hulls
}
