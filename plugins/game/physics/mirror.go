package physics

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// mirror keeps a space the same as the world. None of it is state: it saves making again what has not changed.
type mirror struct {
	transforms world.Component[game.Transform]
	colliders  world.Component[Collider]
	bodies     world.Component[Body]
	characters world.Component[Character]
	shapes     *world.Query2[game.Transform, Collider]
	bare       *world.Query2[game.Transform, Body] // with no collider of their own
	children   *world.Query2[game.Parent, Collider]
	maps       *world.Query1[scene.Tilemap]

	space    space.Space
	sources  []source // by slot
	settings Settings
	stale    bool // the settings have changed, and so has everything
	family   rigid.Family[Collider]
	rejected []game.Entity
	serial   uint64 // of the system's run that last refreshed it, plus one
}

// source is what an object was made from.
type source struct {
	at       game.Transform
	collider Collider
	body     Body
	lineage
	shape dynamics.Digest // of its colliders
}

// lineage is what an object depends on besides its own transform, collider and body.
type lineage struct {
	above     geom.Affine // its parent's placement; zero without a parent
	carrier   game.Entity
	extra     dynamics.Digest // of its polygon's points, and its parts
	kind      dynamics.Kind
	ownsShape bool
	hasBody   bool
}

type part = rigid.Part[Collider]

func (m *mirror) init(g *game.Game) {
	m.transforms, m.colliders = game.Component[game.Transform](g), game.Component[Collider](g)
	m.bodies, m.characters = game.Component[Body](g), game.Component[Character](g)
	reading := []game.Filter{game.ReadOnly(), game.OnlyShared(), game.Without[scene.Tilemap]()}
	m.shapes = game.Query2[game.Transform, Collider](g, reading...)
	m.bare = game.Query2[game.Transform, Body](g, append(reading, game.Without[Collider]())...)
	m.maps = game.Query1[scene.Tilemap](g, game.ReadOnly(), game.OnlyShared())
	m.children = game.Query2[game.Parent, Collider](g, reading...)
	m.family.Carries, m.family.Joins = m.carries, m.joins
	m.space.Init(m.finish)
}

// refresh brings the space up to date with the world.
func (m *mirror) refresh(t *game.Tick, settings *Settings) {
	s := &m.space
	m.stale, m.settings, m.serial = m.settings != *settings, *settings, t.Serial()+1
	m.rejected, s.Terrains, s.Meter = m.rejected[:0], s.Terrains[:0], cmp.Or(settings.Meter, 1)
	s.BeginMirror()
	for e, tilemap := range m.maps.All() {
		m.mirrorTilemap(t, e, tilemap)
	}
	hasParts := m.family.FindParts(t, m.children)
	for chunk := range m.shapes.Chunks() {
		for i, e := range chunk.Entities {
			m.mirrorEntity(t, e, &chunk.A[i], &chunk.B[i])
		}
	}
	if hasParts {
		for e, row := range m.bare.Rows() {
			m.mirrorEntity(t, e, row.A, nil)
		}
	}
	s.EndMirror()
}

func (m *mirror) slot(e game.Entity) (slot int32, blank bool) {
	slot, blank = m.space.Mirror(e, 0)
	if int(slot) == len(m.sources) {
		m.sources = append(m.sources, source{})
	}
	m.space.Body(slot)
	return slot, blank
}

func (m *mirror) carries(e game.Entity) bool { return m.bodies.Has(e) || m.characters.Has(e) }

// moves reports whether a step may move an entity, and with it the colliders on its descendants.
func (m *mirror) moves(e game.Entity) bool {
	body := m.bodies.Read(e)
	return body != nil && body.Kind != Static || m.characters.Has(e)
}

func (m *mirror) joins(e, ancestor game.Entity) bool {
	collider := m.colliders.Read(e)
	return collider != nil && !collider.Trigger && !m.characters.Has(ancestor) && m.bodies.Read(ancestor).Compound
}

// mirrorEntity makes an entity's object again, if what it is made from has changed. Its collider may be nil.
func (m *mirror) mirrorEntity(t *game.Tick, e game.Entity, at *game.Transform, collider *Collider) {
	body, character := m.bodies.Read(e), m.characters.Read(e)
	from := lineage{ownsShape: collider != nil, hasBody: body != nil}
	carried := false
	if parent := t.Parent(e); parent != 0 {
		if m.family.CompoundOf(t, e) != 0 {
			return
		}
		from.above = t.Placement(parent).Affine()
		from.carrier = m.family.CarrierOf(t, parent)
		carried = rigid.Ancestor(t, from.carrier, m.moves) != 0
	}
	from.kind = kindOf(body, character, carried)
	var parts []part
	if body != nil && body.Compound && character == nil {
		parts = m.family.PartsOf(e)
	}
	if !t.Alive(e) || collider == nil && len(parts) == 0 {
		return
	}
	for _, p := range parts {
		from.extra = p.Collider.digest(t, from.extra).Floats(p.Place[:]...)
	}
	if collider == nil {
		collider = parts[0].Collider
	} else if collider.Points.Len() > 0 {
		from.extra = collider.digest(t, from.extra)
	}

	slot, blank := m.slot(e)
	old := &m.sources[slot]
	reshaped := blank || m.stale || old.extra != from.extra || old.ownsShape != from.ownsShape ||
		old.kind != from.kind || !dynamics.Same(&old.collider, collider)
	if !reshaped && character == nil && old.lineage == from && dynamics.Same(&old.at, at) &&
		(body == nil || dynamics.Same(&old.body, body)) {
		return
	}
	old.at, old.collider, old.body, old.lineage = *at, *collider, Body{}, from
	if body != nil {
		old.body = *body
	}
	if reshaped {
		m.shape(t, slot, parts)
	}
	traits := m.place(slot)
	if character != nil && character.Grounded {
		traits.Ground = character.Ground
	}
	if !m.valid(slot) || character != nil && !character.valid() {
		m.reject(t, slot)
		return
	}
	m.space.Define(slot, traits, space.BoxOf(m.space.Bodies[slot].Bounds()))
}

func kindOf(body *Body, character *Character, carried bool) dynamics.Kind {
	switch {
	case character != nil:
		return dynamics.Character
	case body != nil && body.Kind == Dynamic:
		return dynamics.Dynamic
	case carried || body != nil && body.Kind == Kinematic:
		return dynamics.Kinematic
	}
	return dynamics.Static
}

// reject leaves out an object that a step cannot compute with. One NaN would spread to all that touches it.
func (m *mirror) reject(t *game.Tick, slot int32) {
	e := m.space.Objects[slot].Entity
	m.space.Reject(slot)
	m.rejected = append(m.rejected, e)
	t.Warn(rigid.BadNumber(t.ID(e)))
}
