package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The components that each give an entity a body.
const (
	asCollider = iota
	asField
	asTerrain
	asCharacter
	roles
)

// mirror says which of the scene's slots holds what, and from what it was made.
type mirror struct {
	slots   [][roles]int32 // by entity index; a slot plus one
	sources []source       // by slot
	pass    uint64
	serial  uint64 // of the system run that last refreshed it
}

type source struct {
	entity   game.Entity // zero in a free slot
	role     int
	pass     uint64    // the last in which it was seen
	above    geom.Mat4 // its parent's placement; zero until the slot is set
	at       game.Transform
	collider Collider
	carrier  game.Entity // its parent, if that is a character
}

// Refresh makes casts see the colliders where they are now. They do so anyway at
// the first cast of each system, so call it only to cast again after moving,
// spawning or despawning something.
func (m *Module) Refresh(t *game.Tick) {
	known := &m.mirror
	known.pass, known.serial = known.pass+1, t.Serial()
	var parent, carrier game.Entity // siblings tend to come together
	above := geom.Mat4Identity()
	for e, row := range m.colliders.Rows() {
		if p := t.Parent(e); p != parent {
			if parent, carrier, above = p, 0, t.Placement(p); m.standing.Contains(p) {
				carrier = p
			}
		}
		at, c := row.Get()
		slot := m.slot(e, asCollider)
		from := &known.sources[slot]
		if from.above == above && from.at == *at && from.collider == *c && from.carrier == carrier &&
			(c.Shape != MeshShape || m.scene.Body(slot).Mesh == game.Load(t, meshes, c.Model)) {
			continue
		}
		from.above, from.at, from.collider, from.carrier = above, *at, *c, carrier
		m.scene.Set(slot, colliderBody(t, e, carrier, c))
	}
	for e, row := range m.fields.Rows() {
		m.scene.Set(m.slot(e, asField), fieldBody(t, e, row.B))
	}
	for e, terrain := range m.terrains.All() {
		m.scene.Set(m.slot(e, asTerrain), terrainBody(t, e, terrain))
	}
	for e, row := range m.standing.Rows() {
		m.scene.Set(m.slot(e, asCharacter), characterBody(e, row.A, row.B))
	}
	for slot := range known.sources {
		if from := &known.sources[slot]; from.entity != 0 && (from.pass != known.pass || !t.Alive(from.entity)) {
			known.slots[from.entity.Index()][from.role], from.entity = 0, 0
			m.scene.Remove(slot)
		}
	}
}

// current returns the scene, refreshed if the running system has not yet.
func (m *Module) current(t *game.Tick) *solid.Scene {
	if m.mirror.serial != t.Serial() {
		m.Refresh(t)
	}
	return &m.scene
}

// slot returns the scene's slot for one of an entity's bodies, and marks it seen.
func (m *Module) slot(e game.Entity, role int) int {
	known := &m.mirror
	for int(e.Index()) >= len(known.slots) {
		known.slots = append(known.slots, [roles]int32{})
	}
	slot := &known.slots[e.Index()][role]
	if *slot == 0 {
		if *slot = int32(m.scene.Add()) + 1; int(*slot) > len(known.sources) {
			known.sources = append(known.sources, source{})
		}
	}
	from := &known.sources[*slot-1]
	if from.entity != e || from.role != role {
		*from = source{entity: e, role: role}
	}
	from.pass = known.pass
	return int(*slot - 1)
}
