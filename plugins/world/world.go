// Package world names the types through which a game and its plugins reach the game's state: entities,
// the handles and queries that package game returns, and views.
//
// A game needs it only to keep a handle or a query in a struct:
//
//	type match struct {
//		score world.Resource[Score]
//		pucks *world.Query2[game.Transform, Puck]
//	}
//
// A plugin or a test reads a copy of the world through a [View]:
//
//	for entity, at := range world.Reader[scene.Transform](view).All() { ... }
//
// docs/games.md is the manual.
package world

import "github.com/ogkernel/ogkernel/internal/world"

type (
	// World holds entities and their components. A game's Tick embeds it, and so has Spawn, SpawnLocal,
	// SpawnMany, Despawn, Add, Alive, Find, Named, Name, Parent, SetParent, Children and Text.
	World = world.World
	// Source is what text and lists are read from: a Tick or a [View].
	Source = world.Source
	// Store is what text and lists are made in: a Tick.
	Store = world.Store

	// Entity is a handle to an entity. Zero is none, and a despawned entity's handle stays dead.
	Entity = world.Entity
	// Partition is one half of the world: [Shared] or [Local].
	Partition = world.Partition
	// Name is the component that gives an entity the id by which scenes, scripts and Find know it.
	Name = world.Name
	// Parent is the component that makes an entity the child of another, with which it is despawned.
	Parent = world.Parent
	// Text is an immutable string in the world. In reads it, and Is compares it.
	Text = world.Text
	// List is a growable sequence in the world, with Len, Items, Append, Set, Resize, Delete and Clear.
	List[T any] = world.List[T]

	// Component reaches one type of component by entity, with Get, Read, Has, Add, Remove and Default.
	Component[T any] = world.Component[T]
	// Resource reaches a value of which the world has exactly one, with Get, Read and Reset.
	Resource[T any] = world.Resource[T]
)

// The two partitions.
const (
	Shared = world.Shared // what all peers agree on
	Local  = world.Local  // this player's: camera, UI, devices
)

// TypeName returns the name that T has in scenes, dumps and views.
func TypeName[T any]() string { return world.TypeName[T]() }
