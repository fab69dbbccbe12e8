package journal

import (
	"slices"
	"time"
)

const (
	// A checkpoint is due after so much of the game's work, and after so much for each of its bytes,
	// which is some forty times what copying one takes. That bounds a seek's wait and the checkpoints' cost.
	checkpointWork    = 20 * time.Millisecond
	checkpointPerByte = 4 * time.Nanosecond

	// A journal may take a quarter as much memory as its checkpoints, and at least minJournal bytes.
	minJournal = 1 << 20
)

// Timeline is a journal being played or made: the place that a run has reached in it, and the checkpoints
// from which its past can be run again. It takes bounded memory, however long the run.
type Timeline struct {
	Journal
	// Next is the first entry that has not been applied.
	Next int

	checkpoints checkpoints
	work        time.Duration // the game's, since the last checkpoint
	limit       int           // bytes of journal
	archive     *Archive
}

// NewTimeline returns a timeline whose checkpoints keep to a budget of bytes. What it
// trims from its journal goes to the archive or, if that is nil, is forgotten.
func NewTimeline(budget int, archive *Archive) Timeline {
	return Timeline{checkpoints: checkpoints{budget: budget}, limit: max(budget/4, minJournal), archive: archive}
}

// Begin takes up a journal, at a checkpoint before which there is no going back.
func (t *Timeline) Begin(j Journal, first Checkpoint) {
	entries := j.Entries
	j.Entries = entries[:0]
	t.Journal = j
	for _, entry := range entries {
		t.Append(entry)
	}
	t.Next, t.work = first.Next, 0
	t.checkpoints.reset(first)
}

// Append adds an entry that has been applied, to a journal that has no future.
func (t *Timeline) Append(entry Entry) {
	entry.offset = t.end()
	t.Entries = append(t.Entries, entry)
	t.Next = len(t.Entries)
}

// HasFuture reports whether the journal holds what comes after the run's place, which is at a tick.
func (t *Timeline) HasFuture(tick uint64) bool { return tick < t.Last || t.Next < len(t.Entries) }

// DropFuture forgets what comes after the run's place, which is at a tick.
func (t *Timeline) DropFuture(tick uint64) {
	t.Branch(tick, t.Next)
	t.DropCheckpoints(tick)
}

// DropCheckpoints forgets the checkpoints after the run's place, which is at a tick.
func (t *Timeline) DropCheckpoints(tick uint64) { t.checkpoints.dropAfter(tick, t.Next) }

// Before returns the latest checkpoint at or before a tick and an entry.
func (t *Timeline) Before(tick uint64, next int) Checkpoint { return t.checkpoints.before(tick, next) }

// Worked counts time that the game has spent on ticks.
func (t *Timeline) Worked(work time.Duration) { t.work += work }

// Keep takes a checkpoint at the run's place if one is due, and reports whether it was. It then trims a
// journal that has outgrown its limit, but to no later than the tick certain, from which it may yet change.
func (t *Timeline) Keep(tick, certain uint64, capture func(buffer []byte) State) (due bool) {
	latest := t.checkpoints.latest()
	growing := !t.HasFuture(tick) && t.sizeFrom(latest) >= t.limit/8
	if !growing && t.work < max(checkpointWork, checkpointPerByte*time.Duration(len(latest.World))) {
		return false
	}
	t.checkpoints.add(tick, t.Next, capture)
	t.work = 0
	if !t.HasFuture(tick) && t.sizeFrom(t.checkpoints.list[0]) > t.limit {
		t.trim(certain)
	}
	return true
}

// trim moves the journal's start up to the first checkpoint that leaves it half its limit, or as near as it may.
func (t *Timeline) trim(certain uint64) {
	list, index := t.checkpoints.list, 0
	for index+1 < len(list) && list[index+1].Tick <= certain && t.sizeFrom(list[index]) > t.limit/2 {
		index++
	}
	if index == 0 {
		return
	}
	start := list[index]
	marks := t.markIndex(start.Tick)
	t.archived = t.archive.store(&t.Journal, stretch{t.Entries[:start.Next], t.Marks[:marks]})
	t.Base, t.First = start.State, start.Tick
	t.Entries, t.Marks = slices.Clone(t.Entries[start.Next:]), slices.Clone(t.Marks[marks:])
	t.Next -= start.Next
	t.checkpoints.startAt(index)
}

// Past is a timeline up to some place, which stays as it is whatever the run does next.
type Past struct {
	Journal
	first Checkpoint
}

// Past returns the timeline up to the run's place, which is at a tick.
func (t *Timeline) Past(tick uint64) Past { return Past{t.Until(tick, t.Next), t.checkpoints.list[0]} }

// Resume goes back to the end of a past.
func (t *Timeline) Resume(p Past) {
	t.Journal, t.Next = p.Journal, len(p.Entries)
	t.checkpoints.reset(p.first)
	t.work = time.Hour // so that the next batch starts with a checkpoint
}
