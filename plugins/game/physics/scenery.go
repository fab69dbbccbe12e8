package physics

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/planar"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenery"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// appendScenery is [scenery.Flat.Objects].
func (m *Module) appendScenery(t *game.Tick, objects []scenery.Object) []scenery.Object {
	m.Refresh(t)
	s := &m.mirror.space
	for _, slot := range s.Order {
		o, body := &s.Objects[slot], &s.Bodies[slot]
		object := scenery.Object{Entity: o.Entity, Layers: o.Layers}
		if tn, ok := body.Terrain.(*terrain); ok {
			objects = tn.appendScenery(objects, object)
		} else if o.Kind == dynamics.Static && !o.Trigger {
			object.Digest, object.Bounds = dynamics.Digest(o.Stamp), body.Bounds()
			objects = append(objects, object)
		}
	}
	return objects
}

// appendScenery adds the map and each of its edits, so that digging a hole changes only what is near it.
func (tn *terrain) appendScenery(objects []scenery.Object, object scenery.Object) []scenery.Object {
	place := tn.place
	object.Digest = tn.content.Floats(place.X.X, place.X.Y, place.Y.X, place.Y.Y, place.Origin.X, place.Origin.Y)
	object.Bounds = scenery.Everywhere
	objects = append(objects, object)
	for i, edit := range tn.edits {
		if uint(edit.Layer) >= uint(len(tn.m.Layers)) {
			continue
		}
		layer, x, y := tn.m.Layers[edit.Layer], int(edit.X), int(edit.Y)
		object.Digest = dynamics.Digest(i).Word(uint64(edit.Layer)).Word(uint64(edit.Tile))
		object.Bounds = place.Rect(layer.Grid.Area(image.Rect(x, y, x+1, y+1).Inset(-tn.reach)).Move(layer.Offset))
		objects = append(objects, object)
	}
	return objects
}

// visitScenery is [scenery.Flat.Shapes].
func (m *Module) visitScenery(area geom.Rect, visit func(game.Entity, uint32, planar.Shape)) {
	s := &m.mirror.space
	s.Visit(area, func(piece *space.Piece) {
		if o := &s.Objects[piece.Body]; o.Kind == dynamics.Static && !piece.Trigger && !piece.OneWay {
			visit(o.Entity, o.Layers, planar.Shape{Corners: piece.Points[:piece.N], Radius: piece.Radius})
		}
	})
}
