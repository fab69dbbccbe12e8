// Package journal is the record of everything that entered a run from outside.
// With the world that it starts from, it gives every later tick again.
package journal

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/published"
)

// Entry is an edit, applied when Tick steps are done; or the turn for the step that
// starts there, which comes after that tick's edits.
type Entry struct {
	Tick   uint64 `json:"tick"`
	Name   string `json:"name,omitempty"`
	Data   []byte `json:"data,omitempty"`
	Shared bool   `json:"-"` // the edit wrote the shared partition
	Turn   *Turn  `json:"turn,omitempty"`

	offset int // the sizes of the entries before it, added up
}

// entryOverhead is about what an entry takes in memory besides its data.
const entryOverhead = 96

// size is about what the entry takes in memory.
func (e Entry) size() int {
	size := entryOverhead + len(e.Data)
	if e.Turn != nil {
		for _, record := range e.Turn.Records {
			size += entryOverhead/2 + len(record)
		}
	}
	return size
}

// Turn is a [contract.Turn] as it is stored.
type Turn struct {
	Local   int                  `json:"local"`
	States  []contract.SeatState `json:"states"`
	Records [][]byte             `json:"records"`
}

// TurnOf copies a turn for storing, given the record that the local player made in it.
func TurnOf(t *contract.Turn, own []byte) *Turn {
	turn := &Turn{Local: t.Local}
	for _, seat := range t.Seats {
		if seat.State == contract.SeatOwn {
			seat = contract.Seat{State: contract.SeatActual, Record: own}
		}
		turn.States = append(turn.States, seat.State)
		turn.Records = append(turn.Records, bytes.Clone(seat.Record))
	}
	return turn
}

// Plain returns the turn for granting.
func (t *Turn) Plain() *contract.Turn {
	turn := &contract.Turn{Local: t.Local}
	for i, state := range t.States {
		turn.Seats = append(turn.Seats, contract.Seat{State: state, Record: t.Records[i]})
	}
	return turn
}

// State is all that a game has at one tick.
type State struct {
	World     []byte // a snapshot
	Published published.Files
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
	// Base is the state at First. Without a world, the first entry makes one.
	Base        State
	First, Last uint64
	Entries     []Entry
	Marks       []Mark
	// Room says that marks are of the shared hash, since rollbacks leave their trace in the local partition.
	Room bool

	archived *archived // what came before First, in a run that is recorded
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
	i, _ := slices.BinarySearchFunc(j.Entries, tick, func(e Entry, tick uint64) int {
		return cmp.Compare(e.Tick, tick)
	})
	return i
}

// sizeFrom is about what the journal takes in memory from a checkpoint on.
func (j *Journal) sizeFrom(c Checkpoint) int {
	size := 8 * (len(j.Marks) - j.markIndex(c.Tick))
	if c.Next < len(j.Entries) {
		size += j.end() - j.Entries[c.Next].offset
	}
	return size
}

// end is the offset of the entry that would come next.
func (j *Journal) end() int {
	if len(j.Entries) == 0 {
		return 0
	}
	last := j.Entries[len(j.Entries)-1]
	return last.offset + last.size()
}
