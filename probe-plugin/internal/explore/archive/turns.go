package archive

import (
	"math/bits"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// turns is what a search learns of a game in which the hero moves a tile at a time, and pushes pieces.
type turns struct {
	hero       Hero // the first, when the views were last made
	taps, hops int  // that moved it, and that moved it a whole tile
	pieces     []Hero
	spots      map[spot]*spotRecord
}

// spot is a tile with a piece of some family on it.
type spot struct {
	family uint64
	tile   [3]int32
}

type spotRecord struct {
	stays int   // strides for which a piece has stood there
	exits uint8 // a bit for each direction in which one has left
	// good is set if something went up as one arrived, such as the count of crates on their marks.
	good bool
}

// TakesTurns reports whether the hero moves a tile at a time, as in a puzzle.
func (m *Model) TakesTurns() bool { return m.turns.taps >= 20 && 10*m.turns.hops > 8*m.turns.taps }

func isTap(moves route.Route) bool {
	return len(moves) == 2 && moves[0].Ticks == 1 && len(moves[0].Held) == 1 && len(moves[1].Held) == 0
}

// learnTurn notes how a tap has moved the hero and the pieces, and whether it gained anything.
func (m *Model) learnTurn(from, to *State, gained bool) {
	t := &m.turns
	if t.hero.Body == nil || !isTap(to.moves) {
		return
	}
	distance := Distance(from.Point(t.hero.Body).At, to.Point(t.hero.Body).At)
	if distance > 0 {
		t.taps++
		if distance >= t.hero.Tile/2 {
			t.hops++
		}
	}
	if !m.TakesTurns() {
		return
	}
	pushed := distance > 0 && distance < 2*t.hero.Tile && t.moving(from, to) == 1 // else it was a restart
	for _, piece := range t.pieces {
		was, now := piece.TileOf(from.Point(piece.Body).At), piece.TileOf(to.Point(piece.Body).At)
		record := t.recordOf(spot{piece.family, was})
		record.stays++
		if was != now && pushed {
			record.exits |= direction(was, now)
			arrival := t.recordOf(spot{piece.family, now})
			arrival.good = arrival.good || gained
		}
	}
}

func (t *turns) recordOf(s spot) *spotRecord {
	if t.spots[s] == nil {
		t.spots[s] = new(spotRecord)
	}
	return t.spots[s]
}

// moving counts the pieces that are elsewhere in one state than in another.
func (t *turns) moving(from, to *State) (count int) {
	for _, piece := range t.pieces {
		if from.Point(piece.Body) != to.Point(piece.Body) {
			count++
		}
	}
	return count
}

func direction(from, to [3]int32) (bit uint8) {
	for axis := range from {
		if to[axis] > from[axis] {
			bit |= 1 << (2 * axis)
		} else if to[axis] < from[axis] {
			bit |= 2 << (2 * axis)
		}
	}
	return bit
}

// freedom says how many ways are open to a state's pieces, from 0 to 1. Most positions of a puzzle are lost ones,
// with a piece in a corner or against a wall.
func (m *Model) freedom(s *State) float64 {
	const enoughStays = 200 // to have seen each way out
	freedom := 1.0
	for _, piece := range m.turns.pieces {
		record := m.turns.spots[spot{piece.family, piece.TileOf(s.Point(piece.Body).At)}]
		if record != nil && !record.good && record.stays >= enoughStays {
			freedom *= [...]float64{0.02, 0.2, 0.3, 1}[min(bits.OnesCount8(record.exits), 3)]
		}
	}
	return freedom
}
