package world

import "github.com/ogkernel/ogkernel/internal/world"

// Every query has Rows, Chunks, First, Len, Contains, Parallel, DespawnAll, AddAll and RemoveAll.
type (
	// Query1 visits the entities that have one component. All yields each with its component.
	Query1[A any] = world.Query1[A]
	// Query2 visits the entities that have two. All yields the components, and Rows the entity too.
	Query2[A, B any] = world.Query2[A, B]
	// Query3 visits the entities that have three, through Rows.
	Query3[A, B, C any] = world.Query3[A, B, C]
	// Query4 visits the entities that have four, through Rows.
	Query4[A, B, C, D any] = world.Query4[A, B, C, D]

	// Row1 is [Row2] for one component.
	Row1[A any] = world.Row1[A]
	// Row2 points at one entity's components, as A and B. Get returns both.
	Row2[A, B any] = world.Row2[A, B]
	// Row3 is [Row2] for three components.
	Row3[A, B, C any] = world.Row3[A, B, C]
	// Row4 is [Row2] for four components.
	Row4[A, B, C, D any] = world.Row4[A, B, C, D]

	// Chunk1 is a run of rows as the parallel slices Entities and A.
	Chunk1[A any] = world.Chunk1[A]
	// Chunk2 is [Chunk1] for two components.
	Chunk2[A, B any] = world.Chunk2[A, B]
	// Chunk3 is [Chunk1] for three components.
	Chunk3[A, B, C any] = world.Chunk3[A, B, C]
	// Chunk4 is [Chunk1] for four components.
	Chunk4[A, B, C, D any] = world.Chunk4[A, B, C, D]

	// Filter narrows a query, or says how it uses a term.
	Filter = world.Filter
)
