package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// The components that each give an entity an object.
const (
	asCollider = iota
	asField
	asTerrain
	asCharacter
)

// mirror keeps a space the same as the world. None of it is state: it saves making again what has not changed.
type mirror struct {
	transforms world.Component[game.Transform]
	colliders  world.Component[Collider]
	bodies     world.Component[Body]
	characters world.Component[Character]
	shapes     *world.Query2[game.Transform, Collider]
	bare       *world.Query2[game.Transform, Body] // with no collider of their own
	embodied   *world.Query1[Body]
	children   *world.Query2[game.Parent, Collider]
	fields     *world.Query2[game.Transform, HeightField]
	terrains   *world.Query1[scene.Terrain]
	standing   *world.Query2[game.Transform, Character]
	walking    *world.Query2[game.Transform, Character] // the same, for writing

	space    space.Space
	sources  []source // by slot
	settings Settings
	stale    bool // the settings have changed, and so has everything
	family   rigid.Family[Collider]
	geometry geometry
	ground   ground
	parent   parent // of the last collider, since siblings tend to come together
	rejected []game.Entity
	serial   uint64 // of the system's run that last refreshed it, plus one
}

// source is what a collider's object was made from.
type source struct {
	at       game.Transform
	collider Collider
	body     Body
	lineage
	above geom.Mat4       // its parent's placement; zero without a parent
	shape dynamics.Digest // of its colliders
}

// lineage is what an object depends on besides its own transform, collider and body.
type lineage struct {
	carrier   game.Entity
	extra     dynamics.Digest // of its points or its file, and its parts
	kind      dynamics.Kind
	ownsShape bool
	hasBody   bool
	hasParent bool
}

// parent is what an entity passes on to the colliders of its children.
type parent struct {
	entity, carrier game.Entity
	moves           bool // it or an ancestor does
	placement       geom.Mat4
}

type part = rigid.Part[Collider]

func (m *mirror) init(g *game.Game) {
	m.transforms, m.colliders = game.Component[game.Transform](g), game.Component[Collider](g)
	m.bodies, m.characters = game.Component[Body](g), game.Component[Character](g)
	reading := []game.Filter{game.ReadOnly(), game.OnlyShared()}
	m.shapes = game.Query2[game.Transform, Collider](g, reading...)
	m.bare = game.Query2[game.Transform, Body](g, append(reading, game.Without[Collider]())...)
	m.embodied = game.Query1[Body](g, reading...)
	m.children = game.Query2[game.Parent, Collider](g, reading...)
	m.fields = game.Query2[game.Transform, HeightField](g, reading...)
	m.terrains = game.Query1[scene.Terrain](g, reading...)
	m.standing = game.Query2[game.Transform, Character](g, reading...)
	m.walking = game.Query2[game.Transform, Character](g, game.OnlyShared())
	m.family.Carries, m.family.Joins = m.carries, m.joins
	m.space.Init(m.finish)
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

// refresh brings the space up to date with the world.
func (m *mirror) refresh(t *game.Tick, settings *Settings) {
	m.stale, m.settings, m.serial = m.settings != *settings, *settings, t.Serial()+1
	m.rejected, m.parent = m.rejected[:0], parent{}
	m.space.BeginMirror()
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
	m.mirrorGround(t)
	for e, row := range m.standing.Rows() {
		m.mirrorCharacter(t, e, row.A, row.B)
	}
	m.space.EndMirror()
}

func (m *mirror) slot(e game.Entity, role uint8) (slot int32, blank bool) {
	slot, blank = m.space.Mirror(e, role)
	m.sources = dynamics.Resize(m.sources, len(m.space.Objects))
	if blank {
		m.sources[slot] = source{}
	}
	return slot, blank
}

// mirrorEntity makes a collider's object again, if what it is made from has changed. Its collider may be nil.
func (m *mirror) mirrorEntity(t *game.Tick, e game.Entity, at *game.Transform, collider *Collider) {
	body := m.bodies.Read(e)
	if body != nil && m.characters.Has(e) {
		body = nil
	}
	from := lineage{ownsShape: collider != nil, hasBody: body != nil}
	if p := t.Parent(e); p != 0 {
		if p != m.parent.entity {
			m.parent = m.describeParent(t, p)
		}
		from.carrier, from.hasParent = m.parent.carrier, true
		if from.carrier != 0 && m.family.CompoundOf(t, e) != 0 {
			return
		}
	}
	from.kind = kindOf(body, from.hasParent && m.parent.moves)
	var parts []part
	if body != nil && body.Compound {
		parts = m.family.PartsOf(e)
	}
	if !t.Alive(e) || collider == nil && len(parts) == 0 {
		return
	}
	if collider == nil {
		collider = parts[0].Collider
	}
	from.extra = collider.content(t)
	for _, p := range parts {
		from.extra = p.Collider.digest(from.extra).Word(uint64(p.Collider.content(t))).Floats(p.Place[:]...)
	}

	slot, blank := m.slot(e, asCollider)
	old := &m.sources[slot]
	reshaped := blank || m.stale || old.lineage != from || !dynamics.Same(&old.collider, collider) ||
		from.hasParent && !dynamics.Same(&old.above, &m.parent.placement)
	moved := !dynamics.Same(&old.at, at)
	if !reshaped && !moved && (body == nil || dynamics.Same(&old.body, body)) {
		return
	}
	reshaped = reshaped || moved && (body == nil || !dynamics.Same(&old.at.Scale, &at.Scale))
	old.at, old.collider, old.body, old.lineage, old.above = *at, *collider, Body{}, from, m.parent.placement
	if body != nil {
		old.body = *body
	}
	if reshaped && !m.shape(t, slot, parts) {
		m.space.Reject(slot)
		return
	}
	m.define(t, slot, m.place(slot))
}

func (m *mirror) describeParent(t *game.Tick, e game.Entity) parent {
	carrier := m.family.CarrierOf(t, e)
	return parent{e, carrier, rigid.Ancestor(t, carrier, m.moves) != 0, t.Placement(e)}
}

func kindOf(body *Body, carried bool) dynamics.Kind {
	switch {
	case body != nil && body.Kind == Dynamic:
		return dynamics.Dynamic
	case carried || body != nil && body.Kind == Kinematic:
		return dynamics.Kinematic
	}
	return dynamics.Static
}

// define gives the broad phase an object, unless a step cannot compute with it. One NaN would spread to all that it
// touches.
func (m *mirror) define(t *game.Tick, slot int32, traits dynamics.Traits) {
	b, e := &m.space.Bodies[slot], m.space.Objects[slot].Entity
	if valid(b, traits.Kind) {
		m.space.Define(slot, traits, b.Bounds())
		return
	}
	m.space.Reject(slot)
	if traits.Kind == dynamics.Dynamic || traits.Kind == dynamics.Kinematic && b.Posed {
		m.rejected = append(m.rejected, e)
		t.Warn(rigid.BadNumber(t.ID(e)))
	}
}
