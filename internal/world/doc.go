// Package world holds a game's whole state in one block of pointer-free memory: an archetype
// entity-component store, with resources, events, text and lists, that works over any byte region.
//
// A [Driver] registers types, formats a region and then changes it:
//
//	w := world.New()
//	balls := world.NewQuery2[Position, Ball](w)
//	err := w.Format(make([]byte, 1<<20))
//	w.Spawn(Position{}, Ball{Speed: 3})
//	for at, ball := range balls.All() {
//		at.X += ball.Speed
//	}
//
// The region describes itself, so another process that knows none of those types can [Open] it to
// hash it, copy it and put a copy back. A copy, whole ([World.Snapshot]) or of some columns
// ([ViewWriter]), is read through a [View].
//
// State is in two partitions. The shared one is what all peers of an online game agree on; the local
// one is this player's. Each has its own tables and entity allocator.
//
// A World is for one goroutine at a time, except inside a query's Parallel. A mistake in game code,
// such as an unregistered component or a full world, panics with a *fault.Error, which the SDK
// reports with the system and tick. Bad data from outside is an ordinary error.
package world
