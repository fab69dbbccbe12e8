package main

import (
	"log"
	"math/rand/v2"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
)

const crowdSize = 100_000

type (
	position struct{ X, Y float32 }
	velocity struct{ X, Y float32 }
	extra    struct{ N int32 }
)

type crowd struct {
	world.Driver
	movers    *world.Query2[position, velocity]
	positions world.Component[position]
	extras    world.Component[extra]
	entities  []world.Entity
}

func newCrowd() *crowd {
	w := world.New()
	c := &crowd{w, world.NewQuery2[position, velocity](w), world.Register[position](w), world.Register[extra](w), nil}
	if err := w.Format(make([]byte, 32<<20)); err != nil {
		log.Fatal(err)
	}
	c.entities = w.SpawnMany(world.Shared, crowdSize, position{}, velocity{1, 2})
	return c
}

// system returns work as a game runs it: in a scope, where accesses are recorded and checked.
func (c *crowd) system(work func()) func() {
	scope := new(world.Scope)
	return func() {
		c.Enter(scope)
		work()
		c.Leave()
	}
}

// rows are the comparisons. Peer names EnTT's work; without one the baseline is plain slices.
var rows = []struct {
	name, peer string
	target     float64
	ours       func(c *crowd) func()
}{
	{"query by column", "", 1.05, func(c *crowd) func() { return c.byColumn }},
	{"query by row", "view", 1.2, func(c *crowd) func() { return c.byRow }},
	{"query by row", "group", 1.2, func(c *crowd) func() { return c.byRow }},
	{"query by column", "group", 1.2, func(c *crowd) func() { return c.byColumn }},
	{"random get", "get", 1, func(c *crowd) func() {
		rand.New(rand.NewPCG(1, 2)).Shuffle(crowdSize, func(i, j int) {
			c.entities[i], c.entities[j] = c.entities[j], c.entities[i]
		})
		return c.get
	}},
	{"despawn + spawn", "respawn", 0.8, func(c *crowd) func() { return c.respawn }},
	{"  in bulk", "respawn", 0.25, func(c *crowd) func() { return c.respawnAll }},
	{"add + remove", "add-remove", 4, func(c *crowd) func() { return c.addRemove }},
	{"  in bulk", "add-remove", 1, func(c *crowd) func() { return c.addRemoveAll }},
}

//go:noinline
func advance(positions []position, velocities []velocity) {
	velocities = velocities[:len(positions)]
	for i := range positions {
		positions[i].X += velocities[i].X
		positions[i].Y += velocities[i].Y
	}
}

func plainSlices() func() {
	positions, velocities := make([]position, crowdSize), slices.Repeat([]velocity{{1, 2}}, crowdSize)
	return func() { advance(positions, velocities) }
}

func (c *crowd) byColumn() {
	for chunk := range c.movers.Chunks() {
		advance(chunk.A, chunk.B)
	}
}

func (c *crowd) byRow() {
	for p, v := range c.movers.All() {
		p.X += v.X
		p.Y += v.Y
	}
}

func (c *crowd) get() {
	for _, e := range c.entities {
		c.positions.Get(e).X++
	}
}

func (c *crowd) respawn() {
	for _, e := range c.entities {
		c.Despawn(e)
	}
	for i := range c.entities {
		c.entities[i] = c.Spawn(position{}, velocity{1, 2})
	}
}

func (c *crowd) respawnAll() {
	c.movers.DespawnAll()
	c.SpawnMany(world.Shared, crowdSize, position{}, velocity{1, 2})
}

func (c *crowd) addRemove() {
	for _, e := range c.entities {
		c.extras.Add(e, extra{1})
	}
	for _, e := range c.entities {
		c.extras.Remove(e)
	}
}

func (c *crowd) addRemoveAll() {
	c.movers.AddAll(extra{1})
	c.movers.RemoveAll(extra{})
}
