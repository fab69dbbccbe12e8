package navigation

import "github.com/ogkernel/ogkernel/plugins/game"

// Shelf holds a module's grounds, and has them brought up to date once in each system that asks for them.
type Shelf[G Ground] struct {
	stock          func(t *game.Tick, grounds, before []G) []G
	grounds, spare []G
	serial         uint64 // of the system's run that last refreshed them, plus one
}

// Init offers the grounds to a game's agents. Stock appends those that the world has now, and may use those of before.
func (s *Shelf[G]) Init(g *game.Game, stock func(t *game.Tick, grounds, before []G) []G) {
	s.stock = stock
	registry := RegistryOf(g)
	registry.Sources = append(registry.Sources, s)
}

// Refresh brings the grounds up to date.
func (s *Shelf[G]) Refresh(t *game.Tick) {
	mustBeAlone(t)
	s.serial = t.Serial() + 1
	s.grounds, s.spare = s.stock(t, s.spare[:0], s.grounds), s.grounds
	clear(s.spare)
}

func (s *Shelf[G]) current(t *game.Tick) []G {
	mustBeAlone(t)
	if s.serial != t.Serial()+1 {
		s.Refresh(t)
	}
	return s.grounds
}

// Find returns an entity's ground.
func (s *Shelf[G]) Find(t *game.Tick, e game.Entity) (none G, ok bool) {
	for _, ground := range s.current(t) {
		if ground.Entity() == e {
			return ground, true
		}
	}
	return none, false
}

// AppendGrounds implements [Source].
func (s *Shelf[G]) AppendGrounds(t *game.Tick, grounds []Ground) []Ground {
	for _, ground := range s.current(t) {
		grounds = append(grounds, ground)
	}
	return grounds
}
