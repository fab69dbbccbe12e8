// Package journal is the record of everything that entered a run from outside.
// With the world that it starts from, it gives every later tick again.
package journal

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/wire"
)

// Entry is an edit, applied when Tick steps are done; or the turn for the step that
// starts there, which comes after that tick's edits.
type Entry struct {
	Tick   uint64 `json:"tick"`
	Name   string `json:"name,omitempty"`
	Data   []byte `json:"data,omitempty"`
	Shared bool   `json:"-"` // the edit wrote the shared partition
	Turn   *Turn  `json:"turn,omitempty"`
}

// Turn is a [wire.Turn] as it is stored.
type Turn struct {
	Local   int32             `json:"local"`
	States  []wire.Seat_State `json:"states"`
	Records [][]byte          `json:"records"`
}

// TurnOf returns t for storing, given the record that the local player made in it.
func TurnOf(t *wire.Turn, own []byte) *Turn {
	turn := &Turn{Local: t.Local}
	for _, seat := range t.Seats {
		if seat.State == wire.Seat_STATE_OWN {
			seat = &wire.Seat{State: wire.Seat_STATE_ACTUAL, Record: own}
		}
		turn.States, turn.Records = append(turn.States, seat.State), append(turn.Records, seat.Record)
	}
	return turn
}

// Wire returns the turn for granting.
func (t *Turn) Wire() *wire.Turn {
	turn := &wire.Turn{Local: t.Local}
	for i, state := range t.States {
		turn.Seats = append(turn.Seats, &wire.Seat{State: state, Record: t.Records[i]})
	}
	return turn
}

// Mark is a tick and 16 bits of the hash there, after its edits. That is enough to
// find the first tick that differs, and keeps a replay small.
type Mark uint64

// MarkOf makes a mark.
func MarkOf(tick, hash uint64) Mark { return Mark(tick<<16 | hash&0xffff) }

// Tick returns the mark's tick.
func (m Mark) Tick() uint64 { return uint64(m >> 16) }

// Journal covers the ticks from First to Last. A copy shares its memory safely, as
// long as both only grow or [Journal.Branch].
type Journal struct {
	// Base is the snapshot at First: the last barrier. Without one, the first entry makes the world.
	Base        []byte
	First, Last uint64
	Entries     []Entry
	Marks       []Mark
	// Room says that marks are of the shared hash, since rollbacks leave their trace in the local partition.
	Room bool
}

// Branch drops the future: what follows the first n entries, at a tick.
func (j *Journal) Branch(tick uint64, n int) {
	if n < len(j.Entries) {
		j.Entries = slices.Clip(j.Entries[:n])
	}
	if i := j.markIndex(tick); i < len(j.Marks) {
		j.Marks = slices.Clip(j.Marks[:i])
	}
	j.Last = tick
}

// Until returns a copy without the future.
func (j Journal) Until(tick uint64, n int) Journal {
	j.Entries, j.Marks = slices.Clip(j.Entries), slices.Clip(j.Marks)
	j.Branch(tick, n)
	return j
}

// Mark notes the hash at a tick, in place of any marks from there on.
func (j *Journal) Mark(tick, hash uint64) {
	j.Marks = append(j.Marks[:j.markIndex(tick)], MarkOf(tick, hash))
}

// MarkFrom returns the first mark at or after a tick.
func (j *Journal) MarkFrom(tick uint64) (Mark, bool) {
	if i := j.markIndex(tick); i < len(j.Marks) {
		return j.Marks[i], true
	}
	return 0, false
}

// MarkBefore returns the tick of the last mark before a tick, or else First.
func (j *Journal) MarkBefore(tick uint64) uint64 {
	if i := j.markIndex(tick); i > 0 {
		return j.Marks[i-1].Tick()
	}
	return j.First
}

func (j *Journal) markIndex(tick uint64) int {
	i, _ := slices.BinarySearch(j.Marks, MarkOf(tick, 0))
	return i
}

// Index returns the position of the first entry at or after a tick.
func (j *Journal) Index(tick uint64) int {
	i, _ := slices.BinarySearchFunc(j.Entries, tick, func(e Entry, tick uint64) int { return cmp.Compare(e.Tick, tick) })
	return i
}
