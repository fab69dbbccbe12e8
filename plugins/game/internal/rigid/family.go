package rigid

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Family is how a module's entities belong to one another. C is its collider.
type Family[C any] struct {
	// Carries reports whether an entity is a body or a character.
	Carries func(e game.Entity) bool
	// Joins reports whether the collider of an entity is a part of the body of an ancestor.
	Joins func(e, ancestor game.Entity) bool

	parts []Part[C]
}

// Part is a collider that belongs to an ancestor's compound body.
type Part[C any] struct {
	Root, Entity game.Entity
	Place        geom.Mat4 // in the root's space, with the root's scale
	Collider     *C
}

// Ancestor returns the nearest of an entity and its ancestors that passes a test, or zero.
func Ancestor(t *game.Tick, e game.Entity, passes func(game.Entity) bool) game.Entity {
	const maxAncestors = 256 // stops a walk up parents that a scene or a patch has tied in a knot
	for range maxAncestors {
		if e == 0 || passes(e) {
			return e
		}
		e = t.Parent(e)
	}
	return 0
}

// CarrierOf returns the nearest of an entity and its ancestors that is a body or a character, or zero.
func (f *Family[C]) CarrierOf(t *game.Tick, e game.Entity) game.Entity {
	return Ancestor(t, e, f.Carries)
}

// CompoundOf returns the compound body that an entity's collider is a part of, or zero.
func (f *Family[C]) CompoundOf(t *game.Tick, e game.Entity) game.Entity {
	root := f.CarrierOf(t, e)
	if root == 0 || root == e || !f.Joins(e, root) {
		return 0
	}
	return root
}

// FindParts lists the parts among the colliders of a query for children, and reports whether there are any.
func (f *Family[C]) FindParts(t *game.Tick, children *world.Query2[game.Parent, C]) bool {
	f.parts = f.parts[:0]
	var parent, carrier game.Entity // siblings tend to come together
	for e, row := range children.Rows() {
		if row.A.Entity != parent {
			parent, carrier = row.A.Entity, f.CarrierOf(t, row.A.Entity)
		}
		if carrier != 0 && !f.Carries(e) && f.Joins(e, carrier) && t.Alive(e) {
			f.parts = append(f.parts, Part[C]{carrier, e, within(t, e, carrier), row.B})
		}
	}
	slices.SortFunc(f.parts, func(a, b Part[C]) int {
		return cmp.Or(cmp.Compare(a.Root, b.Root), cmp.Compare(a.Entity, b.Entity))
	})
	return len(f.parts) > 0
}

// PartsOf returns those of the parts that belong to one body.
func (f *Family[C]) PartsOf(root game.Entity) []Part[C] {
	first, _ := slices.BinarySearchFunc(f.parts, root, func(p Part[C], root game.Entity) int {
		return cmp.Compare(p.Root, root)
	})
	last := first
	for last < len(f.parts) && f.parts[last].Root == root {
		last++
	}
	return f.parts[first:last]
}

// within returns the matrix from an entity's space to that of an ancestor, with the ancestor's own scale applied.
// It does not depend on where the ancestor is, even by rounding.
func within(t *game.Tick, e, ancestor game.Entity) geom.Mat4 {
	place := geom.Mat4Identity()
	for ; e != ancestor; e = t.Parent(e) {
		if at := game.Read[game.Transform](t, e); at != nil {
			place = at.Matrix().Mul(place)
		}
	}
	if at := game.Read[game.Transform](t, ancestor); at != nil {
		place = geom.Mat4Scale(at.Scaling()).Mul(place)
	}
	return place
}
