package archive

import (
	"math/rand/v2"
)

// shelf keeps two states of each cell of one view.
type shelf struct {
	view
	cells   map[uint64]*cell
	byKey   map[uint64]*stage
	stages  []*stage // in the order found
	weights urn      // of the stages, each with the sum of its cells'

	picks int
	yield float64 // the recent mean of the progress that came of a pick
}

// stage is the cells that differ only by place and detail.
type stage struct {
	index     int
	cells     []*cell
	weights   urn
	fruitless int // picks since one led to a new cell
}

// cell is a set of states that a view takes for the same.
type cell struct {
	// The best state leads to short playtests. The newest gets past what the view cannot see, such as a lift.
	best, newest *State
	stage        *stage
	index        int32
	wear         int32
	astray       bool // all of its states so far are
}

// A cell is worn by a pick, and less by play that passes through it.
const (
	pickWear = 4
	passWear = 1
)

// weight favours the cells that have been visited least.
func (c *cell) weight() int64 {
	visits := int64(pickWear + c.wear)
	if c.astray {
		visits *= 3
	}
	return 1<<36/(visits*visits) + 1
}

func newShelf(v view) *shelf {
	return &shelf{view: v, cells: map[uint64]*cell{}, byKey: map[uint64]*stage{}}
}

// add files a state, and reports whether its cell is new.
func (s *shelf) add(state *State, a *Archive) (fresh bool) {
	stageKey, cellKey := s.keys(state, a.Bounds)
	if c := s.cells[cellKey]; c != nil {
		if state.isAstray() && !c.astray {
			return false
		}
		if !state.Spoilt || c.newest.Spoilt {
			c.newest = state
		}
		if c.astray && !state.isAstray() {
			s.restart(c, state)
			return true
		}
		wear := c.wear + passWear
		if a.Better(state, c.best) {
			c.best = state
			if a.Improving {
				wear /= 4
			}
		}
		s.setWear(c, wear)
		return false
	}
	st := s.byKey[stageKey]
	if st == nil {
		st = &stage{index: len(s.stages)}
		s.byKey[stageKey] = st
		s.stages = append(s.stages, st)
		s.weights.push(0)
	}
	c := &cell{best: state, newest: state, stage: st, index: int32(len(st.cells)), astray: state.isAstray()}
	s.cells[cellKey] = c
	st.cells = append(st.cells, c)
	st.weights.push(c.weight())
	s.weights.add(st.index, c.weight())
	return true
}

// restart makes a cell as good as new, for the first state of it that is not astray.
func (s *shelf) restart(c *cell, state *State) {
	before := c.weight()
	c.best, c.wear, c.astray = state, 0, false
	c.stage.fruitless = 0
	s.reweigh(c, before)
}

func (s *shelf) setWear(c *cell, wear int32) {
	before := c.weight()
	c.wear = min(wear, 1<<20)
	s.reweigh(c, before)
}

func (s *shelf) reweigh(c *cell, before int64) {
	c.stage.weights.add(int(c.index), c.weight()-before)
	s.weights.add(c.stage.index, c.weight()-before)
}

// draw chooses a cell: any that is little worn or, half of the time, one of a recent stage.
func (s *shelf) draw(r *rand.Rand) *cell {
	st := s.stages[s.weights.draw(r)]
	if r.IntN(2) == 0 {
		st = s.recentStage(r, st)
	}
	return st.cells[st.weights.draw(r)]
}

// picked counts a cell as played on from.
func (s *shelf) picked(c *cell) {
	s.picks++
	c.stage.fruitless++
	s.setWear(c, c.wear+pickWear)
}

// recentStage goes back from the latest stage, and passes over those that look like dead ends.
func (s *shelf) recentStage(r *rand.Rand, otherwise *stage) *stage {
	const farthest = 64
	for i := len(s.stages) - 1; i >= max(len(s.stages)-farthest, 0); i-- {
		st := s.stages[i]
		patience := float64(4 + len(st.cells))
		if !st.cells[0].astray && r.Float64() < 0.4*patience/(patience+float64(st.fruitless)) {
			return st
		}
	}
	return otherwise
}

// claim is how much of the search's time the shelf should get now.
func (s *shelf) claim(meanYield float64) float64 {
	const picksPerCell = 6 // at which a shelf is half spent
	spent := float64(s.picks) / float64(picksPerCell*len(s.cells))
	const floor = 0.01
	luck := (s.yield + meanYield/2 + floor) / (1.5*meanYield + floor)
	return s.share * min(luck*luck, 6) / (1 + spent)
}

// states calls visit with each state that the shelf holds, perhaps twice.
func (s *shelf) states(visit func(*State)) {
	for _, st := range s.stages {
		for _, c := range st.cells {
			visit(c.best)
			visit(c.newest)
		}
	}
}
