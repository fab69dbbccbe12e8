// Package dynamics is the part of rigid-body physics that 2D and 3D share: the broad phase, layers, the contact
// cache and its events, islands and sleeping, the kinds of joint, graph colouring and the solver's schedule.
// Each dimension supplies the geometry and the arithmetic, as a [Dimension].
//
// A step is a function of the world alone. A [Scene] mirrors the world to save work, but nothing that a step gives
// may depend on the mirror's history: so objects are always taken in the order of their entities, never of their
// slots or of a tree, and what one step tells the next is a [Memory], which is in the world.
package dynamics

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Tolerances, in metres and seconds.
const (
	Slop      = 0.005    // an overlap or a gap that does not matter
	Margin    = 4 * Slop // contacts begin this far apart
	Skin      = 2 * Slop // characters keep this far from everything
	MinBounce = 1        // the speed of approach below which nothing bounces

	stillSpeed = 0.03 // a body is still below this speed
	sleepAfter = 0.5  // an island sleeps once all of its bodies have been still for this long
)

// Limit bounds the numbers that enter a step, so that their products are finite.
const Limit = 1e12

// Bounded reports whether all of some numbers are within [Limit], which a NaN is not.
func Bounded(numbers ...float32) bool {
	for _, n := range numbers {
		if !(n <= Limit && n >= -Limit) {
			return false
		}
	}
	return true
}

// Kind is what moves an object.
type Kind uint8

// The kinds.
const (
	Static    Kind = iota
	Kinematic      // its velocity, and nothing stops it
	Dynamic        // forces, contacts and joints
	Character      // a walker
)

// Filter says which pairs meet: those in which neither ignores a layer of the other.
type Filter struct{ Layers, Ignores uint32 }

// Meets reports whether two filters let their objects collide.
func (f Filter) Meets(g Filter) bool { return f.Layers&g.Ignores|g.Layers&f.Ignores == 0 }

// Roles is the most objects that one entity has. A dynamic one has role 0.
const Roles = 4

// None is the slot of no object.
const None = -1

// Object is a body, or a piece of scenery, as the broad phase sees it. Its geometry is its dimension's.
type Object struct {
	Entity world.Entity
	Role   uint8
	Traits
	Sleep
	// Stamp is a digest of whatever about it could upset a body at rest.
	Stamp uint32
	// Bounds is the box round it, and Reach the box round all that it may touch in this step.
	Bounds, Reach bvh.Box
	// Motion is its index among the solver's bodies, while it is awake.
	Motion int32

	fat        bvh.Box // its box in a tree, which holds Reach with room to move
	near       []key   // of a dynamic object, sorted: at least all that it meets whose fat boxes touch its own
	seen       uint32  // the last pass in which the world had it
	links      int32   // the first end of a joint on it, plus one
	linkStamp  uint32
	tension    float32 // the sum of its links' Tensions
	neighbours int32   // its contacts with other bodies, in this step
	stale      bool    // it needs a new fat box
	changed    bool    // its stamp is not that of the last step
	held       bool    // by a contact or a joint, in this step
}

// Traits is how an object takes part.
type Traits struct {
	Kind    Kind
	Trigger bool
	// Restless says that the game is moving or forcing it.
	Restless bool
	// Pulled says that it would accelerate if nothing held it.
	Pulled bool
	Filter
	// Carrier is the body or character that it moves with, and never meets.
	Carrier world.Entity
	// Ground is what a character rides, which must be free to rise under it.
	Ground world.Entity
}

// Sleep is a dynamic object's state of rest, which its component keeps.
type Sleep struct {
	Rest   float32 // seconds for which it has been still
	Island uint32  // names the bodies that fell asleep with it
	Asleep bool
}

// drowsy reports whether the object is asleep, or may fall asleep before the next step moves it.
func (s Sleep) drowsy() bool { return s.Asleep || s.Rest >= sleepAfter }

// Apart reports whether two objects pass through each other.
func (o *Object) Apart(other *Object) bool {
	return o.Entity == other.Entity || !o.Meets(other.Filter) || o.Carrier == other.Entity || other.Carrier == o.Entity
}

// Held reports whether a contact or a joint acts on an awake object in this step.
func (o *Object) Held() bool { return o.held }

// Jointed reports whether a dynamic object has a joint in this step.
func (o *Object) Jointed() bool { return o.links != 0 }

// key orders objects, and is the same in every process.
type key uint32

func keyOf(e world.Entity, role uint8) key { return key(e.Index()*Roles + uint32(role)) }

func (o *Object) key() key { return keyOf(o.Entity, o.Role) }

// Surface is how a piece rubs, rebounds and rolls.
type Surface struct{ Friction, Bounce, Rolling float32 }

// SurfaceOf holds a collider's numbers to what a step can compute with.
func SurfaceOf(friction, bounce, rolling float32) Surface {
	hold := func(x float32) float32 { return wide.Min(wide.Max(x, 0), Limit) }
	return Surface{hold(friction), hold(bounce), hold(rolling)}
}

// Against returns the surface of a pair, given the greater of their radii. Its Rolling is a lever arm.
func (s Surface) Against(other Surface, radius float32) Surface {
	return Surface{
		Friction: geom.Sqrt(s.Friction * other.Friction),
		Bounce:   wide.Max(s.Bounce, other.Bounce),
		Rolling:  wide.Max(s.Rolling, other.Rolling) * radius,
	}
}
