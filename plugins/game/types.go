package game

import "github.com/ogkernel/ogkernel/internal/world"

// Component registers T as a component, if it is not yet, and returns its handle. T is a struct without
// pointers, strings, slices or maps: see [Text] and [List]. Queries register their own components.
func Component[T any](g *Game) world.Component[T] { return world.Register[T](g.world) }

// Resource registers T as a shared value of which the world has exactly one, and returns its handle.
func Resource[T any](g *Game) world.Resource[T] { return world.RegisterResource[T](g.world, Shared) }

// LocalResource is [Resource] for what is this player's alone.
func LocalResource[T any](g *Game) world.Resource[T] {
	return world.RegisterResource[T](g.world, Local)
}

// Query1 builds a query of the entities that have an A.
func Query1[A any](g *Game, filters ...Filter) *world.Query1[A] {
	return world.NewQuery1[A](g.world, filters...)
}

// Query2 builds a query of the entities that have an A and a B.
func Query2[A, B any](g *Game, filters ...Filter) *world.Query2[A, B] {
	return world.NewQuery2[A, B](g.world, filters...)
}

// Query3 builds a query of three components.
func Query3[A, B, C any](g *Game, filters ...Filter) *world.Query3[A, B, C] {
	return world.NewQuery3[A, B, C](g.world, filters...)
}

// Query4 builds a query of four components. Reach further ones through their [Component] handles.
func Query4[A, B, C, D any](g *Game, filters ...Filter) *world.Query4[A, B, C, D] {
	return world.NewQuery4[A, B, C, D](g.world, filters...)
}

// With keeps the entities that also have a T.
func With[T any]() Filter { return world.With[T]() }

// Without keeps the entities that have no T.
func Without[T any]() Filter { return world.Without[T]() }

// Reads promises that a query does not write its term T, which spares copying it to the renderer.
func Reads[T any]() Filter { return world.Reads[T]() }

// ReadOnly is [Reads] for every term.
func ReadOnly() Filter { return world.ReadOnly() }

// OnlyShared keeps the shared entities.
func OnlyShared() Filter { return world.Only(Shared) }

// OnlyLocal keeps the local entities.
func OnlyLocal() Filter { return world.Only(Local) }

// Get returns an entity's registered component for writing, or nil. In a hot loop, keep a [Component] handle.
func Get[T any](t *Tick, e Entity) *T { return world.Register[T](t.World).Get(e) }

// Read is [Get] for code that will not write through the pointer.
func Read[T any](t *Tick, e Entity) *T { return world.Register[T](t.World).Read(e) }

// Has reports whether an entity has a registered component.
func Has[T any](t *Tick, e Entity) bool { return world.Register[T](t.World).Has(e) }

// Remove takes a registered component from an entity, if it has it.
func Remove[T any](t *Tick, e Entity) { world.Register[T](t.World).Remove(e) }

// Exact wraps a component, for Spawn and Add, so that its zeros stay zeros instead of taking their defaults.
// If it names fields, as in Exact(health, "HP"), only theirs do.
func Exact(component any, fields ...string) any { return world.Exact(component, fields...) }

// NewList returns a list of the items, for a value that is about to be spawned, added or sent.
func NewList[T any](t *Tick, items ...T) List[T] { return world.NewList(t, items...) }

// Text stores a constant string for the life of the game. For any other, use the Tick's Text.
func (g *Game) Text(s string) Text {
	g.declaring("a constant text")
	return g.world.Text(s)
}
