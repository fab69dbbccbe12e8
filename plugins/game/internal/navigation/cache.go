package navigation

import "github.com/ogkernel/ogkernel/plugins/game"

// Cache holds a module's grounds, and has them brought up to date once in each system that asks for them.
type Cache[G Ground] struct {
	collect           func(t *game.Tick)
	grounds, previous []G
	serial            uint64 // of the system's run that last refreshed them, plus one
}

// Init offers the grounds to a game's agents. Collect calls [Cache.Add] with each that the world has now.
func (c *Cache[G]) Init(g *game.Game, collect func(t *game.Tick)) {
	c.collect = collect
	registry := RegistryOf(g)
	registry.Sources = append(registry.Sources, c)
}

// Refresh brings the grounds up to date.
func (c *Cache[G]) Refresh(t *game.Tick) {
	mustBeAlone(t)
	c.serial = t.Serial() + 1
	c.previous, c.grounds = c.grounds, c.previous[:0]
	c.collect(t)
	clear(c.previous)
}

// Previous returns the ground that an entity had before this refresh, to be used again if it still fits.
func (c *Cache[G]) Previous(e game.Entity) (G, bool) { return find(c.previous, e) }

// Add takes a ground that is up to date.
func (c *Cache[G]) Add(ground G) { c.grounds = append(c.grounds, ground) }

func (c *Cache[G]) current(t *game.Tick) []G {
	mustBeAlone(t)
	if c.serial != t.Serial()+1 {
		c.Refresh(t)
	}
	return c.grounds
}

// Find returns an entity's ground.
func (c *Cache[G]) Find(t *game.Tick, e game.Entity) (G, bool) { return find(c.current(t), e) }

func find[G Ground](grounds []G, e game.Entity) (none G, ok bool) {
	for _, ground := range grounds {
		if ground.Entity() == e {
			return ground, true
		}
	}
	return none, false
}

// AppendGrounds implements [Source].
func (c *Cache[G]) AppendGrounds(t *game.Tick, grounds []Ground) []Ground {
	for _, ground := range c.current(t) {
		grounds = append(grounds, ground)
	}
	return grounds
}
