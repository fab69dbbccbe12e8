package physics3d

import (
	"unsafe"
	"weak"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/plugins/asset/heightmap"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// ground is what the mirror knows of heightmaps.
type ground struct {
	contents map[weak.Pointer[heightmap.Map]]dynamics.Digest
}

// contentOf digests a heightmap, once.
func (g *ground) contentOf(m *heightmap.Map) dynamics.Digest {
	const most = 4096
	key := weak.Make(m)
	if _, known := g.contents[key]; !known {
		if g.contents == nil || len(g.contents) >= most {
			g.contents = map[weak.Pointer[heightmap.Map]]dynamics.Digest{}
		}
		g.contents[key] = digestHeights(m.Heights)
	}
	return g.contents[key]
}

func digestHeights(heights []float32) dynamics.Digest {
	return dynamics.Digest(xxh3.Hash(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(heights))), 4*len(heights))))
}

// mirrorGround makes objects of the height fields and the terrains.
func (m *mirror) mirrorGround(t *game.Tick) {
	for e, row := range m.fields.Rows() {
		if t.Alive(e) {
			m.mirrorField(t, e, row.B)
		}
	}
	for e, terrain := range m.terrains.All() {
		if t.Alive(e) {
			m.mirrorTerrain(t, e, *terrain)
		}
	}
}

func (m *mirror) mirrorField(t *game.Tick, e game.Entity, f *HeightField) {
	heights := f.Heights.Items(t)
	if f.Columns < 2 || f.Rows < 2 || len(heights) != int(f.Columns)*int(f.Rows) {
		const text = "the height field of %s is %d by %d, but has %d heights"
		t.Warn(fault.New("physics-heights", text, t.ID(e), f.Columns, f.Rows, len(heights)).
			Fix("give it columns times rows of them, and at least 2 by 2"))
		return
	}
	var content dynamics.Digest
	if m.embodied.Len() > 0 { // only a sleeping body needs to know that the ground has been dug
		content = digestHeights(heights)
	}
	field := solid.Field{Columns: int(f.Columns), Rows: int(f.Rows), Heights: heights}
	place := t.Placement(e).Mul(geom.Mat4Scale(geom.V3(f.Spacing, 1, f.Spacing)))
	m.mirrorSurface(t, e, asField, field, place, f.Layers, content, dynamics.SurfaceOf(f.Friction, f.Bounce, 0))
}

func (m *mirror) mirrorTerrain(t *game.Tick, e game.Entity, terrain scene.Terrain) {
	heights := game.Load(t, heightmap.Maps, terrain.Heightmap)
	if heights == nil {
		return
	}
	terrain.Height = max(terrain.Height, 1e-6) // a frame that flattens has no inverse
	place := t.Placement(e).Mul(terrain.Grid(heights))
	surface := dynamics.Surface{Friction: m.colliders.Default().Friction}
	m.mirrorSurface(t, e, asTerrain, solid.Field(*heights), place, Terrains, m.ground.contentOf(heights), surface)
}

func (m *mirror) mirrorSurface(t *game.Tick, e game.Entity, role uint8, field solid.Field, place geom.Mat4,
	layers Layers, content dynamics.Digest, surface dynamics.Surface,
) {
	slot, _ := m.slot(e, role)
	piece := solid.Piece{Field: field, Surface: surface}
	piece.Frame = solid.FrameOf(place)
	m.space.Reset(slot).Add(piece, 0)
	m.space.Complete(slot)
	d := content.Word(uint64(e)).Word(uint64(layers)).Word(uint64(field.Columns)).Floats(surface.Friction)
	m.space.Objects[slot].Stamp = d.Floats(place[:]...).Stamp()
	m.define(t, slot, dynamics.Traits{Filter: dynamics.Filter{Layers: uint32(layers)}})
}
