package physics

import (
	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// mirrorTilemap makes the solid part of a Tilemap an object.
func (m *mirror) mirrorTilemap(t *game.Tick, e game.Entity, tilemap *scene.Tilemap) {
	level := game.Load(t, tiled.Maps, tilemap.Map)
	if level == nil || !t.Alive(e) {
		return
	}
	slot, _ := m.slot(e)
	b := m.space.Body(slot)
	tn, known := b.Terrain.(*terrain)
	if !known {
		tn = &terrain{}
	}
	place, edits := t.Placement(e).Affine().Mul(tilemap.Space(level.TileWidth)), tilemap.Edits.Items(t)
	tn.update(mapdata.Of(level), place, edits)
	collider := m.colliders.Default()
	if own := m.colliders.Read(e); own != nil {
		collider = *own
	}
	b.Reset()
	b.Terrain, b.Surface, b.Facing.X = tn, collider.surface(), 1
	if !dynamics.Bounded(tn.extent.Min.X, tn.extent.Min.Y, tn.extent.Max.X, tn.extent.Max.Y) {
		m.reject(t, slot)
		return
	}

	d := collider.digest(t, tn.content.Word(uint64(e)))
	d = d.Floats(place.X.X, place.X.Y, place.Y.X, place.Y.Y, place.Origin.X, place.Origin.Y)
	for _, edit := range edits {
		d = d.Word(uint64(edit.Layer)).Word(uint64(edit.X)).Word(uint64(edit.Y)).Word(uint64(edit.Tile))
	}
	m.sources[slot] = source{}
	m.space.Objects[slot].Stamp, m.space.Objects[slot].Sleep = d.Stamp(), dynamics.Sleep{}
	m.space.Define(slot, dynamics.Traits{Filter: collider.filter()}, space.BoxOf(tn.extent))
	m.space.Terrains = append(m.space.Terrains, slot)
}

// summarize says whether a map has triggers, and digests its tiles and objects, so that a reload that moves
// the ground wakes what lies on it.
func summarize(m *mapdata.Map) (senses bool, d dynamics.Digest) {
	note := func(properties mapdata.Properties, objects []*mapdata.Object) {
		senses = senses || properties.Bool("trigger", false)
		d = d.Flags(properties.Bool("solid", false))
		for _, o := range objects {
			senses = senses || o.Properties.Bool("trigger", false)
			d = d.Floats(o.Box.Origin.X, o.Box.Origin.Y, o.Box.X.X, o.Box.Y.Y)
		}
	}
	for _, layer := range m.Layers {
		note(layer.Properties, layer.Objects)
		for cell, gid := range layer.Cells() {
			d = d.Word(uint64(cell.X)).Word(uint64(cell.Y)).Word(uint64(gid))
		}
	}
	for _, tile := range m.Tiles {
		if tile != nil {
			note(tile.Properties, tile.Collision)
		}
	}
	return senses, d
}
