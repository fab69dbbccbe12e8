// Package space is the physics engine proper, over plain slices. It keeps
// nothing from one step to the next but spare capacity: the caller fills a
// Space with bodies, passes in the last step's contacts, and stores what
// comes out. So a step is a pure function of the world.
package space

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Kind is what moves a body.
type Kind uint8

// The kinds.
const (
	Static    Kind = iota
	Kinematic      // its velocity, and nothing stops it
	Dynamic        // forces and contacts
	Character      // its Walker
)

// Piece is one convex part of a body, in world space.
type Piece struct {
	convex.Hull
	Body    int32  // index in Space.Bodies
	Part    uint32 // tells a terrain's pieces apart
	Trigger bool
	OneWay  bool // solid only to what comes down on it
}

// Filter says which pairs meet: those in which neither ignores a layer of the other.
type Filter struct{ Layers, Ignores uint32 }

func (f Filter) meets(g Filter) bool { return f.Layers&g.Ignores|g.Layers&f.Ignores == 0 }

// Body is one entity. A terrain's body has an empty hull.
type Body struct {
	ID      uint64
	Carrier uint64 // the ID of the body that carries it, which it never meets
	Kind    Kind
	Filter
	Friction, Bounce float32

	Center               geom.Vec2 // of mass
	Inner                float32   // see convex.Mass
	InvMass, InvInertia  float32
	Velocity             geom.Vec2
	Spin                 float32
	Acceleration         geom.Vec2
	SpinAcceleration     float32
	Damping, SpinDamping float32

	Rest   float32 // seconds for which it has been still
	Asleep bool

	// What the step did: the hull has turned about Center and moved with it.
	Shift geom.Vec2
	Turn  float32
	sunk  bool // it began deep in something that does not yield

	Piece
}

// apart reports whether two bodies pass through each other.
func (b *Body) apart(other *Body) bool {
	return b == other || !b.meets(other.Filter) || b.Carrier == other.ID || other.Carrier == b.ID
}

// Terrain is static geometry that is made only where something comes near.
type Terrain interface {
	// Bounds holds all of the pieces, and Grain is about the size of one.
	Bounds() geom.Rect
	Grain() float32
	// Append adds the pieces that may reach into area.
	Append(pieces []Piece, area geom.Rect) []Piece
}

// Space is the bodies of one step, or of one round of casts.
type Space struct {
	Meter    float32 // world units in a metre, which scales every tolerance
	Substeps int
	Bodies   []Body
	Terrains []Terrain
	Walkers  []Walker

	// The results of Step.
	Contacts []Contact // solid pairs with a dynamic body
	Overlaps []Contact // pairs with a trigger or a character
	Events   []Event

	order        []int32 // of Bodies, by ID
	tree         tree
	found, probe finder // two, because probes happen while going through what was found
	sorted       []*Piece
	pairs        []pair // the geometry of Contacts
	islands      []island
	solver       solver
	stops        []stop
}

// Tolerances, in metres.
const (
	slop   = 0.005    // an overlap or a gap that does not matter
	margin = 4 * slop // contacts begin this far apart
	skin   = 2 * slop // characters keep this far from everything
)

// Reset empties s for filling.
func (s *Space) Reset() {
	s.Bodies, s.Terrains, s.Walkers = s.Bodies[:0], s.Terrains[:0], s.Walkers[:0]
}

// Add appends a blank body. The pointer is valid until the next Add.
func (s *Space) Add(id uint64, kind Kind) *Body {
	n := len(s.Bodies)
	s.Bodies = slices.Grow(s.Bodies, 1)[:n+1]
	b := &s.Bodies[n]
	*b = Body{}
	b.ID, b.Kind, b.Body = id, kind, int32(n)
	return b
}

// RemoveLast undoes the last Add.
func (s *Space) RemoveLast() { s.Bodies = s.Bodies[:len(s.Bodies)-1] }

// Index readies s for queries, with room for each body to move for dt seconds.
func (s *Space) Index(dt float32) {
	s.order = s.order[:0]
	s.tree.reset(len(s.Bodies))
	for i := range s.Bodies {
		s.order = append(s.order, int32(i))
		if b := &s.Bodies[i]; b.N > 0 {
			box := b.Bounds()
			if b.Kind == Kinematic {
				box = box.Grow(b.swing(b.Spin * dt))
			}
			s.tree.add(int32(i), swept(box, b.Velocity.Scale(dt)))
		}
	}
	slices.SortFunc(s.order, func(a, b int32) int { return cmp.Compare(s.Bodies[a].ID, s.Bodies[b].ID) })
	s.tree.build()
}

// Step advances by dt seconds, given the Contacts and Overlaps of the step before.
func (s *Space) Step(dt float32, contacts, overlaps []Contact) {
	s.Index(dt)
	s.findContacts(dt, contacts)
	s.settle()
	s.solver.solve(s, dt)
	s.stopFastBodies()
	s.finish(dt)
	for i := range s.Walkers {
		s.Walkers[i].walk(s, dt)
	}
	s.findOverlaps()
	s.Events = s.Events[:0]
	s.report(contacts, s.Contacts)
	s.report(overlaps, s.Overlaps)
}

// finish moves the hulls to where the step has left their bodies.
func (s *Space) finish(dt float32) {
	for i := range s.Bodies {
		b := &s.Bodies[i]
		if b.Kind == Dynamic && !b.Asleep {
			b.Rest += dt
			if !s.still(b) {
				b.Rest = 0
			}
		}
		if b.N > 0 && (b.Shift != geom.Vec2{} || b.Turn != 0) {
			b.Place(b.Center, geom.Direction(b.Turn), b.Center.Add(b.Shift))
			s.tree.grow(int32(i), b.Bounds())
		}
	}
}

// Find is the body with an ID, or nil.
func (s *Space) Find(id uint64) *Body {
	if i, ok := slices.BinarySearchFunc(s.order, id, func(i int32, id uint64) int { return cmp.Compare(s.Bodies[i].ID, id) }); ok {
		return &s.Bodies[s.order[i]]
	}
	return nil
}

// finder gathers the pieces near an area. They are valid until its next use.
type finder struct {
	indexes []int32
	terrain []Piece
	pieces  []*Piece
}

func (f *finder) near(s *Space, area geom.Rect) []*Piece {
	f.pieces = f.nearTerrain(s, area)
	f.indexes = s.tree.query(f.indexes[:0], area)
	for _, i := range f.indexes {
		f.pieces = append(f.pieces, &s.Bodies[i].Piece)
	}
	return f.pieces
}

func (f *finder) nearTerrain(s *Space, area geom.Rect) []*Piece {
	f.terrain, f.pieces = f.terrain[:0], f.pieces[:0]
	for _, terrain := range s.Terrains {
		f.terrain = terrain.Append(f.terrain, area)
	}
	for i := range f.terrain {
		f.pieces = append(f.pieces, &f.terrain[i])
	}
	return f.pieces
}

// swept is the box round r all along a motion.
func swept(r geom.Rect, motion geom.Vec2) geom.Rect {
	return geom.Rect{Min: r.Min.Add(motion.Min(geom.Vec2{})), Max: r.Max.Add(motion.Max(geom.Vec2{}))}
}
