// Package archive remembers the states that a search has reached, and chooses which to play on from.
//
// It is the archive of Go-Explore, whose one difficulty is to say when two states are alike. Here a [Model] learns
// how each of the game's variables behaves, and proposes several views. Each view has a shelf of cells, and the
// search's time goes to the shelves that make progress.
package archive

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// cellSize is about how many bytes a cell takes, without its states.
const cellSize = 120

// Archive holds the states that are worth playing on from.
type Archive struct {
	Model  *Model
	Bounds Bounds
	// Better reports whether one of two states that are alike is to be preferred.
	Better func(a, b *State) bool
	// Improving favours the better states, and has a cell tried afresh whenever it gets one.
	Improving bool
	Budget    int // bytes

	shelves []*shelf
	yield   float64 // the recent mean of progress, over all shelves
	added   int     // states, since the shelves were fitted
	held    int     // states, when they were
	picks   int
	grewAt  int // the picks, when the hero last got to a new tile
}

// Pick is a state to play on from. One that the archive did not choose has only that.
type Pick struct {
	*State
	shelf *shelf
	cell  *cell
}

// Begin starts the archive from one state.
func (a *Archive) Begin(first *State) {
	a.shelves = nil
	a.fit([]*State{first}, false)
}

// Pick chooses a state.
func (a *Archive) Pick(r *rand.Rand) Pick {
	if a.added > max(a.held/4, 200) {
		a.fit(a.States(), false)
	}
	a.picks++
	chosen := a.drawShelf(r)
	c := a.drawFrom(chosen, r)
	chosen.picked(c)
	if r.IntN(2) == 0 {
		return Pick{c.best, chosen, c}
	}
	return Pick{c.newest, chosen, c}
}

// drawShelf chooses a shelf, each as often as its claim says.
func (a *Archive) drawShelf(r *rand.Rand) *shelf {
	claims := make([]float64, len(a.shelves))
	total := 0.0
	for i, s := range a.shelves {
		claims[i] = a.claim(s)
		total += claims[i]
	}
	left := r.Float64() * total
	for i, claim := range claims {
		left -= claim
		if left < 0 {
			return a.shelves[i]
		}
	}
	return a.shelves[len(a.shelves)-1] // by rounding
}

// claim returns how much of the search's time a shelf should get now.
func (a *Archive) claim(s *shelf) float64 {
	const frontierBoost = 8
	if s.frontier && 2*a.grewAt >= a.picks && !a.Model.TakesTurns() {
		return frontierBoost * s.share
	}
	return s.claim(a.yield)
}

// drawFrom draws a cell of a shelf, or more often the most promising of several.
func (a *Archive) drawFrom(s *shelf, r *rand.Rand) *cell {
	c := s.draw(r)
	if r.IntN(4) == 0 {
		return c
	}
	rivals, promisesMore := a.contest(s, r)
	for range rivals {
		if rival := s.draw(r); promisesMore(rival.best, c.best) {
			c = rival
		}
	}
	return c
}

// contest returns against how many rivals a cell of a shelf is held, and what makes one of them the winner.
func (a *Archive) contest(s *shelf, r *rand.Rand) (rivals int, promisesMore func(one, other *State) bool) {
	switch {
	case a.Model.TakesTurns():
		return 10, func(one, other *State) bool { return a.Model.freedom(one) > a.Model.freedom(other) }
	case a.Improving:
		return 4, a.Better
	case s.isMap(): // a place that takes long to get to is likely to lie at the edge of what is known
		return 3 << r.IntN(4), func(one, other *State) bool { return one.Ticks > other.Ticks }
	}
	return 0, nil
}

// Novelty is what was new about a state.
type Novelty struct {
	Measured int  // cells, in the views that measure progress
	Detailed bool // in the view that tells apart the most
	Own      bool // in the view that its play was picked from
}

// Add files a state that play from a pick has reached.
func (a *Archive) Add(state *State, from Pick) (n Novelty) {
	a.added++
	for i, s := range a.shelves {
		if !s.add(state, a) {
			continue
		}
		if s.measures || s.board && a.Model.TakesTurns() {
			n.Measured++
		}
		if s.frontier && !state.isAstray() {
			a.grewAt = a.picks
		}
		n.Detailed = n.Detailed || i == finestView
		n.Own = n.Own || s == from.shelf
	}
	return n
}

// Reward says how much progress came of a pick, and whether any of it was new in the pick's own view.
func (a *Archive) Reward(p Pick, progress float64, own bool) {
	if p.shelf == nil {
		return
	}
	progress = min(progress, 4)
	p.shelf.yield += (progress - p.shelf.yield) / 30
	a.yield += (progress - a.yield) / 200
	if own {
		p.cell.stage.fruitless = 0
		p.shelf.setWear(p.cell, p.cell.wear*3/4)
	}
}

// Shun makes a pick much less likely to come up again.
func (a *Archive) Shun(p Pick) {
	if p.shelf != nil {
		p.shelf.setWear(p.cell, 2*p.cell.wear+4*pickWear)
	}
}

// main returns the shelf of the coarse cells: that of the coarsest view, or in a game with no hero the finest.
func (a *Archive) main() *shelf {
	if len(a.shelves[coarsestView].places) == 0 {
		return a.shelves[finestView]
	}
	return a.shelves[coarsestView]
}

// Cells returns the number of coarse cells.
func (a *Archive) Cells() int { return len(a.main().cells) }

// Coarse returns the likeness of the coarse cells.
func (a *Archive) Coarse() Likeness { return a.main().likeness(a.Bounds) }

// Representatives returns the best state of each coarse cell, in the order found.
func (a *Archive) Representatives() (best []*State) {
	for _, st := range a.main().stages {
		for _, c := range st.cells {
			best = append(best, c.best)
		}
	}
	slices.SortStableFunc(best, bySerial)
	return best
}

func bySerial(a, b *State) int { return cmp.Compare(a.serial, b.serial) }

// States returns all that the archive holds, oldest first.
func (a *Archive) States() (all []*State) {
	seen := make(map[*State]bool, a.held)
	for _, s := range a.shelves {
		s.states(func(state *State) {
			if !seen[state] {
				seen[state] = true
				all = append(all, state)
			}
		})
	}
	slices.SortStableFunc(all, bySerial)
	return all
}

// Refile sorts every state afresh, as is needed when the bounds have changed, and some more with them.
func (a *Archive) Refile(more ...*State) { a.fit(append(a.States(), more...), true) }

// fit gives the archive a shelf for each of the model's views. Those that it has already keep their cells.
func (a *Archive) fit(states []*State, afresh bool) {
	if a.size(states) > a.Budget {
		states, afresh = a.thin(states), true
	}
	old := map[string]*shelf{}
	for _, s := range a.shelves {
		old[s.String()] = s
	}
	a.shelves = nil
	for i, v := range a.Model.views() {
		name := v.String()
		twin := slices.IndexFunc(a.shelves, func(s *shelf) bool { return s.String() == name })
		if twin >= 0 && i > finestView {
			a.shelves[twin].share += v.share
			continue
		}
		s := old[name]
		delete(old, name)
		if s == nil || afresh {
			s = newShelf(v)
			s.yield = a.yield
			for _, state := range states {
				s.add(state, a)
			}
		}
		if v.puzzle && a.Model.TakesTurns() {
			v.share *= 8
		}
		s.view = v
		a.shelves = append(a.shelves, s)
	}
	a.added, a.held = 0, len(states)
}

// size returns about how many bytes the archive takes.
func (a *Archive) size(states []*State) (size int) {
	for _, s := range a.shelves {
		size += cellSize * len(s.cells)
	}
	for _, state := range states {
		size += state.size()
	}
	return size
}

// thin returns every other state, and among them the best of each coarse cell if those are not too many.
func (a *Archive) thin(states []*State) (kept []*State) {
	best := map[*State]bool{}
	if a.Cells() < len(states)/4 {
		for _, state := range a.Representatives() {
			best[state] = true
		}
	}
	for i, state := range states {
		if best[state] || i%2 == 0 {
			kept = append(kept, state)
		}
	}
	return kept
}
