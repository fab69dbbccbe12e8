package search

import "github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"

// doomTicks is how long before a setback a state is taken to be past saving.
const doomTicks = 50

// markDoomed marks the states of a roll that a setback soon followed. It reports whether the first is among them.
func (s *Search) markDoomed(steps []step) (fromTheStart bool) {
	for i, setback := range steps {
		if !s.isSetback(setback) {
			continue
		}
		isLate := func(state *archive.State) bool { return setback.from.Ticks-state.Ticks < doomTicks/2 }
		for _, earlier := range steps[:i] {
			earlier.to.Doomed = earlier.to.Doomed || isLate(earlier.to)
		}
		fromTheStart = fromTheStart || setback.to.Ticks-steps[0].from.Ticks < doomTicks
	}
	return fromTheStart
}

// isSetback reports whether a step lost the game, or put the hero somewhere faster than it could have gone.
func (s *Search) isSetback(next step) bool {
	if next.to.Lost && !next.from.Lost {
		return true
	}
	hero := s.tour.hero
	if hero.Body == nil || next.from.Scene != next.to.Scene {
		return false
	}
	from, to := next.from.Point(hero.Body), next.to.Point(hero.Body)
	reach := hero.Tile * (3 + float64(next.moves.Ticks())/4)
	return from.Present && to.Present && archive.Distance(from.At, to.At) > reach
}
