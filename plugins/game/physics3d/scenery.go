package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenery"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// appendScenery is [scenery.Spatial.Objects].
func (m *Module) appendScenery(t *game.Tick, objects []scenery.Object) []scenery.Object {
	m.Refresh(t)
	s := &m.mirror.space
	for _, slot := range s.Order {
		o := &s.Objects[slot]
		if o.Kind != dynamics.Static || o.Trigger {
			continue
		}
		digest, box := dynamics.Digest(o.Stamp), s.Bodies[slot].Bounds()
		if o.Role == asField {
			digest = digest.Word(uint64(digestHeights(s.Bodies[slot].Pieces[0].Field.Heights)))
		}
		bounds := geom.Rect{Min: geom.V2(box.Min.X, box.Min.Z), Max: geom.V2(box.Max.X, box.Max.Z)}
		objects = append(objects, scenery.Object{Entity: o.Entity, Layers: o.Layers, Digest: digest, Bounds: bounds})
	}
	return objects
}

// visitScenery is [scenery.Spatial.Surfaces].
func (m *Module) visitScenery(area geom.Rect, visit func(game.Entity, uint32, [][3]geom.Vec3, bool)) {
	s := &m.mirror.space
	box := bvh.Box{
		Min: geom.V3(area.Min.X, -dynamics.Limit, area.Min.Y),
		Max: geom.V3(area.Max.X, dynamics.Limit, area.Max.Y),
	}
	var triangles [][3]geom.Vec3
	for _, slot := range s.Scenery(nil, box) {
		o := &s.Objects[slot]
		if o.Kind != dynamics.Static || o.Trigger {
			continue
		}
		for i := range s.Bodies[slot].Pieces {
			piece := &s.Bodies[slot].Pieces[i]
			triangles = piece.AppendTriangles(triangles[:0], box)
			visit(o.Entity, o.Layers, triangles, piece.IsConvex())
		}
	}
}
