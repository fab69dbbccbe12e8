package physics

import (
	"cmp"
	"slices"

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
	maps       *world.Query1[scene.Tilemap]

	space    space.Space
	sources  []source // by slot
	settings Settings
	stale    bool // the settings have changed, and so has everything
	parts    []part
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

// part is a collider that belongs to an ancestor's compound body.
type part struct {
	root, entity game.Entity
	pose         space.Pose // in the root's space
	collider     *Collider
}

func (m *mirror) init(g *game.Game) {
	m.transforms, m.colliders = game.Component[game.Transform](g), game.Component[Collider](g)
	m.bodies, m.characters = game.Component[Body](g), game.Component[Character](g)
	reading := []game.Filter{game.ReadOnly(), game.OnlyShared(), game.Without[scene.Tilemap]()}
	m.shapes = game.Query2[game.Transform, Collider](g, reading...)
	m.bare = game.Query2[game.Transform, Body](g, append(reading, game.Without[Collider]())...)
	m.maps = game.Query1[scene.Tilemap](g, game.ReadOnly(), game.OnlyShared())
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
	m.findParts(t)
	for chunk := range m.shapes.Chunks() {
		for i, e := range chunk.Entities {
			m.mirrorEntity(t, e, &chunk.A[i], &chunk.B[i])
		}
	}
	if len(m.parts) > 0 {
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

// findParts lists the parts of the compound bodies, by body.
func (m *mirror) findParts(t *game.Tick) {
	m.parts = m.parts[:0]
	for chunk := range m.shapes.Chunks() {
		if !game.Has[game.Parent](t, chunk.Entities[0]) && t.Alive(chunk.Entities[0]) {
			continue
		}
		for i, e := range chunk.Entities {
			if root := m.compoundOf(t, e); root != 0 && t.Alive(e) {
				place := rigid.Within(t, e, root).Affine()
				m.parts = append(m.parts, part{root, e, poseOf(place), &chunk.B[i]})
			}
		}
	}
	slices.SortFunc(m.parts, func(a, b part) int {
		return cmp.Or(cmp.Compare(a.root, b.root), cmp.Compare(a.entity, b.entity))
	})
}

// compoundOf returns the compound body that an entity's collider is a part of, or zero.
func (m *mirror) compoundOf(t *game.Tick, e game.Entity) game.Entity {
	if collider := m.colliders.Read(e); collider == nil || collider.Trigger {
		return 0
	}
	root := m.moverOf(t, e)
	if root == 0 || root == e || m.characters.Has(root) || !m.bodies.Read(root).Compound {
		return 0
	}
	return root
}

// moverOf returns the nearest of an entity and its ancestors that is a body or a character, or zero.
func (m *mirror) moverOf(t *game.Tick, e game.Entity) game.Entity {
	for range rigid.MaxAncestors {
		if e == 0 || m.bodies.Has(e) || m.characters.Has(e) {
			return e
		}
		e = t.Parent(e)
	}
	return 0
}

func (m *mirror) partsOf(root game.Entity) []part {
	first, _ := slices.BinarySearchFunc(m.parts, root, func(p part, root game.Entity) int { return cmp.Compare(p.root, root) })
	last := first
	for last < len(m.parts) && m.parts[last].root == root {
		last++
	}
	return m.parts[first:last]
}

// mirrorEntity makes an entity's object again, if what it is made from has changed. Its collider may be nil.
func (m *mirror) mirrorEntity(t *game.Tick, e game.Entity, at *game.Transform, collider *Collider) {
	body, character := m.bodies.Read(e), m.characters.Read(e)
	from := lineage{ownsShape: collider != nil, hasBody: body != nil}
	if parent := t.Parent(e); parent != 0 {
		if m.compoundOf(t, e) != 0 {
			return
		}
		from.above = t.Placement(parent).Affine()
		from.carrier = m.moverOf(t, parent)
	}
	from.kind = kindOf(body, character, from.carrier)
	var parts []part
	if body != nil && body.Compound && character == nil {
		parts = m.partsOf(e)
	}
	if !t.Alive(e) || collider == nil && len(parts) == 0 {
		return
	}
	for _, p := range parts {
		from.extra = p.collider.digest(t, from.extra).Floats(p.pose.Position.X, p.pose.Position.Y, p.pose.Facing.X, p.pose.Facing.Y)
	}
	if collider == nil {
		collider = parts[0].collider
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
	if !m.sound(slot) || character != nil && !character.sound() {
		m.reject(t, slot)
		return
	}
	m.space.Define(slot, traits, space.BoxOf(m.space.Bodies[slot].Bounds()))
}

func kindOf(body *Body, character *Character, carrier game.Entity) dynamics.Kind {
	switch {
	case character != nil:
		return dynamics.Character
	case body != nil && body.Kind == Dynamic:
		return dynamics.Dynamic
	case carrier != 0 || body != nil && body.Kind == Kinematic:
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
